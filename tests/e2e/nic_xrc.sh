#!/bin/sh
# SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
# XRC beneath Debian's programs, and under loss. Each model's own test runs the conformance suite's cases of XRC.
. "$ROOT/tests/lib.sh"
. "$ROOT/tests/e2e/nics.inc"
export PROGRAMS=xrc.tsv

for nic in mlx5 mlx4; do
	programs_work_on ${nic}_0 '^(ibv_xsrq_pingpong|ib_send_bw)' 3 --nic $nic --require-traffic
done

# Requests go to two processes in turn, each of which must know the other's PSNs and its own duplicates.
# WRs 3 and 4 are an atomic on each, and 6 and 9 a write and a read. A count that does not strike fails the run.
seeds=1
[ -z "${TEST_FULL:-}" ] || seeds=$(seq 10)
for nic in mlx5 mlx4; do
	expect 0 verbshim run --nic $nic --fault response-loss:3 --fault response-loss:4:2 --fault loss:6 \
		--fault response-loss:9 -- verbshim-conformance --filter xrc/process/in_turn
	for seed in $seeds; do
		expect 0 verbshim run --nic $nic --fault loss:5% --fault reorder:5%:1 --seed "$seed" -- \
			verbshim-conformance --seed "$seed" --time-limit 120 --jobs 2 \
			--filter xrc/process/in_turn --filter xrc/send/basic
	done
done

# No send may take a second receive, or one of the wrong SRQ.
expect 0 verbshim run --nic mlx5 --fault response-loss:1 --fault loss:2 --fault reorder:3 -- \
	verbshim-conformance --jobs 2 --filter xrc/process/send --filter xrc/send/two_srqs

# A server that waits for its client has an XRC SRQ, an initiator and a target.
# shellcheck disable=SC2016 # that shell expands it
expect 0 unshare --map-root-user --net verbshim run --nic mlx5 -- sh -c '. "$ROOT/tests/servers/serve.inc"
	serve ibv_xsrq_pingpong -g 0 >&2 && rdma resource show srq && rdma resource show qp; kill $!'
has out ' srqn [0-9]+ type XRC '
same "$(grep -o 'lqpn [0-9]* type [A-Z_]*' out | cut -d' ' -f4)" XRC_INI "the types of the QPs that are listed"

# A card that has no SRQs has no XRC.
expect 1 verbshim run --nic mlx5 --set srq=off -- verbshim-conformance --filter xrc/send/basic
has out 'SKIP the device does not advertise IBV_DEVICE_XRC'

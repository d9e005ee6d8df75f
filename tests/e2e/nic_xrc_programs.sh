#!/bin/sh
# SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
# XRC in a capture, and beneath Debian's programs and rdma-core's Python tests.
. "$ROOT/tests/lib.sh"
. "$ROOT/tests/e2e/nics.inc"
needs_full_run
"$ROOT/ci/install-packages" python3-pyverbs tshark

# A write, an atomic and a read of 8 bytes, each with its response. Only a request has the 4 bytes of an XRCETH.
expect 0 verbshim run --nic mlx5 --pcap xrc.pcap -- verbshim-conformance --filter xrc/process/one_sided
expect 0 tshark -r xrc.pcap -Y '!_ws.malformed' -T fields -E separator=: -e infiniband.bth.opcode -e udp.length
same "$(xargs <out)" '170:52 177:28 180:56 178:36 172:44 176:36'

export PROGRAMS=xrc.tsv
for nic in mlx5 mlx4; do
	for link in ethernet infiniband; do
		programs_work_on ${nic}_0 . 9 --nic $nic --set link_layer=$link
	done
	expect 0 env DEVICE=${nic}_0 verbshim run --nic $nic -- "$ROOT/tests/applications/pyverbs" 0 \
		'test_(atomic|qpex|relaxed_ordering)'
	lacks out '^[^	]*	fails'
	for name in xrc_atomic_cmp_and_swap xrc_atomic_fetch_and_add ro_xrc_traffic; do
		has out "$name	works"
	done

	# mlx4's provider has no extended QPs.
	[ $nic = mlx4 ] || has out 'qp_ex_xrc_send_imm	works'

	programs_work_on ${nic}_0 . 9 --nic $nic --fault loss:1%
done

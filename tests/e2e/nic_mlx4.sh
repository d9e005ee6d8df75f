#!/bin/sh
# SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
# The model of a ConnectX-3 Pro beneath this machine's mlx4 provider.
. "$ROOT/tests/lib.sh"
. "$ROOT/tests/e2e/nics.inc"
as_ordinary_user

conforms_on mlx4_0 verbshim_mlx4 srq/resize --nic mlx4

expect 0 verbshim run --nic mlx4 -- "$BUILD/tests/device/device_cases" --filter 'card/*'
lacks out SKIP

for name in provider rings; do
	expect 0 cc -o $name -I"$ROOT/tests/adapters" -I"$ROOT/tests/stress" "$ROOT/tests/device/mlx4_$name.c" -lmlx4 -libverbs
done
for check in every_wqe_size many_qps resized_cq address_handles; do
	expect 0 verbshim run --nic mlx4 --devices 2 -- timeout 60 ./provider $check
	same "$(cat err)" '' "what $check reports"
done
for check in granted_inline granted_sges; do
	expect 0 verbshim run --nic mlx4 -- timeout 60 ./provider $check
	has err 'send WQE 0 is malformed: the size in fence_size is 0'
done

expect 0 verbshim run --nic mlx4 --require-traffic -- timeout 60 ./rings
same "$(cat err)" ''

# spoilt FIELD RESULT REPORT
spoilt() {
	expect 0 verbshim run --nic mlx4 -- timeout 60 ./rings "$1"
	same "$(cat out)" "$2" "what comes of a bad $1"
	if [ -n "$3" ]; then has err "$3"; else same "$(cat err)" ''; fi
}

# The syndrome 2 is a local QP operation error, 4 a local protection error, and 22 too many RNR retries.
for field in opcode owner_opcode index bf_qpn stride fence_size srcrb_flags byte_count stamp doorbell port_pd dqpn; do
	spoilt $field 2 "send WQE 0 is malformed: .*\\<$field\\>"
done
spoilt nothing_in_a_datagram 0 ''
spoilt addr 4 ''
spoilt rq_record 22 'its RQ is malformed: the doorbell record'
spoilt srq_record 22 'SRQ [0-9]+ is malformed: the doorbell record'
spoilt next_wqe_index 22 'SRQ [0-9]+ is malformed: next_wqe_index'
spoilt command 0 'doorbell record is malformed: arm_db has no command'
spoilt arm_db 0 "doorbell record is malformed: arm_db's index"

# A CQ with a malformed consumer index counts as full.
export VERBSHIM_INTENDED=cq-overrun
spoilt set_ci event 'doorbell record is malformed: set_ci'

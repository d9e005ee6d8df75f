#!/bin/sh
# SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
# The model of a BCM57508 beneath this machine's bnxt_re provider.
. "$ROOT/tests/lib.sh"
as_ordinary_user

expect 0 verbshim run --nic bnxt_re --require-traffic -- verbshim conform --out report -- --jobs 8
cat out
same "$(jq -r '.run | .device, .driver' report/report.json | xargs)" 'bnxt_re0 verbshim_bnxt_re'
same "$(jq -r '.cases[] | select(.status == "skip").reason' report/report.json |
	grep -Ev 'no UC|MEM_WINDOW|SRQ_RESIZE|DEVICE_XRC|max_mcast_grp|provider lacks ibv_(create_cq_ex|rereg_mr|resize_cq)')" '' \
	"why else a case is skipped"

for name in rings threads; do
	expect 0 cc -o $name -D_GNU_SOURCE -rdynamic -pthread -I"$ROOT/tests/adapters" -I"$ROOT/tests/stress" \
		"$ROOT/tests/device/bnxt_re_$name.c" -libverbs -ldl
done

expect 0 verbshim run --nic bnxt_re --require-traffic -- timeout 120 ./threads
same "$(head -n 4 out | xargs)" 'poll_cq req_notify_cq post_srq_recv post_send'
same "$(cat err)" ''

# spoilt FIELD STATUS [REPORT]
spoilt()
{
	expect 0 verbshim run --nic bnxt_re -- timeout 60 ./rings "$1"
	same "$(cat out)" "$2" "the status after a bad $1"
	if [ $# = 3 ]; then
		has err "$3"
	else
		same "$(cat err)" ''
	fi
}

# The status 2 is a local QP operation error, 4 a local protection error, and 5 a flush.
spoilt nothing 0
spoilt va 4
for field in wqe_type flags inline wqe_size length avid next_psn; do
	spoilt $field 2 "send WQE 0 is malformed: (its )?$field "
done
for field in wqe_type wqe_size wr_id; do
	spoilt receive_$field 2 "receive WQE 0 is malformed: $field "
done
for field in type xid index; do
	spoilt doorbell_$field 5 "QP .*: its doorbell is malformed: $field is no"
done
spoilt doorbell_goes_back 5 'QP .*: its doorbell is malformed: index goes back'
spoilt doorbell_cq_index 0 'CQ .*: its doorbell is malformed: index '

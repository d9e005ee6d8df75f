#!/bin/sh
# SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
# The model of an EFA beneath this machine's efa provider.
. "$ROOT/tests/lib.sh"
as_ordinary_user

expect 0 verbshim run --nic efa --require-traffic -- verbshim conform --out report -- --jobs 8
tail -n 1 out
same "$(jq -r '.run | .device, .driver' report/report.json | xargs)" 'efa_0 verbshim_efa'
jq -r '.cases[] | select(.status == "skip" and (.name | startswith("ud/"))) | .name' report/report.json >skipped
same "$(grep -Ev '^ud/(adapters|cm|multicast|srq)/' skipped | xargs)" 'ud/send/inline ud/send_imm/inline' "what UD skips"

expect 0 verbshim run --nic efa -- "$BUILD/tests/device/device_cases" --filter ud/longest_inline
lacks out SKIP

for program in srd rings; do
	expect 0 cc -D_GNU_SOURCE -o $program -I"$ROOT/tests/adapters" "$ROOT/tests/device/efa_$program.c" -lefa -libverbs
done
for arguments in 'srd peers' 'srd wrap' 'srd reset' 'srd reuse' 'srd rnr' 'srd bad_sends' 'srd sources' 'srd reads' \
	'srd events' 'srd most_qps' 'srd high_receive' rings 'rings arming'; do
	# shellcheck disable=SC2086 # a program and its argument
	expect 0 verbshim run --nic efa --require-traffic -- timeout 120 ./$arguments
	same "$(cat err)" ''
done

# spoilt QUEUE STATUS FIELD...: each fails its WQE with that status of the card's.
spoilt()
{
	queue=$1 card_status=$2
	shift 2
	for field; do
		expect 0 verbshim run --nic efa -- timeout 60 ./rings "$queue" "$field"
		same "$(cat out)" "$card_status" "the status of a bad $field"
		[ "$card_status" -gt 3 ] || has err "$queue WQE 0 is malformed: .*\\<$field\\>"
	done
}

spoilt send 3 op_type has_imm meta_desc inline_msg phase last ctrl3 length SGE lkey remote_mem inline doorbell
spoilt send 4 ah
spoilt send 5 local_addr
spoilt send 7 remote_addr
spoilt send 9 dest_qp_num
spoilt receive 2 first last lkey_ctrl doorbell
spoilt receive 5 addr

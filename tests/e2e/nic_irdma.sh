#!/bin/sh
# SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
# The model of an E810 beneath this machine's irdma provider.
. "$ROOT/tests/lib.sh"
as_ordinary_user

expect 0 verbshim run --nic irdma --require-traffic -- verbshim conform --out report -- --jobs 8
cat out
same "$(jq -r '.run | .device, .driver' report/report.json | xargs)" 'irdma0 verbshim_irdma'

# A case may skip only for what the card lacks; or for ibv_rereg_mr, which its provider has from release 49.
jq -r '.cases[] | select(.status == "skip").reason' report/report.json |
	grep -vE 'no UC$|IBV_ATOMIC_NONE$|max_srq is 0$|SRQ_RESIZE$|DEVICE_XRC$|MEM_WINDOW_TYPE_2B$|ibv_rereg_mr$' >others || true
same "$(sort -u others)" '' "another reason to skip"

expect 0 verbshim run --nic irdma -- "$BUILD/tests/device/device_cases" --filter card/armed_before_qp \
	--filter ud/longest_inline
lacks out SKIP

for program in queues rings; do
	expect 0 cc -rdynamic -o $program -I"$ROOT/tests/adapters" -I"$ROOT/tests/stress" \
		"$ROOT/tests/device/irdma_$program.c" -libverbs
done
expect 0 verbshim run --nic irdma --require-traffic -- timeout 60 ./queues
same "$(cat err)" ''

# The provider gives a general error to a WQE whose opcode it does not know either.
while IFS='|' read -r field result report; do
	# A CQ with a malformed consumer index counts as full.
	[ "$field" = consumer ] && intended=cq-overrun || intended=
	expect 0 env VERBSHIM_INTENDED="$intended" verbshim run --nic irdma -- timeout 60 ./rings "$field" </dev/null
	same "$(cat out)" "$result" "what comes of $field"
	if [ -n "$report" ]; then has err "$report"; else same "$(cat err)" ''; fi
done <<'END'
nothing|success|
opcode|general error|send WQE 0 is malformed: its opcode
odd_count|local QP operation error|send WQE 0 is malformed: its fragment count leaves half
long_count|local QP operation error|send WQE 0 is malformed: its fragment count .* next chunk
first_fragment|local QP operation error|send WQE 0 is malformed: the valid bit of a fragment
last_fragment|local QP operation error|send WQE 0 is malformed: the valid bit of a fragment
address|local protection error|
immediate|local QP operation error|send WQE 0 is malformed: it has immediate data
inline_length|local QP operation error|send WQE 0 is malformed: its inline length
inline_count|local QP operation error|send WQE 0 is malformed: it is inline, and has a fragment count
inline_valid|local QP operation error|send WQE 0 is malformed: the valid bit of its inline data
mw_type|local QP operation error|send WQE 0 is malformed: its MW type
doorbell|local QP operation error|send WQE 0 is malformed: the doorbell
withdrawn|local QP operation error|send WQE 0 is malformed: its header has changed
receive_header|local protection error|receive WQE 0 is malformed: its header
receive_count|local protection error|receive WQE 0 is malformed: its fragment count
receive_fragment|local protection error|receive WQE 0 is malformed: the valid bit of a fragment
arming|event|
arming_kind|no event|its arming is malformed: the shadow area
arming_doorbell|no event|its arming is malformed: the doorbell
consumer|CQ error|its shadow area is malformed: the consumer index
END

#!/bin/sh
# SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
# The models of rdmavt's cards beneath this machine's hfi1verbs and ipathverbs.
. "$ROOT/tests/lib.sh"
. "$ROOT/tests/e2e/nics.inc"
as_ordinary_user

# The providers have no MWs, extended CQs or ibv_rereg_mr, and the driver no inline data or XRC.
lacking='mw/type|cq_ex/|device/query/windows|mr/reregister/|(send|write|_imm|wr|wrap)/inline|^xrc/'
expect 0 verbshim-conformance --list
skipped=$(cut -f1 out | grep -E "$lacking" | xargs)
conforms_on hfi1_0 verbshim_hfi1 "$skipped" --nic hfi1
[ -z "${TEST_FULL-}" ] || conforms_on qib0 verbshim_qib "$skipped" --nic qib

expect 0 cc -o rings -I"$ROOT/tests/adapters" -I"$ROOT/tests/stress" "$ROOT/tests/device/hfi1_rings.c" -libverbs
for nic in hfi1 qib; do
	expect 0 verbshim run --nic $nic -- "$BUILD/tests/device/device_cases" --filter 'card/*'
	lacks out SKIP
	expect 0 verbshim run --nic $nic --require-traffic -- timeout 60 ./rings
	same "$(cat err)" ''
done

# spoilt FIELD RESULT REPORT OPTION...
spoilt() {
	field=$1 result=$2 report=$3
	shift 3
	expect 0 verbshim run --nic hfi1 "$@" -- timeout 60 ./rings "$field"
	same "$(cat out)" "$result" "what comes of a bad $field"
	has err "$report"
}

# A command's result is its errno, its bad_wr, and how many of its two WRs complete.
spoilt nothing '0 0 2' 'write' --trace
for field in wqe_size wr_count sge_count num_sge opcode; do
	spoilt $field '22 0 0' "(POST_SEND|a WR's).*\\<$field\\>" --trace
done
spoilt lkey '22 2 1' 'has the lkey .*, which is not valid' --trace

# The status 13 is too many RNR retries, and 1 a local length error.
spoilt rq_head 13 'its RQ is malformed: head is'
spoilt rq_num_sge 1 'its RQ is malformed: num_sge is'

# A CQ with a malformed consumer index counts as full.
export VERBSHIM_INTENDED=cq-overrun
spoilt cq_tail event 'its ring is malformed: tail is'

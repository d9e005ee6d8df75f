#!/bin/sh
# SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
# How a finding reaches the user and the exit status, and what else fails a run or explains its failure.
# shellcheck disable=SC2016 # the inner shells expand these
. "$ROOT/tests/lib.sh"
as_ordinary_user
cases=$BUILD/tests/device/finding_cases
source=$ROOT/tests/device/overrun.c

reported_once()
{
	same "$(grep -c '^verbshim: cq-overrun: ' err)" 1 "the number of reports"
	has err '^  Rule: A CQ that overruns'
}

has_lines()
{
	has err "^    flush_into at .*overrun.c:$(grep -n 'the misuse' "$source" | cut -d : -f 1)\$"
	has err "^    small_cq at .*overrun.c:$(grep -n 'the origin' "$source" | cut -d : -f 1)\$"
	lacks err 'vshim_soft|libverbshim-soft'
}

expect 0 cc -g -o overrun "$source" -libverbs
expect 1 verbshim run -- ./overrun
reported_once
has_lines
has err 'succeeded, but misused the device; --allow cq-overrun would'

expect 0 verbshim run --allow mtu --allow cq-overrun -- ./overrun
reported_once
expect 1 verbshim run --allow mtu -- ./overrun
refused '--allow overrun: the kinds are stale-mr, .*cq-overrun' verbshim run --allow overrun -- true
refused 'the kinds are' verbshim run --allow '' -- true
expect 0 verbshim run -- env VERBSHIM_INTENDED=mtu,cq-overrun ./overrun
same "$(cat err)" ''

# Whatever the program does with its standard error, and however it ends.
for command in './overrun 2>/dev/null' './overrun 2>&-' './overrun abort 2>&1; true'; do
	expect 1 verbshim run -- sh -c "$command"
	reported_once
done
expect 7 verbshim run -- sh -c './overrun; exit 7'
reported_once
expect 1 sh -c 'exec verbshim run -- ./overrun 2>&-'

# The innermost run prints a report, and each run that the program is inside fails.
expect 1 verbshim run -- sh -c 'verbshim run --fabric "verdict-$$" -- ./overrun; echo $?'
same "$(cat out)" 1
reported_once
expect 0 verbshim run -- verbshim run --allow cq-overrun -- ./overrun
expect 0 verbshim run --allow cq-overrun -- verbshim run -- ./overrun
mkfifo started finished
expect 1 verbshim run -- sh -c 'verbshim run -- sh -c "echo >started; cat finished" &
	cat started; ./overrun; echo >finished; wait $!; echo $?'
same "$(xargs <out)" 0 "the status of a run beside the finding"

# A module's path is no command, and without addr2line or symbols a call is a module and an offset.
cp overrun './-a b;$(c)'
expect 1 verbshim run -- './-a b;$(c)'
has_lines
expect 1 env PATH=/nonexistent "$BUILD/bin/verbshim-run" \
	--preload "$(find "$BUILD" -name libverbshim-soft.so)" -- ./overrun
has err '^    /.*/overrun\+0x[0-9a-f]+$'
expect 0 strip -o stripped overrun
expect 1 verbshim run -- ./stripped
has err '^    /.*/stripped\+0x[0-9a-f]+$'

# shellcheck disable=SC2046 # a list of words
expect 0 verbshim cc x86_64-glibc --device -- -g -static -o linked -DRDMA_STATIC_PROVIDERS=rxe \
	"$source" $(pkg-config --static --libs libibverbs)
expect 1 verbshim run -- ./linked
reported_once
has_lines

# An inline verb is in no line of the program's own file.
expect 1 verbshim run -- ./overrun post
has err '^    ibv_post_recv (in |at .*verbs.h:)'

# A run that fails says why a verb or a WR did, and one that succeeds says nothing.
after()
{
	expect 3 verbshim run -- sh -c '"$0" --filter "$1"; exit 3' "$cases" "$1"
}
after reason/verb
has err '^verbshim: the first verb that failed, in process [0-9]+: MR: remote writes and atomics need local write$'
after reason/rnr_timer
has err "peer's min_rnr_timer is 0"
lacks err 'are undefined|private data'
after reason/private_data
has err 'a possible cause: the CM pads private data'
after reason/no_receive
same "$(grep -c 'finds no receive' err)" 1 "the number of times that a cause is printed"
after traffic/108
same "$(cat err)" ''
expect 0 verbshim run -- "$cases" --filter 'reason/*'
same "$(cat err)" ''
expect 0 cc -o exchange -I"$ROOT/tests/adapters" "$ROOT/tests/device/exchange.c" -libverbs
expect 1 verbshim run -- ./exchange 101 1 199
has err 'the first WR that failed, .*completes with a remote access error'
has err 'before that, .*write of 100 bytes ends 1 byte past MR 0x'
has err 'a possible cause: .*opcode, byte_len and wc_flags are undefined'

expect 1 verbshim run --require-traffic -- "$cases" --filter traffic/empty
has err 'moved no data'
expect 0 verbshim run --require-traffic=108 -- "$cases" --filter traffic/108
expect 1 verbshim run --require-traffic=109 -- "$cases" --filter traffic/108
has err 'moved only 108 of the 109 bytes'
expect 0 verbshim run --require-traffic=216 -- sh -ec \
	'for i in 1 2; do verbshim run --require-traffic -- "$0" --filter traffic/108; done' "$cases"
for bytes in 0 -1 1k 99999999999999999999; do
	refused '--require-traffic takes a number' verbshim run --require-traffic=$bytes -- true
done

expect 0 verbshim run --fault delay:4:1 --fault refuse:50% -- "$cases" --filter traffic/108
expect 1 verbshim run --fault delay:4:1 --fault error:5 --fault refuse:1 -- "$cases" --filter traffic/108
same "$(cat err)" 'verbshim: --fault error:5 never struck, in any process
verbshim: --fault refuse:1 never struck, in any process'
expect 0 verbshim run --fault delay:4:1 -- sh -ec \
	'verbshim run --fault delay:1:1 -- "$0" --filter traffic/empty; "$0" --filter traffic/108' "$cases"

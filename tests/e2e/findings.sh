#!/bin/sh
# SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
# Each kind of finding that check/ raises, on every model; and programs that come close to one.
. "$ROOT/tests/lib.sh"
as_ordinary_user
cases=$BUILD/tests/device/finding_cases

# start NIC CASE: runs the case until its report is whole, and then ends it; or until it ends by itself.
start()
{
	echo "+ $*" >&2
	rm -f out err
	verbshim run --nic "$1" -- "$cases" --time-limit 60 --filter "$2" >out 2>err &
	run=$!
	until grep -qs '^  Rule: ' err || grep -qsE '^# [0-9]+ passed' out; do
		kill -0 $run 2>/dev/null || break
		sleep 0.05
	done
	! grep -qs '^  Rule: ' err || kill $run 2>/dev/null || :
	wait $run 2>/dev/null || :
}

# finds NIC CASE
finds()
{
	"$cases" --list --filter "$2" >listed
	read -r _ kind pattern <listed
	start "$@"
	has err "^verbshim: $kind: .*$pattern"
	same "$(grep -c '^  Rule: ' err)" 1 "the number of reports"
	has err '^  The .* was made by:'
}

"$cases" --list --filter 'misuse/*' | cut -f 1 >names
[ -s names ] || fail "there are no cases"
while read -r name; do
	finds rxe "$name"
done <names

expect 0 verbshim run -- "$cases" --jobs 8 --filter 'proper/*' --filter withdrawn/acknowledged_by_another
lacks out SKIP
same "$(grep '^verbshim: ' err | cut -d ' ' -f 2,4-6 | xargs)" \
	'unacked-event: call will block process unacked-event is withdrawn:'
for name in timer at_exit back_pressure; do
	expect 0 verbshim run -- "$cases" --filter withdrawn/$name
	same "$(grep -c 'unarmed-cq is withdrawn' err)" 1 "the number of withdrawals"
done
for name in never_polled late; do
	expect 1 verbshim run -- "$cases" --filter ended/$name
	has err 'succeeded, but misused the device; --allow unarmed-cq'
done
has err 'may not have been drained'

# fails_after NIC CASE: a run that fails once the case has passed.
fails_after()
{
	# shellcheck disable=SC2016 # the inner shell expands these
	expect 3 verbshim run --nic "$1" -- sh -c '"$0" --filter "$1" && exit 3' "$cases" "$2"
}
stale='a possible cause, .* still holds a completion of the destroyed QP'
expect 0 verbshim run -- "$cases" --filter reason/stale_completion
fails_after rxe reason/stale_completion
has err "$stale"
fails_after rxe proper/drained_cq
lacks err "$stale"
lacks err 'and then no QP|MADV_DONTFORK'
fails_after irdma irdma/no_qp
has err 'a process created a CQ and then no QP.* max_inline_data is 101,'
fails_after rxe reason/dontfork
has err 'a possible cause: a process forked after ibv_fork_init'

for nic in mlx5 mlx4 efa irdma bnxt_re hfi1 siw; do
	for name in unarmed/get_event unacked/cq overrun; do
		finds $nic misuse/$name
	done

	# bnxt_re's provider arms a CQ again as it polls.
	[ $nic = bnxt_re ] || finds $nic misuse/unarmed/again
	case $nic in
	irdma | hfi1 | siw) finds $nic misuse/unarmed/late ;;
	*) expect 0 verbshim run --nic $nic -- "$cases" --filter misuse/unarmed/late ;;
	esac
	fails_after $nic reason/stale_completion
	case $nic in
	efa | hfi1 | siw) has err "$stale" ;;
	*) lacks err "$stale" ;;
	esac
	expect 0 verbshim run --nic $nic -- "$cases" --filter proper/event_loop
done

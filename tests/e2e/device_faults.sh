#!/bin/sh
# SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
# Loss, reordering, partitions and failing verbs: each rule, and RC's guarantees under random loss.
. "$ROOT/tests/lib.sh"
as_ordinary_user
cases=$BUILD/tests/device/recovery_cases
lossy=$BUILD/tests/stress/stress_lossy

# list FILTER...: writes the name and the fault of each such case to the file chosen.
list()
{
	for filter; do
		"$cases" --list --filter "$filter"
	done >chosen
	[ -s chosen ] || fail "no case matches $*"
}

# hold_on NIC FILTER...
hold_on()
{
	nic=$1
	shift
	list "$@"
	while read -r name fault _; do
		expect 0 verbshim run --nic "$nic" --fault "$fault" -- "$cases" --time-limit 90 --filter "$name"
		lacks out SKIP
	done <chosen
}

# The timeouts of the CM and its QPs take seconds, in which nothing runs, so these cases go on beside the rest.
list 'cm/*' 'peer/*' ${TEST_FULL:+'long/*'}
waiting=
while read -r name fault _; do
	verbshim run --fault "$fault" -- "$cases" --time-limit 500 --filter "$name" >>waited 2>&1 &
	waiting="$waiting $!"
done <chosen

hold_on rxe 'rc/*' 'uc/*' 'ud/*' 'connected/*' 'verb/*'
hold_on siw 'iwarp/*' 'connected/*' 'peer/*heals'
hold_on irdma 'verb/*'
if [ -n "${TEST_FULL:-}" ]; then
	for nic in mlx5 mlx4 hfi1 qib; do
		hold_on $nic 'rc/*' 'uc/*' 'ud/*' 'connected/*' 'verb/*'
	done
	hold_on bnxt_re 'rc/*' 'ud/*' 'connected/*' 'verb/*'
	hold_on efa 'ud/*' 'verb/*'
	hold_on siw 'verb/reg_mr' 'verb/create_qp'

	# No case passes without its fault.
	list 'rc/*' 'uc/*' 'ud/*' 'cm/*' 'peer/*' 'verb/*'
	while read -r name _; do
		expect 1 verbshim run -- "$cases" --time-limit 4 --filter "$name"
	done <chosen
else
	echo "SKIP: the other models' cases, and the CM's giving up: only with ci/test --full" >&2
fi

# A finding would fail these runs. On iWARP a loss costs 200 ms, so there are fewer.
seeds=1
[ -z "${TEST_FULL:-}" ] || seeds=$(seq 10)
for seed in $seeds; do
	for nic in rxe mlx5 mlx4 irdma bnxt_re hfi1 qib; do
		expect 0 verbshim run --nic $nic --fault loss:3% --fault reorder:5%:1 --seed "$seed" -- \
			timeout 200 "$lossy" "$seed" 200
	done
	expect 0 verbshim run --set mtu=400 --fault loss:2% --seed "$seed" -- timeout 200 "$lossy" "$seed" 200
	expect 0 verbshim run --nic siw --fault loss:1% --fault partition:50:100 --seed "$seed" -- \
		timeout 200 "$lossy" "$seed" 100
done

# losses SEED: prints the requests that are lost. Each step of recovery must have been needed.
# The last WR is a send that no later ACK covers, so the loss of its own costs a timeout and a duplicate.
losses()
{
	expect 0 verbshim run --trace --fault loss:3% --fault response-loss:300 --seed "$1" -- timeout 200 "$lossy" 1 300
	for step in 'sends a PSN sequence NAK' 'ACK timer runs out' 'loses an ACK' 'loses a NAK' \
		'duplicate of a send' 'duplicate of a read' 'duplicate of a fetch-and-add'; do
		has err "$step"
	done
	grep -o 'packet [0-9]*, of a .*, is lost' err | sort
}
losses 1 >first
losses 1 >again
losses 2 >other
cmp first again || fail "the same seed strikes other packets"
! cmp -s first other || fail "the seed changes nothing"

# counts EXPECTED FAULT COMMAND...: the port's duplicates, requests out of sequence, and sequence NAKs.
counts()
{
	counted=$1 fault=$2
	shift 2
	# shellcheck disable=SC2016 # the inner shell expands it
	expect 0 verbshim run --fault "$fault" -- sh -ec 'timeout 200 "$@" >&2
		cd /sys/class/infiniband/rxe0/ports/1/hw_counters
		cat duplicate_request out_of_seq_request rcvd_seq_err' sh "$@"
	same "$(paste -sd ' ' out)" "$counted"
}
counts '3 0 0' response-loss:1:3 "$cases" --filter rc/duplicate_send
counts '0 1 1' loss:1 "$cases" --filter rc/sequence_nak

# This fault never strikes, so the only gaps are those behind an RNR NAK, which need no second NAK.
counts '0 0 0' partition:0.0001% "$lossy" 1 300

expect 0 cc -o dc -I"$ROOT/tests/adapters" -I"$ROOT/tests/stress" "$ROOT/tests/device/mlx5_dc.c" -lmlx5 -libverbs
for seed in $seeds; do
	expect 0 verbshim run --nic mlx5 --fault loss:1% --fault reorder:20%:1 --seed "$seed" -- timeout 100 ./dc lossy
done

expect 0 cc -D_GNU_SOURCE -o srd -I"$ROOT/tests/adapters" "$ROOT/tests/device/efa_faults.c" -lefa -libverbs
set -- verbshim run --nic efa
expect 0 "$@" -- timeout 100 ./srd blocked_peer
expect 0 "$@" --fault reorder:1 -- timeout 100 ./srd overtaken
expect 0 "$@" --fault loss:5% --fault reorder:20%:1 -- timeout 100 ./srd exactly_once
expect 0 "$@" --fault partition:1 -- timeout 100 ./srd unresponsive

# TCP hides these, so they never strike.
expect 1 verbshim run --nic siw --fault reorder:1 --fault response-loss:1 --fault cm-loss:1 -- "$lossy" 1 10
same "$(grep -c 'never struck' err)" 3

# --help, which completion reads, has the kinds that the parser names.
kinds=$(verbshim run --help | sed -n 's/^  --fault=FAULT .*: //p' | tr -d ,)
refused 'it starts with' verbshim run --fault explode:1 -- true
same "$(sed 's/.*it starts with //; s/[:,]//g; s/ or / /' err)" "$kinds"
for kind in $kinds; do
	expect 1 verbshim run --fault "$kind:1" -- true
	has err "$kind:1 never struck"
done

refused 'from 0.0001% to 100%' verbshim run --fault loss:0.00001% -- true
refused 'from 0.0001% to 100%' verbshim run --fault loss:1.5 -- true
refused 'a percentage takes none' verbshim run --fault loss:1%:2 -- true
refused 'its value is an errno' verbshim run --fault reg-mr:1:ENOSUCH -- true

for process in $waiting; do
	wait "$process" || fail "a case that waits fails: $(cat waited)"
done
lacks waited SKIP

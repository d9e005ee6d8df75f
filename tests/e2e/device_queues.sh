#!/bin/sh
# SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
# What is outstanding on a QP: its SQ's slots, its reads, and its buffers, on each model that has the case's verbs.
. "$ROOT/tests/lib.sh"
as_ordinary_user
cases=$BUILD/tests/device/queue_cases

# pass NIC PATTERN...: those cases pass, with no finding.
pass()
{
	nic=$1
	shift
	for pattern; do
		expect 0 verbshim run --nic "$nic" -- "$cases" --time-limit 90 --jobs 4 --filter "$pattern"
		lacks out SKIP
	done
}

# found NIC PATTERN: each of those cases passes, and fails its run by the finding.
found()
{
	"$cases" --list --filter "$2" >names
	[ -s names ] || fail "no case is $2"
	while read -r name _; do
		expect 1 verbshim run --nic "$1" -- "$cases" --time-limit 90 --filter "$name"
		has out '^# 1 passed, 0 failed'
		has err '^verbshim: buffer-changed: QP 0x[0-9a-f]+: the [0-9]+ bytes at 0x'
		has err '^  It was done by:'
	done <names
}

# reason NIC CASE PATTERN: a run that fails after that case gives this reason.
reason()
{
	expect 1 verbshim run --nic "$1" -- sh -c '"$@"; exit 1' sh "$cases" --time-limit 90 --filter "refused/$2"
	has out '^# 1 passed, 0 failed'
	has err "^verbshim: the first verb that failed.*: QP 0x[0-9a-f]+: $3"
}

pass rxe 'sq/*' 'wr/*' 'rxe/*' 'reused/*' 'ud/reused/*'
found rxe 'changed/*'

# The other providers free their own slots, and round a depth up.
pass hfi1 'sq/*' 'wr/*' reused/polled
pass siw sq/depth sq/unsignalled sq/two_pollers reused/polled
for nic in mlx5 mlx4 irdma bnxt_re; do
	pass $nic 'wr/*' 'reused/*'
done
pass efa reused/polled reused/received
for nic in mlx5 mlx4 irdma bnxt_re hfi1 siw efa; do
	found $nic changed/send
	[ -z "${TEST_FULL:-}" ] || found $nic changed/before_receive
done

for nic in rxe irdma bnxt_re; do
	expect 1 verbshim run --nic $nic -- "$cases" --filter ud/destroyed/ah
	has out '^# 1 passed, 0 failed'
	has err '^verbshim: destroyed-ah: QP 0x[0-9a-f]+: AH [0-9]+ is destroyed while a send names it'
done
for nic in rxe mlx5; do
	expect 1 verbshim run --nic $nic -- "$cases" --filter 'unfenced/*'
	has out '^# 2 passed, 0 failed'
	has err '^verbshim: unfenced: .* that an outstanding read is to fill'
	has err '^verbshim: unfenced: .* that an outstanding read is to fetch'
	expect 1 verbshim run --nic $nic -- "$cases" --time-limit 90 --filter deregistered/outstanding
	has out '^# 1 passed, 0 failed'
	has err '^verbshim: deregistered-mr: QP 0x[0-9a-f]+: MR 0x[0-9a-f]+ is deregistered while a write names it'
	reason $nic inline 'an inline write has 2000 bytes, and max_inline_data is'
	reason $nic sges 'a write has 100 SGEs, and max_send_sge is'
	reason $nic batch 'ibv_wr_complete fails'
done
for nic in rxe mlx5 mlx4 bnxt_re hfi1 siw; do
	reason $nic sq 'its SQ is full'
	reason $nic rq 'its RQ is full'
done
reason rxe atomic "a fetch-and-add's remote address 0x[0-9a-f]+ is no multiple of 8"

# With the provider's own setters, the same cases lose data.
expect 1 verbshim run -- env VERBSHIM_STOCK_PROVIDER=1 "$cases" --filter rxe/set/inline

#!/bin/sh
# SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
# Helgrind and DRD find no race in a correct program on the software device, and it starts none in UCX's hooks.
. "$ROOT/tests/lib.sh"
as_ordinary_user

# DRD takes glibc's pthread_spin_unlock for pthread_spin_init, which is the same code, on any device.
cat >known <<'END'
{
	spinlocks of the provider
	drd:MutexErr
	fun:pthread_spin_init*
}
END

for program in exchange bystanders exits_early; do
	expect 0 cc -g -pthread -rdynamic -o $program -I"$ROOT/tests/adapters" "$ROOT/tests/device/$program.c" \
		-libverbs
done
for tool in helgrind drd; do
	set -- valgrind -q --tool=$tool --suppressions=known --error-exitcode=9
	expect 0 verbshim run --require-traffic -- "$@" ./exchange 0 100 0
	same "$(cat out err)" 42
	expect 0 verbshim run -- "$@" ./bystanders
	same "$(cat out err)" 'Work Request Flushed Error'
	expect 0 verbshim run -- "$@" ./exits_early
done

expect 0 cc -rdynamic -o hooked_break -I"$ROOT/tests/adapters" -I"$ROOT/tests/stress" \
	"$ROOT/tests/device/hooked_break.c" -libverbs
expect 0 verbshim run -- ./hooked_break

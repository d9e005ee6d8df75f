#!/bin/sh
# SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
# Helgrind and DRD take the shim's lock for a lock, and still see a race beside it.
. "$ROOT/tests/lib.sh"

expect 0 cc -O1 -g -pthread -I"$ROOT/compat/include" "$ROOT/tests/link/contend.c" \
	"$BUILD/compat/libverbshim.a"
for tool in helgrind drd; do
	expect 0 valgrind --tool=$tool --error-exitcode=9 ./a.out
	expect 9 valgrind --tool=$tool --error-exitcode=9 ./a.out race
	has err 'at 0x[0-9A-F]+: unprotected'
done

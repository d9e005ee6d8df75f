#!/bin/sh
# SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
# The model of Soft-iWARP beneath other releases, a 32-bit big-endian CPU, and Debian's programs.
. "$ROOT/tests/lib.sh"
. "$ROOT/tests/e2e/nics.inc"
needs_full_run

for release in 33.2 65.0; do
	expect 0 verbshim run --nic siw --source $release -- verbshim conform --out $release -- --jobs 8
done

expect 0 verbshim matrix --source 65.0 --target mips-glibc --variant shim --cflags "$cflags" --out mips
cell mips '.exercised[]' >exercised
has exercised '^siw$'

programs_work_on siw0 '^(rping|rdma_server|rstream|ucmatose|ib_(send|write|read)_(lat|bw) -R)' 10 --nic siw

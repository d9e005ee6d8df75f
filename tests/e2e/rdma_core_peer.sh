#!/bin/sh
# SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
# The suite between a 32-bit big-endian end, which runs under qemu-user, and a native one.
. "$ROOT/tests/lib.sh"
. "$ROOT/tests/e2e/peer.inc"
needs_full_run

expect 0 verbshim setup mips-glibc
cmocka=$(verbshim source --pin cmocka)
expect 0 verbshim cc mips-glibc --source 65.0 --dlopen -- -o suite -w -D_GNU_SOURCE -D_FILE_OFFSET_BITS=64 \
	-DVSHIM_EMULATE_WR -DVERSION="\"$(verbshim --version | cut -d' ' -f2)\"" \
	-DHAVE_INTTYPES_H -DHAVE_SIGNAL_H -DHAVE_STRINGS_H -I"$cmocka/include" "$cmocka/src/cmocka.c" \
	-I"$ROOT/tests/conformance" "$ROOT"/tests/conformance/*/*.c

listening board on_fabric --target mips-glibc --source 65.0 -- ./suite --listen 127.0.0.1:0
expect 0 on_fabric --require-traffic -- verbshim conform --peer "$endpoint" --out report
cat out
is_whole report
same "$(fact report peer-machine peer-word-size peer-byte-order peer-rdma-core)" 'mips 32 big-endian 65.0'
same "$(cases_with skip report)" '' "what is skipped"

# The suite's own status counts the listed deviations as failures. A report of its output does not.
ends_with 1 "$pid"
expect 0 verbshim conform --tap board.out --out board
same "$(fact board machine peer-machine)" "mips $(uname -m)"

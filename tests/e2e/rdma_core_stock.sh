#!/bin/sh
# SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
# The faults are real: stock rdma-core has each, on the toolchains where the shim's build has none.
. "$ROOT/tests/lib.sh"
set -- verbshim matrix --source 65.0 --cflags "${TEST_CFLAGS:--O0}" --out report

expect 1 "$@" --variant stock --target armel-uclibc-linuxthreads
has out 'undefined: pthread_spin_destroy, pthread_spin_init, pthread_spin_lock'

# With NPTL everything links. The loader then refuses IFUNC, and takes old symbol versions.
expect 0 "$@" --target i686-uclibc-nptl
cell report 'select(.variant == "stock") | .checks.loading.reason' >reason
has reason "does not load: .*can't handle reloc type"

cat >list.c <<'END'
#include <infiniband/verbs.h>
int main(void) { ibv_get_device_list(0); return 0; }
END
for outcome in stock:139 shim:0; do
	libdir=$(cell report "select(.variant == \"${outcome%:*}\") | .libdir")
	expect 0 verbshim cc i686-uclibc-nptl --stock -- list.c -I"$libdir/../include" \
		-L"$libdir" -libverbs -Wl,-rpath,"$libdir"
	expect "${outcome#*:}" sh -c 'ulimit -c 0; qemu-i386 ./a.out'
done

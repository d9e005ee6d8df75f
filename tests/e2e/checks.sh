#!/bin/sh
# SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
# Each of a cell's checks passes a sound tree, and fails a tree with its fault.
. "$ROOT/tests/lib.sh"
set -- verbshim matrix --source "$ROOT/tests/e2e/miniature" --target x86_64-glibc --out report

expect 0 "$@"
same "$(jq .format report/report.json)" 1
same "$(cell report '[.variant, .status, .reached, .providers[], .reason // "-"] | join(" ")')" \
	"stock pass loaded card rxe -
shim pass loaded card rxe -"
same "$(cell report 'select(.variant == "shim") | .tests | .passed > 40 and .failed == 0')" true
has "report/$(cell report .log | tail -n 1)" 'verbshim: this platform lacks nothing'
has "$(cell report .libdir | tail -n 1)/librxe-rdmav1.so" ELF

# faults ARGUMENT...: each line of input is a fault, the check that finds it, "reached", the reason, and
# the first cause with its symbols, if that is to be checked.
faults()
{
	while IFS='|' read -r fault check reached reason cause; do
		expect 1 "$@" --variant stock --cflags "-DFAULT_$fault"
		same "$(cell report '.status + " " + .reached')" "fail $reached"
		cell report "if \"$check\" == \"\" then .reason else .checks.\"$check\".reason end" >reason
		has reason "$reason"
		[ -z "$cause" ] || same "$(cell report '.causes[0] | [.kind, .symbols[]] | join(" ")')" "$cause"
	done
}

faults "$@" <<'END'
COMPILING||nothing|device.c:[0-9]+:[0-9]+: error: #error "<b>&amp;</b> is broken"
PROVIDER|providers|loaded|^1 of 2 providers are missing: card$|dropped-providers card
PROVIDER|files|loaded|^it does not install opt/verbshim/lib/libcard-rdmav1.so$
NEW_FILE|files|loaded|^it also installs opt/verbshim/share/map$
LOST_SYMBOL|interface|loaded|lacks ibv_usual@@IBVERBS_1.1$
NEW_SYMBOL|interface|loaded|also exports ibv_unusual@@IBVERBS_1.1$
SONAME|interface|linked|has the soname "libother.so.1"
DEPENDENCY|dependencies|loaded|has come to need libatomic.so.1$
LOADING|loading|linked|^libcard-rdmav1.so does not load: undefined: missing_function
LISTING|loading|linked|does not list the software device
CRASH|loading|linked|^ibv_devices dies of signal 11$|unknown
TEXT|segments|loaded|^text relocations in libibverbs.so.1$|text-relocations
SIZE|kernel_abi|loaded|struct card_response should have 24 bytes
OFFSET|kernel_abi|loaded|struct card_response should have parts.high at 6
HEADER|headers|loaded|infiniband/verbs.h.*uint32_t
CXX|headers_cxx|loaded|^a header does not compile as C\+\+: .*verbs.h
END

# From glibc 2.41, dlopen refuses such a library.
[ "$(getconf GNU_LIBC_VERSION | cut -d. -f2)" -ge 41 ] && reached=linked || reached=loaded
faults "$@" <<END
STACK|segments|$reached|^an executable stack in libibverbs.so.1\$|executable-stack
END

# The cache keeps a failure's cause with its reason.
faults "$@" <<'END'
TEXT|segments|loaded|^text relocations|text-relocations
END

expect 0 "$@" --variant stock -DWITH_CM=1 -DENABLE_STATIC=1
same "$(cell report '.checks[].status' | uniq -c | xargs)" "13 pass 3 skip"
faults "$@" -DWITH_CM=1 -DENABLE_STATIC=1 <<'END'
CONSUMER|consumer|loaded|^a dynamic program links, and fails with status 1$
REQUIRES|static_consumer|loaded|^a static program does not link: undefined: ibv_get_device_list
PRELOAD_NAME|preload_names|loaded|programs call: select$|preload-misses select
FORWARDING|preload_forwards|loaded|gets "sendfile: 3, 3, '345', .*, not "sendfile: 4, 4, '3456', then at 7, 77"|preload-misses
END

# Flags for another CPU don't stop the comparison. With nothing to compare with, nothing passes.
expect 1 "$@" --variant stock -DCMAKE_C_FLAGS=-DFAULT_LOST_SYMBOL
has out 'lacks ibv_usual'
expect 1 "$@" --variant stock -DBREAK_AT=-O0 --cflags '-O1 -g'
same "$(cell report .status)" skip
has out 'no x86_64-glibc build to compare with'

# Old versions may go only where the loader can't tell versions apart.
expect 1 "$@" --variant stock --cflags -UOLD_VERSIONS
has out 'lacks ibv_version@IBVERBS_1.0'

# A failing test of the shim's, and a program that dies, in an installed copy that has only those.
expect 0 cmake --install "$BUILD" --prefix installed
unit=installed/share/verbshim/tests/unit
sed -i '/^foreach/,$d' "$unit/CMakeLists.txt"
printf 'unit_test(wrong wrong.c)\nunit_test(dies dies.c)\n' >>"$unit/CMakeLists.txt"
printf '#include "support.h"\nTEST(%s) { %s; }\nRUN_TESTS(cmocka_unit_test(%s))\n' \
	is_wrong 'fail()' is_wrong >"$unit/wrong.c"
echo 'int main(void) { __builtin_trap(); }' >"$unit/dies.c"
shift
expect 1 installed/bin/verbshim "$@" --variant shim
has out "the shim's tests fail: test_dies, is_wrong"
same "$(cell report .tests.failed)" 2

#!/bin/sh
# SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
# clang-tidy on every C file, each for a target that compiles what is in it.
. "$ROOT/tests/lib.sh"
command -v clang-tidy >/dev/null || skip "no clang-tidy"
toolchain=$(toolchain x86_64-uclibc-linuxthreads)
expect 0 cmake -S "$ROOT" -B uclibc -G Ninja -DCMAKE_TOOLCHAIN_FILE="$toolchain"
rdma_core=$(verbshim source 65.0)
mkdir stand-in
printf '#define %s\n' 'SIZEOF_LONG __SIZEOF_LONG__' 'HAVE_STATEMENT_EXPR 1' 'HAVE_TYPEOF 1' \
	>stand-in/config.h

# What the injection and the command would have written.
echo '{ "select", "__select64" },' >stand-in/preload_renamed.h
echo 'struct head { int tail; };' >stand-in/headers.c
echo 'SIZE(struct head, 4) OFFSET(struct head, tail, 0)' >stand-in/facts

cd "$ROOT"
find buildlib ci compat docs providers tests -name '*.c' | sort >"$work/left"

# tidy PATTERN FLAG...: the files that match, of those that no earlier call took.
tidy()
{
	grep -E "$1" "$work/left" >"$work/these" || fail "no file matches $1"
	grep -vE "$1" "$work/left" >"$work/rest" || true
	mv "$work/rest" "$work/left"
	shift
	tidy_again "$@"
}

# With its default limit on paths, the analyser takes most of the time.
nodes=10000
[ -z "${TEST_FULL:-}" ] || nodes=40000

tidy_again()
{
	expect 0 xargs -a "$work/these" -I{} -P "$(nproc)" clang-tidy --quiet {} -- -std=gnu11 \
		-Xclang -analyzer-config -Xclang max-nodes=$nodes "$@"
}

set -- -Itests/kernel/stand-in -Itests/kernel/vendor -DVSHIM_HAS_VENDOR_OPTION=0
tidy ^compat/kernel/ "$@" -DVSHIM_REJECT_ARGUMENTS=3
set -- -Icompat/kernel/overlay -Icompat/kernel/include "$@"
tidy ^tests/kernel/ "$@" -DVSHIM_REJECT_ARGUMENTS=3
tidy_again "$@" -DVSHIM_REJECT_ARGUMENTS=4 -DVENDOR_ARGUMENTS=4

set -- -D_GNU_SOURCE= -DVERSION='""' -Icompat -Icompat/include -Iproviders/guard/include
tidy '^buildlib/.*(mmio|stock)\.probe' -isystem "$rdma_core" -isystem "$work/stand-in" -DUSE
tidy without_ifunc --target=s390x-linux-gnu -isystem "$rdma_core" -isystem "$work/stand-in"
tidy_again --target=i686-linux-gnu -isystem "$rdma_core" -isystem "$work/stand-in"
tidy 'preload/(fcntl|sendfile)' --target=arm-linux-gnueabi
tidy 'preload/renamed' -isystem "$work/stand-in" -isystem "$ROOT/tests/e2e/miniature"
tidy 'unknown\.probe' "$@" --target=wasm32
tidy '\.probe\.c' -DBITS=64
tidy 'arch/s390x' "$@" --target=s390x-linux-gnu
tidy 'arch/arm|mmio_write64' "$@" --target=arm-linux-gnueabi
tidy 'arch/sh' "$@" -D__sh__
tidy 'libc/atomic\.c' "$@" -DBYTES=8 -DBITS=64 -DBY_LOCK
tidy_again "$@" -DBYTES=8 -DBITS=64 -DBY_CAS --target=arm-linux-gnueabihf
tidy_again "$@" -DBYTES=2 -DBITS=16 -DBY_WORD_CAS

# Bound at run time, the adapters have all their code whatever this machine's rdma-core lacks.
: >"$work/stand-in/members"
tidy '^(compat/adapters|tests/adapters|tests/fuzz/(netlink|refusal))' "$@" -DVSHIM_DLOPEN \
	-Icompat/adapters -I"$BUILD/compat/adapters/include" -I"$BUILD/compat/include" -Itests/unit \
	-isystem "$work/stand-in"

tidy '^(providers/soft|tests/fuzz/device|tests/device/rules|tests/link/time64)' "$@" -D_FILE_OFFSET_BITS=64 -DHAVE_RXE_AH_NUM=1 -Iproviders/soft \
	-Itests/device -Itests/adapters -I"$BUILD/compat/include"
printf 'providers/soft/base/%s.c\n' linuxthreads thread >"$work/these"
tidy_again "$@" -D_FILE_OFFSET_BITS=64 -Iproviders/soft -I"$work/uclibc/compat/include" \
	--sysroot="${toolchain%/*}/sysroot" -idirafter /usr/include
tidy '^(ci/doctor/|tests/(conformance|device|faults|stress)/|tests/fuzz/peer)' "$@" -Itests/adapters -DVSHIM_DLOPEN -DVSHIM_EMULATE_WR \
	-DLOADED_BUFFER='""' \
	-Iproviders/soft -Itests/stress -Itests/conformance -I"$BUILD/compat/adapters/include" -I"$BUILD/compat/include" \
	-isystem /usr/include/libnl3
tidy ^docs/examples/ -Icompat/include -I"$BUILD/compat/adapters/include"
tidy 'thread_commands|kept_errno|passive_address'
echo buildlib/rdma-core/socket_path/measured.h >"$work/these"
tidy_again -xc -isystem "$work/stand-in" -DIBACM_SERVER_PATH='""' -DIBACM_IBACME_SERVER_PATH='""'

# Natively these have valgrind's headers; the rest of the shim is what uClibc lacks.
tidy 'libc/spinlock|^tests/link' "$@" -I"$BUILD/compat/include"
tidy '^(compat|providers|tests/unit)/' "$@" -Icompat/overlay -DTEST_VSHIM_SPINLOCK \
	-I"$work/uclibc/compat/include" --sysroot="${toolchain%/*}/sysroot" -idirafter /usr/include

# Only a full run installs MPI.
if [ -n "${TEST_FULL:-}" ]; then
	ci/install-packages libmpich-dev
	tidy '^tests/(applications|bench)/mpi' -Itests/adapters -isystem "$(pkg-config --variable=includedir mpich)"
else
	echo "SKIP: the MPI programs, which are read only with ci/test --full" >&2
	sed -i '\|^tests/.*/mpi\.c$|d' "$work/left"
fi

tidy ^tests/bench "$@" -Itests/adapters -Itests/stress
tidy ^tests/probes -isystem "$work/stand-in" -DUSES='USE(select)'

mini=tests/e2e/miniature
mkdir "$work/stand-in/infiniband"
cp $mini/libibverbs/driver.h "$work/stand-in/infiniband"
tidy "^$mini" -I$mini -DRDMA_PRELOAD_WRAP_LFS64=0 -isystem "$work/stand-in"

# shellcheck disable=SC2046 # a list of words
tidy . "$@" -Ici/verbshim -Ici/vm -Iproviders/soft -Icompat -Icompat/adapters/api -DROOT='""' -Itests/unit -I"$BUILD/compat/include" \
	-DDATA_FROM_BIN='""' -DLIBRARIES_FROM_BIN='""' $(pkg-config --cflags glib-2.0 | sed 's/-I/-isystem /g')

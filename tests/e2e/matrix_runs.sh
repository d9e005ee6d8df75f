#!/bin/sh
# SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
# shellcheck disable=SC2016 # another shell expands it
# Which cells run, which decide the status, and what the cache keeps.
. "$ROOT/tests/lib.sh"
mini=$ROOT/tests/e2e/miniature

# Stock cells are only the comparison, unless they are all there is.
set -- verbshim matrix --source "$mini" --target armhf-glibc --out report
expect 0 "$@"
same "$(cell report '[.status, (.providers | length), .ran] | join(" ")')" \
	"fail 1 under qemu-arm
pass 2 under qemu-arm"
same "$(cell report '.supplied[]' | grep -c 'coherence check in 1 hardware')" 1
same "$(grep -c ' stock: ' out)" 1 "the notes on a comparison"
expect 1 "$@" --variant stock
has out 'stock: libcard-rdmav1.so is missing'

# --build-only still misses a provider, runs nothing, and says what it left out.
expect 0 "$@" --build-only
same "$(cell report '[.status, .reached, .ran // "-", .checks.loading.status] | join(" ")')" "fail linked - skip
pass linked - skip"
has out 'shim: files, interface, .*, conformance, models, barriers not checked: --build-only was given'

# The progress line is for terminals alone, and is gone at the end.
lacks err 'done, '
expect 0 env TERM=xterm MINI="$mini" script -qec \
	'verbshim matrix --source "$MINI" --target armhf-glibc --out report >/dev/null' /dev/null
has out '1 of 2 done, 1 failed; running armhf-glibc'
same "$(tail -c 4 out)" "$(printf '\r\033[K')"

# libnl is built only for a source and options that use it.
cp -r "$mini" with-libnl
echo '# libnl-3.0' >>with-libnl/CMakeLists.txt
for value in 1 off; do
	expect 0 verbshim matrix --source with-libnl --target x86_64-glibc --variant stock --build-only \
		-DENABLE_RESOLVE_NEIGH=$value --out report
	find "$(cell report .libdir)" -name 'libnl-3.so.200' | wc -l >>counts
done
same "$(xargs <counts)" '1 0'

# From here on, a cache with no libc and no build in it, and awkward paths throughout.
sources=$(dirname "$(dirname "$(verbshim source "$mini")")")
export VERBSHIM_CACHE="$PWD/the user's cache"
mkdir "$VERBSHIM_CACHE" "$VERBSHIM_CACHE/source"
cp -r "$(dirname "$(dirname "$(dirname "$(ls "$sources"/*/tree/src/cmocka.c)")")")" \
	"$VERBSHIM_CACHE/source"
cp -r "$mini" "my \$tree; 1"
set -- verbshim matrix --source "my \$tree; 1" --variant stock --out "the report"
builds()
{
	find "$VERBSHIM_CACHE/rdma-core" -mindepth 1 -maxdepth 1 -type d | wc -l
}

expect 1 "$@" --target x86_64-musl
has out 'x86_64-musl .* skip'
has out 'verbshim setup x86_64-musl'

# Two runs at once share one build, which is the reference too.
"$@" --target x86_64-glibc --out other >other.log 2>&1 &
expect 0 "$@" --target x86_64-glibc --target x86_64-musl
wait $! || fail "the other run failed: $(cat other.log)"
same "$(cell 'the report' .status | xargs)" "pass skip"
same "$(builds)" 1

# Unchanged, it starts no program at all. There would be nowhere to run one.
expect 0 env TMPDIR=/nonexistent "$@" --target x86_64-glibc

expect 0 "$@" --target x86_64-musl --target x86_64-glibc --shard 2/2
same "$(cell 'the report' .target)" x86_64-glibc
expect 1 "$@" --target x86_64-glibc --shard 2/2

# None of these is kept as a result.
set -- "$@" --target x86_64-glibc
expect 1 "$@" --cflags -DFAULT_HANG --time-limit 2
has out 'cmake passed the time limit'
expect 1 "$@" --cflags -mno-such-flag
has out 'CMake Error .* is not able to compile'
has "the report/$(cell 'the report' .log)" 'unrecognized command-line option'
refused 'this machine failed a build: .*No space left' "$@" --cflags -DFAULT_FULL_DISK

mkdir scratch
TMPDIR=$PWD/scratch "$@" --cflags '-DFAULT_HANG -DAGAIN' 2>err &
until grep -qs 'HAVE_COHERENT_DMA - ' "$(grep -ls DAGAIN "$VERBSHIM_CACHE"/rdma-core/*.log)"; do
	kill -0 $! || fail "it ended by itself"
	sleep 0.1
done
kill -TERM $!
wait $! && status=0 || status=$?
same "$status" 143
[ ! -e "the report/report.json" ] || fail "an interrupted run left a report"
same "$(builds) $(ls scratch)" "1 "
same "$(find /proc/[0-9]*/cwd -maxdepth 0 -lname "$PWD/scratch/*" 2>/dev/null)" "" "what still runs"

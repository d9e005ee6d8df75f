#!/bin/sh
# SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
# LinuxThreads conforms on the software device, natively and under qemu-user, which starts none of its
# threads. The providers that failed to link there move data. An argument names the one target to try.
. "$ROOT/tests/lib.sh"
needs_full_run
[ $# -gt 0 ] || set -- x86_64-uclibc-linuxthreads armel-uclibc-linuxthreads i686-uclibc-linuxthreads \
	xtensa-uclibc-linuxthreads

# cases_on NIC FILTER...: they all pass or skip, and the TAP is in out.
cases_on()
{
	nic=$1
	shift
	# shellcheck disable=SC2046 # each filter is one word
	set -- build/guest_cases --time-limit 80 $(printf -- '--filter=%s ' "$@")
	if [ -n "$emulator" ]; then
		set -- --emulated -- "$emulator" -L "${toolchain%/*}/root" \
			-E "LD_LIBRARY_PATH=$libdir:$libdir/libibverbs" "$@"
	else
		set -- --libraries "$libdir:$libdir/libibverbs" -- "$@"
	fi

	# On xtensa nothing else tells the guard that a model's DMA is coherent.
	expect 0 env VERBSHIM_ASSUME_COHERENT_DMA=1 verbshim-run --nic "$nic" --rxe-only --no-adoption \
		--preload "$(find "$PWD/build" -name libverbshim-soft.so)" "$@"
}

set -f
for target; do
	rm -rf built build
	toolchain=$(toolchain "$target")
	expect 0 verbshim matrix --source 65.0 --variant shim --cflags "$cflags" --target "$target" \
		--require conformed --time-limit 3600 --out built
	cat out
	same "$(cell built '["hfi1verbs", "mlx4", "mlx5"] - .exercised | .[]')" '' "what moved no data"
	libdir=$(cell built .libdir)
	emulator=$(cell built '.ran | select(startswith("under ")) | ltrimstr("under ")')

	expect 0 cmake -S "$ROOT/tests/e2e/linuxthreads" -B build -G Ninja -DCMAKE_BUILD_TYPE=None \
		-DCMAKE_TOOLCHAIN_FILE="$toolchain" -DVERBSHIM_WERROR=ON -DVERBSHIM_DEVICE=ON \
		-DVERBSHIM_BOARD_PROGRAMS=ON -DVERBSHIM_CMOCKA_SOURCE="$(verbshim source --pin cmocka)" \
		-DVERBSHIM_RDMA_INCLUDE_DIR="$libdir/../include" -DVERBSHIM_IBVERBS="$libdir/libibverbs.so"
	expect 0 ninja -C build verbshim-soft guest_cases

	# On a real kernel the device's thread is a process, which a signal to the program does not stop.
	for nic in rxe mlx5 hfi1; do
		cases_on "$nic" 'guest/*' 'peer/polls*' peer/sleeps peer/spins \
			${emulator:+'peer/killed*' peer/stopped}
		lacks out SKIP
	done

	# A run in which every case skips is a failure.
	cases_on rxe 'threads/*' guest/exits
	if [ -n "$emulator" ]; then
		has out ' threads/post # SKIP needs a thread'
		has out '^# 1 passed, 0 failed'
	else
		lacks out SKIP
	fi
done

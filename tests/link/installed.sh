#!/bin/sh
# SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
# An application finds the installed library through pkg-config and CMake, wherever it is moved.
. "$ROOT/tests/lib.sh"
toolchain=$(toolchain x86_64-uclibc-linuxthreads)

expect 0 cmake -S "$ROOT" -B build -G Ninja -DCMAKE_TOOLCHAIN_FILE="$toolchain" \
	-DCMAKE_INSTALL_PREFIX=/usr -DVERBSHIM_WERROR=ON
expect 0 env DESTDIR="$PWD/staged" ninja -C build install
mv staged/usr moved
rm -r build

mkdir app
cat >app/app.c <<'END'
#include <pthread.h>
#include <verbshim/barrier.h>
#include <verbshim/dma.h>
int main(void)
{
	pthread_spinlock_t lock;

	vshim_mmio_flush_writes();
	return pthread_spin_init(&lock, 0) || vshim_dma_coherence("x").coherent != VSHIM_COHERENT_YES;
}
END
cat >app/CMakeLists.txt <<'END'
cmake_minimum_required(VERSION 3.19)
project(app C)
if(SHIM_SOURCE)
	add_subdirectory(${SHIM_SOURCE} verbshim)
else()
	find_package(verbshim 0.1 REQUIRED)
endif()
add_executable(app app.c)
target_link_libraries(app verbshim::verbshim)
END

# shellcheck disable=SC2046 # a list of words
expect 0 "${toolchain%/*}/cc" -Werror app/app.c \
	$(PKG_CONFIG_LIBDIR=$PWD/moved/lib/pkgconfig pkg-config --cflags --libs verbshim)
expect 0 ./a.out
for how in verbshim_DIR="$PWD/moved/lib/cmake/verbshim" SHIM_SOURCE="$ROOT"; do
	expect 0 cmake -S app -B build -G Ninja -DCMAKE_TOOLCHAIN_FILE="$toolchain" -D"$how"
	expect 0 ninja -C build
	expect 0 build/app
	rm -r build
done

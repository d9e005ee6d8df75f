#!/bin/sh
# SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
# musl.sh SOURCE SYSROOT: builds musl with $TRIPLET-gcc in the current, empty directory.
set -eu
# shellcheck source=ci/toolchains/kernel-headers.sh
. "${0%/*}/../kernel-headers.sh"

ln -s "$1" source
# shellcheck disable=SC2086 # LIBC_OPTIONS is a list of words
source/configure --target="$TRIPLET" --prefix=/usr --syslibdir=/lib --disable-wrapper \
	CC="$TRIPLET-gcc" CROSS_COMPILE="$TRIPLET-" $LIBC_OPTIONS
make -s -j"$JOBS" install DESTDIR=root
copy_kernel_headers root/usr/include

# musl's own link is absolute, and would lead out of the sysroot.
ln -sf ../usr/lib/libc.so root/lib/ld-musl-*.so.1
cp -a root/. "$2"

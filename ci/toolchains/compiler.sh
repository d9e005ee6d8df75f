#!/bin/sh
# SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
# compiler.sh OUT: makes OUT/cc, one program that compiles for a target, and OUT/toolchain.cmake.
# Reads TRIPLET, LIBC, COMPILER and FLAGS; and SYSROOT, unless the libc is Debian's.
# OUT may be moved afterwards.
set -eu
out=$1

# What follows is text for the script that this one writes.
# shellcheck disable=SC2016
here='"${0%/*}"'
before=
after=

use_sysroot()
{
	ln -s "$SYSROOT" "$out/sysroot"
	for loader in "$SYSROOT"/lib/ld*-uClibc.so.0 "$SYSROOT"/lib/ld-musl-*.so.1; do
		[ ! -e "$loader" ] || break
	done
	loader=/lib/${loader##*/}

	# Only these: the rest of gcc's directory, libatomic too, is built for glibc.
	mkdir "$out/libgcc"
	for file in libgcc.a libgcc_eh.a crtbegin.o crtbeginS.o crtbeginT.o crtend.o crtendS.o; do
		path=$("$TRIPLET-gcc" -print-file-name="$file")
		[ ! -e "$path" ] || ln -s "$path" "$out/libgcc/"
	done

	# Some distributions turn the protector on by default, and these libcs are built without it.
	before="-fno-stack-protector --sysroot=$here/sysroot -B$here/sysroot/usr/lib -static-libgcc"
	after="-L$here/sysroot/usr/lib -L$here/sysroot/lib -L$here/libgcc"
}

# Programs name the sysroot's loader by its full path, so that they start with no further option.
gcc_with_sysroot()
{
	cat >"$out/specs" <<-END
		*link_libgcc:


		*link:
		+ %{!shared:%{!static:%{!static-pie:-dynamic-linker %R$loader}}}
	END
	own="-idirafter $("$TRIPLET-gcc" -print-file-name=include)"
	libc_headers="-idirafter $here/sysroot/usr/include"
	before="$before -m$LIBC -specs=$here/specs -nostdinc"
	case $LIBC in
	musl) after="$after $libc_headers $own" ;;
	*) after="$after $own $libc_headers" ;;
	esac
}

clang_with_sysroot()
{
	before="$before --gcc-toolchain=$here/libgcc -B$here/libgcc -nostdlibinc"
	before="$before -Xlinker --dynamic-linker=$here/sysroot$loader"
	after="$after -idirafter $here/sysroot/usr/include"
}

if [ -n "$SYSROOT" ]; then
	use_sysroot
	"${COMPILER}_with_sysroot"
fi
if [ "$COMPILER" = clang ]; then
	open=--start-no-unused-arguments close=--end-no-unused-arguments
	command="clang --target=$TRIPLET $open $before $FLAGS $close \"\$@\" $open $after $close"
else
	command="$TRIPLET-gcc $before $FLAGS \"\$@\" $after"
fi
printf '#!/bin/sh\nexec %s\n' "$command" >"$out/cc"
chmod +x "$out/cc"

cat >"$out/toolchain.cmake" <<END
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR ${TRIPLET%%-*})
set(CMAKE_C_COMPILER "\${CMAKE_CURRENT_LIST_DIR}/cc")
set(CMAKE_AR "$(command -v "$TRIPLET-gcc-ar")" CACHE FILEPATH "")
set(CMAKE_NM "$(command -v "$TRIPLET-gcc-nm")" CACHE FILEPATH "")
set(CMAKE_RANLIB "$(command -v "$TRIPLET-gcc-ranlib")" CACHE FILEPATH "")
set(CMAKE_OBJCOPY "$(command -v "$TRIPLET-objcopy")" CACHE FILEPATH "")

# Nothing of the build machine's may be found.
set(CMAKE_FIND_ROOT_PATH "\${CMAKE_CURRENT_LIST_DIR}/sysroot")
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE ONLY)
set(ENV{PKG_CONFIG_LIBDIR} "\${CMAKE_CURRENT_LIST_DIR}/sysroot/usr/lib/pkgconfig")
END

# A toolchain that can't link is not published.
echo 'int main(void) { return 0; }' | "$out/cc" -x c - -o a.out

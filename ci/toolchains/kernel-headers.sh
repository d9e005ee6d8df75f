# SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
# shellcheck shell=sh
# copy_kernel_headers DIR: gives DIR the kernel headers that $TRIPLET-gcc uses.
copy_kernel_headers()
{
	mkdir -p "$1"
	for header in linux/types.h asm/types.h asm-generic/types.h rdma/ib_user_verbs.h; do
		found=$(echo "#include <$header>" | "$TRIPLET-gcc" -E -H -x c - 2>&1 >/dev/null |
			sed -n '1s/^\. //p')
		cp -RL "${found%/*}" "$1/"
	done
}

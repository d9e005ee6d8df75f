# shellcheck shell=sh
# SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
# Patches that put a fault into a provider of rdma-core 65.0.
source=$(verbshim source 65.0)

# plant PATCH FILE FUNCTION EDIT: the patch makes that edit of sed's within one function of providers/FILE.
plant()
{
	file=providers/$2
	mkdir -p "a/${file%/*}" "b/${file%/*}"
	cp "$source/$file" "a/$file"
	sed -E "/^([a-z].* \\**)?$3\\(.*[^;]\$/,/^}/{$4}" "a/$file" >"b/$file"
	! diff -u "a/$file" "b/$file" >"$1" || fail "$3 of $file has nothing for $4"
}

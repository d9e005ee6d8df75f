# shellcheck shell=sh
# SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
# Makes the report "whole", from a tree whose name and error are markup. "$@" is its command.

# shellcheck disable=SC2016 # it must stay text
tree='<i>a|b `c` $d'"'"
cp -r "$ROOT/tests/e2e/miniature" "$tree"
printf '#if defined(__arm__)\n#error "<script>x</script> ]]> &amp; | ``\033[31m\001\377"\n#endif\n' \
	>>"$tree/libibverbs/device.c"
set -- verbshim matrix --source "$tree" --target x86_64-glibc --target armhf-glibc --cflags '-O1 -g'

expect 1 "$@" --out whole

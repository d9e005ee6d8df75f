#!/bin/sh
# SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
# sysfs and /dev/infiniband, however a path is spelt: preloaded, linked in, and under qemu-user.
. "$ROOT/tests/lib.sh"
as_ordinary_user

# finds OPTION...: the program ./paths succeeds in such a run.
finds()
{
	expect 0 verbshim run "$@" -- ./paths
	same "$(cat out)" 'done'
}

set -- -o paths -I"$ROOT/tests/adapters" "$ROOT/tests/device/paths.c"
expect 0 cc -O2 -D_FORTIFY_SOURCE=2 "$@"
finds
expect 0 verbshim cc x86_64-glibc --device -- -static "$@"
finds
for target in ${TEST_FULL:+mips-glibc x86_64-musl}; do
	expect 0 verbshim cc "$target" --stock -- "$@"
	finds --target "$target"
done

expect 0 verbshim run --nic mlx5 -- sh -ec 'cd /sys/class; echo infini*; cd infiniband/mlx5_0/device; pwd -P
	find /sys/class /dev -maxdepth 2 -name "uverbs*"; find /sys/devices/verbshim -name hca_type -exec cat {} +'
same "$(xargs <out)" "infiniband infiniband_verbs /sys/devices/verbshim/pci0000:ff/0000:ff:00.0 \
/sys/class/infiniband_verbs/uverbs0 /dev/infiniband/uverbs0 MT4119"

# A walk that comes upon the fabric's own directory gets out of it again.
mkdir tmp
expect 0 env TMPDIR="$PWD/tmp" verbshim run --nic mlx5 -- sh -c 'find tmp && du -s tmp'
same "$(cat err)" ''

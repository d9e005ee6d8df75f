#!/bin/sh
# SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
# The device's RDMA netlink: preloaded, linked in, under qemu-user, and as iproute2 reads it.
. "$ROOT/tests/lib.sh"
[ -z "${TEST_FULL:-}" ] || "$ROOT/ci/install-packages" iproute2
as_ordinary_user

# answers OPTION...: the program ./netlink succeeds in such a run.
answers()
{
	expect 0 verbshim run --devices 2 "$@" -- ./netlink
	same "$(cat out)" 'done'
}

set -- -o netlink -I"$ROOT/tests/adapters" "$ROOT/tests/device/netlink.c"
expect 0 cc -O2 -D_FORTIFY_SOURCE=2 "$@"
answers
expect 0 verbshim cc x86_64-glibc --device -- -static "$@"
answers
for target in ${TEST_FULL:+mips-glibc x86_64-musl}; do
	expect 0 verbshim cc "$target" --stock -- "$@"
	answers --target "$target"
done

[ -n "${TEST_FULL:-}" ] || exit 0
expect 0 verbshim run --nic mlx5 --devices 2 -- rdma -j dev
same "$(jq -r '.[] | .ifindex, .ifname, .node_type, .node_guid' out | xargs)" \
	'0 mlx5_0 ca 0276:7368:6900:0001 1 mlx5_1 ca 0276:7368:6900:0002'
expect 0 verbshim run -- rdma system
has out 'copy-on-fork on'

#!/bin/sh
# SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
# A port's GIDs, its MTU, the routers beyond it, and its listeners.
. "$ROOT/tests/lib.sh"
as_ordinary_user
cases=$BUILD/tests/device/port_cases

# passes FILTER OPTION...
passes()
{
	filter=$1
	shift
	expect 0 verbshim run "$@" -- "$cases" --jobs 8 --filter "$filter"
	lacks out SKIP
}

for nic in rxe mlx5 ${TEST_FULL:+mlx4 bnxt_re irdma}; do
	passes '*/gid/*' --nic "$nic"
	passes '*/routed/*' --nic "$nic" --set routers=2
	passes 'rc/mtu/*' --nic "$nic" --allow mtu
done
passes 'ud/sl/*'
passes 'ud/sl/*' --nic mlx5
passes 'uc/mtu/*' --allow mtu
for nic in rxe hfi1 siw; do
	passes 'listen/*' --nic "$nic"
done
[ -z "${TEST_FULL-}" ] || passes 'retry/*'

expect 1 verbshim run -- "$cases" --filter rc/mtu/above_link/write
has err "^verbshim: mtu: .*path_mtu of 4096 bytes, but its port's active_mtu is 1024"
expect 1 verbshim run -- "$cases" --filter rc/mtu/mismatch
has err '^verbshim: mtu: .*path_mtu of 256 bytes and its peer, QP 0x[0-9a-f]+, has one of 1024'

# has_active_mtu BYTES OPTION...
has_active_mtu()
{
	bytes=$1
	shift
	expect 0 verbshim run "$@" -- ibv_devinfo
	has out "active_mtu:[[:space:]]+$bytes "
}
has_active_mtu 1024
has_active_mtu 256 --set mtu=352
has_active_mtu 2048 --set mtu=4191
has_active_mtu 4096 --set mtu=4192
has_active_mtu 1024 --nic siw
has_active_mtu 4096 --nic siw --set mtu=4096
has_active_mtu 4096 --nic efa
has_active_mtu 4096 --nic hfi1
has_active_mtu 2048 --nic mlx5 --set link_layer=infiniband --set mtu=2048

# A run inside another has its MTU, unless it sets its own.
has_active_mtu 4096 --set mtu=9000 -- verbshim run --nic mlx5
has_active_mtu 1024 --set mtu=9000 -- verbshim run --set mtu=1500

# Each end is right for its own port, and the peer's link drops what the client sends.
expect 0 cc -o port_mtus -I"$ROOT/tests/adapters" "$ROOT/tests/device/port_mtus.c" -libverbs
mkfifo there back
for transport in rc ud; do
	# shellcheck disable=SC2016 # the inner shell expands them
	expect 1 verbshim run -- timeout 60 sh -ec './port_mtus "$0" take <there >back &
		verbshim run --set mtu=9000 -- ./port_mtus "$0" send >there <back
		wait $! && echo both are as expected' $transport
	has out 'both are as expected'
	has err '^verbshim: mtu: .*port has an active_mtu of 1024 bytes, and drops the longer packets of a send of 1025'
done

refused 'on RoCE, mtu is a number from 352 to 65536' verbshim run --set mtu=351 -- true
refused 'on InfiniBand, mtu is a number from 256 to 4096' verbshim run --nic hfi1 --set mtu=9000 -- true
refused 'EFA has no mtu to set' verbshim run --nic efa --set mtu=1500 -- true
refused 'iWARP has no routers to set' verbshim run --nic siw --set routers=1 -- true

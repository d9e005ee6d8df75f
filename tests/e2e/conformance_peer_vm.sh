#!/bin/sh
# SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
# The RC and CM cases between two Soft-RoCE devices of a real kernel, at the two ends of a veth link.
. "$ROOT/tests/lib.sh"
. "$ROOT/tests/e2e/peer.inc"
needs_full_run
needs_debian_kernel
"$ROOT/ci/install-packages" iproute2

cat >in_guest <<'END'
set -eu
PATH=$PATH:/usr/sbin:/sbin
. "$ROOT/tests/e2e/peer.inc"
fail() { echo "$*" >&2 && exit 1; }

# Soft-RoCE has one network namespace, in which both addresses are local. These rules send a packet for
# either through the link all the same, and take it as local only once it has come in.
ip link add veth1 type veth peer name veth2
for family in -4 -6; do
	ip $family rule add pref 100 lookup local
	ip $family rule del pref 0
done
for end in 1 2; do
	echo 1 >/proc/sys/net/ipv4/conf/veth$end/accept_local
	ip address add 198.51.100.$end/24 dev veth$end
	ip address add 2001:db8:1::$end/64 dev veth$end nodad
	ip link set veth$end up
done
for end in 1 2; do
	other=$((3 - end))
	ip -4 route add 198.51.100.$other dev veth$end src 198.51.100.$end table 10
	ip -6 route add 2001:db8:1::$other dev veth$end table 10
	for family in -4 -6; do
		ip $family rule add pref 10 iif veth$end lookup local
	done
	ip -4 rule add pref 20 from 198.51.100.$end to 198.51.100.$other lookup 10
	ip -6 rule add pref 20 from 2001:db8:1::$end to 2001:db8:1::$other lookup 10
	rdma link add rxe$end type rxe netdev veth$end
done
ip -4 rule add pref 30 to 198.51.100.2 lookup 10

# Each end finds its device by its address. The port is the default one.
listening board verbshim-conformance --listen 198.51.100.2
verbshim conform --peer 198.51.100.2 --out report --filter 'adapters/*' --filter 'cm/*' --filter 'rc/*' \
	--filter ud/ah/reply --filter ud/multicast/delivered -- --time-limit 40
wait
END
expect 0 verbshim vm --no-kvm --time-limit 3000 -- sh in_guest
cat out
same "$(fact report driver device peer-driver peer-device)" 'rxe rxe1 rxe rxe2'
same "$(cases_with skip report)" '' "what is skipped"
expect 0 verbshim conform --tap board.out --out board

#!/bin/sh
# SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
# The administrator's tools on every model: they agree with each other, and with what a program has done.
. "$ROOT/tests/lib.sh"
as_ordinary_user
PATH=$PATH:/usr/sbin
cases=$BUILD/tests/device/admin_cases

cat >ask <<'END'
ibstat >ibstat
ibv_devinfo -v >devinfo
for object in dev link resource; do
	rdma -j $object >$object
done
cd /sys/class/infiniband/*1/ports/1
[ ! -d hw_counters ] || rdma -j statistic >"$OLDPWD/statistic"
[ ! -d hw_counters ] || ls hw_counters >"$OLDPWD/files"
END

# said FILE LABEL: prints the value of each line with that label.
said()
{
	sed -n "s/^[[:space:]]*$2:[[:space:]]*//p" "$1" | xargs
}

for nic in $(sed -n 's/^NIC(\(.*\))$/\1/p' "$ROOT/providers/soft/nic/nics.def" | xargs); do
	rm -f statistic
	expect 0 verbshim run --nic "$nic" --devices 2 -- sh -e ask
	same "$(cat err)" ''
	same "$(jq length dev link resource | xargs)" '2 2 2' "how many $nic has"
	same "$(jq -r '.[] | .ifname' dev link resource | sort -u | xargs)" "$(said devinfo hca_id)"
	same "$(jq -r '.[] | .node_guid' dev | xargs)" "$(said devinfo node_guid)"
	same "$(jq -r '.[] | .state, .physical_state' link | xargs)" 'ACTIVE LINK_UP ACTIVE LINK_UP'
	same "$(jq -r '.[] | .lid // 0' link | xargs)" "$(said devinfo port_lid)"

	# As on Linux, ibstat passes over a node that is no channel adapter, and two drivers have no statistics.
	case $nic in
	efa | siw) same "$(cat ibstat)" '' ;;
	*)
		same "$(said ibstat 'Node GUID')" "$(said devinfo node_guid | tr -d : | sed 's/[^ ]*/0x&/g')"
		same "$(said ibstat 'Base lid')" "$(said devinfo port_lid)"
		same "$(said ibstat 'Link layer')" "$(said devinfo link_layer)"
		same "$(said ibstat 'Capability mask')" "$(said devinfo port_cap_flags)"
		;;
	esac
	case $nic in
	qib | siw) [ ! -e statistic ] || fail "$nic has statistics" ;;
	*)
		same "$(jq -r '.[1] | del(.ifname, .port) + { lifespan: 0 } | keys[]' statistic)" "$(cat files)" \
			"what $nic counts"
		;;
	esac
	expect 0 verbshim run --nic "$nic" -- "$cases" --filter 'any/*'
	[ "$nic" = siw ] || lacks out SKIP
done

for group in rxe file; do
	expect 0 verbshim run -- "$cases" --filter "$group/*"
	lacks out SKIP
done
expect 0 verbshim run --nic mlx5 --set link_layer=infiniband -- "$cases" --filter 'mlx5/*'
lacks out SKIP
"$cases" --list --filter 'fault/*' >faults
has faults loss
while read -r name fault _; do
	expect 0 verbshim run --fault "$fault" -- "$cases" --time-limit 90 --filter "$name"
done <faults

# Counts outlive their processes, belong to one device, and are alike in sysfs and netlink.
expect 0 cc -o exchange -I"$ROOT/tests/adapters" "$ROOT/tests/device/exchange.c" -libverbs
expect 0 verbshim run --devices 2 -- sh -ec './exchange 0 10 0 && ./exchange 0 100 0
	rdma -j statistic | jq ".[].sent_pkts"; cat /sys/class/infiniband/*/ports/1/hw_counters/rcvd_pkts'
same "$(xargs <out)" '42 42 224 0 224 0'

# A reader that may write no file is told why its count is old.
expect 0 verbshim run -- sh -ec './exchange 0 10 0
	(ulimit -f 0; cat /sys/class/infiniband/rxe0/ports/1/hw_counters/sent_pkts 2>&1) | cat'
has out 'ulimit -f'

#!/bin/sh
# SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
# What a port shows on each type of link, and that sysfs says what the verbs do.
. "$ROOT/tests/lib.sh"

# verb NAME: the value in ibv_devinfo's output.
verb()
{
	sed -n "s/^[[:space:]]*$1:[[:space:]]*//p" verbs
}

# shows DEVICE FACTS OPTION...: FACTS are its node type, link layer, LID, number of P_Keys, and first GID.
shows()
{
	device=$1 facts=$2
	shift 2
	expect 0 verbshim run "$@" --devices 2 -- ibv_devinfo -v -d "$device"
	mv out verbs
	rm -rf copy
	# shellcheck disable=SC2016 # the inner shell expands them
	expect 0 verbshim run "$@" --devices 2 -- sh -ec 'cd "/sys/class/infiniband/$1"
		cp -r . "$2/copy"
		test -d "$(realpath device/driver)"' sh "$device" "$work"
	port=copy/ports/1
	pkeys=$(find $port -path '*/pkeys/*' | wc -l)
	same "$(cat copy/node_type $port/link_layer $port/lid | xargs) $pkeys $(cat $port/gids/0)" "$facts"
	same "$(printf '0x%x 0x%x %u' "$(verb port_lid)" "$(verb sm_lid)" "$(verb port_lmc)")" \
		"$(cat $port/lid $port/sm_lid $port/lid_mask_count | xargs)" "the LIDs"
	same "$(verb link_layer)" "$(sed s/Unknown/Unspecified/ $port/link_layer)"
	same "$(verb port_cap_flags)" "$(cat $port/cap_mask)"
	same "$(verb pkey_tbl_len) $(verb gid_tbl_len)" "$pkeys $(find $port/gids -type f | wc -l)" "the tables' lengths"
	same "$(verb node_guid)" "$(cat copy/node_guid)"
}

has_firmware()
{
	has copy/fw_ver '[1-9]'
	same "$(cat copy/fw_ver)" "$(verb fw_ver)" "the firmware's version"
}

roce='1: CA Ethernet 0x0 1 fe80:0000:0000:0000:0076:73ff:fe68:0002'
link_local=fe80:0000:0000:0000:0276:7368:6900:0002

shows rxe1 "$roce"
for model in mlx5:mlx5_1 mlx4:mlx4_1 irdma:irdma1 bnxt_re:bnxt_re1; do
	shows "${model#*:}" "$roce" --nic "${model%:*}"
	has_firmware
done
shows mlx5_1 "1: CA InfiniBand 0x141 1 $link_local" --nic mlx5 --set link_layer=infiniband
same "$(verb board_id) $(cat copy/hca_type)" 'MT_0000000010 MT4119'

shows siw1 '4: RNIC Ethernet 0x0 0 0276:7368:0002:0000:0000:0000:0000:0000' --nic siw
refused "running on iWARP, and this run's rxe is on RoCE" verbshim run --nic siw -- verbshim run --nic rxe -- true

shows efa_1 "7: unspecified Unknown 0x0 1 $link_local" --nic efa
expect 255 verbshim run --nic efa -- timeout 60 rping -s -a 127.0.0.1
has err 'rdma_bind_addr: No such device'
refused "running on EFA, and this run's rxe is on RoCE" verbshim run --nic efa -- verbshim run --nic rxe -- true

#!/bin/sh
# SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
# `run --set` gives a card other limits, and takes optional verbs away.
. "$ROOT/tests/lib.sh"
as_ordinary_user

# holds MODEL SETTING...
holds()
{
	nic=$1
	shift
	for setting; do
		expect 0 env SETTING="${setting#*=}" verbshim run --nic "$nic" --set "$setting" -- \
			"$BUILD/tests/device/port_cases" --filter "*set/${setting%=*}"
		lacks out SKIP
	done
}

# shellcheck disable=SC2086 # lists of settings
{
	all='max_qp=5 max_cq=5 max_mr=5 resize_cq=off rereg_mr=no srq=0 mw=off uc=off ud=off'
	srqs='max_srq=5 max_srq_wr=127 max_srq_sge=3 resize_srq=off'
	iba='max_qp_rd_atom=5 max_sge_rd=2 max_msg_sz=5000 atomics=off multicast=off'
	holds rxe $all $srqs $iba max_pd=5 max_ah=5 max_qp_wr=100 max_sge=3 max_cqe=100 max_srq_wr=100 \
		max_inline_data=0 max_inline_data=101 max_inline_data=1024 max_qp_rd_atom=128
	holds mlx5 max_cqe=127 max_qp_wr=100 $srqs resize_cq=off
	if [ -n "${TEST_FULL-}" ]; then
		holds mlx5 $all $iba max_pd=5 max_ah=5 max_sge=3
		holds mlx4 $all $srqs $iba max_pd=5 max_qp_wr=100 max_sge=3 max_cqe=127 max_inline_data=20
		holds bnxt_re $all $srqs $iba max_pd=5 max_ah=5 max_qp_wr=100 max_cqe=100
		holds irdma $all $iba max_ah=5 max_sge=3 max_cqe=100 max_inline_data=20
		holds hfi1 $all $srqs $iba max_pd=5 max_ah=5 max_qp_wr=100 max_sge=3 max_cqe=100 max_inline_data=20
		holds efa $all max_pd=5 max_ah=5 max_qp_wr=128 max_sge=1 max_cqe=128 max_inline_data=20
		holds siw $all $srqs max_pd=5 max_qp_wr=100 max_sge=3 max_cqe=100 max_inline_data=20
	fi
}

# has_max_sge COUNT OPTION...
has_max_sge()
{
	count=$1
	shift
	expect 0 verbshim run "$@" -- ibv_devinfo -v
	has out "max_sge:[[:space:]]+$count\$"
}

# A run inside another has its card's settings, unless it names another model. The last of a name counts.
has_max_sge 3 --set max_sge=9 --set max_sge=3 -- verbshim run --set max_qp=9
has_max_sge 9 --set max_sge=3 -- verbshim run --set max_sge=9
has_max_sge 30 --set max_sge=3 -- verbshim run --nic mlx5
has_max_sge 32 --set max_sge=3 -- verbshim run --fabric "other-$$"
has_max_sge 3 --set max_sge=3 -- sh -c 'verbshim run --set max_sge=9 -- true && shift && exec "$@"' sh

refused 'the settings are link_layer, mtu, routers, max_qp, .*resize_cq' verbshim run --set max_qps=1 -- true
for value in '' 0 33 -1 ' 1' 1k 0x10 4294967297; do
	refused 'on rxe, max_sge is a number from 1 to 32' verbshim run --set "max_sge=$value" -- true
done
refused 'can only be taken away, by srq=off' verbshim run --set srq=on -- true
refused 'irdma has no max_srq_wr to set' verbshim run --nic irdma --set max_srq_wr=1 -- true
refused 'on mlx5, that is one less than a power of two' verbshim run --nic mlx5 --set max_cqe=100 -- true
refused 'on efa, that is a power of two' verbshim run --nic efa --set max_cqe=100 -- true
refused "bnxt_re's provider would not keep to that" verbshim run --nic bnxt_re --set max_sge=2 -- true

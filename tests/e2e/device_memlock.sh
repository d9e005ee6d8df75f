#!/bin/sh
# SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
# A card's rings count against RLIMIT_MEMLOCK where they are the program's memory, and nowhere else.
. "$ROOT/tests/lib.sh"
as_ordinary_user

# passes CASE NIC...
passes()
{
	name=$1
	shift
	for nic; do
		expect 0 verbshim run --nic "$nic" -- "$BUILD/tests/device/device_cases" --filter "rings/$name"
		lacks out SKIP
	done
}

passes counted mlx5 mlx4 bnxt_re irdma
passes resized mlx5 mlx4
passes records mlx5 mlx4
passes free rxe hfi1 siw

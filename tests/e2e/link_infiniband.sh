#!/bin/sh
# SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
# An InfiniBand link, beneath this machine's mlx5 provider.
. "$ROOT/tests/lib.sh"
. "$ROOT/tests/e2e/nics.inc"
as_ordinary_user
set -- --nic mlx5 --set link_layer=infiniband

conforms_on mlx5_0 verbshim_mlx5 srq/resize "$@"
same "$(jq -r .run.link report/report.json)" infiniband

# The first two providers make their own AHs, and the third asks the kernel.
for model in mlx5 mlx4 hfi1; do
	expect 0 verbshim run --nic $model --set link_layer=infiniband --devices 2 -- \
		"$BUILD/tests/device/infiniband_cases" --jobs 8
	lacks out SKIP
done

expect 0 cc -o short -I"$ROOT/tests/adapters" -I"$ROOT/tests/stress" "$ROOT/tests/device/mlx5_short_av.c" -lmlx5 -libverbs
expect 0 verbshim run "$@" -- timeout 60 ./short
same "$(cat out)" success
expect 0 verbshim run --nic mlx5 -- timeout 60 ./short
same "$(cat out)" 'local QP operation error'
has err 'malformed: its address vector has no GRH'

refused 'link_layer=infiniband: rxe has no such link; the models that do are mlx5' \
	verbshim run --set link_layer=infiniband -- true
refused 'link_layer is infiniband or ethernet' verbshim run --set link_layer=fddi -- true
refused 'the settings are link_layer' verbshim run --set colour=red -- true
refused 'give NAME=VALUE' verbshim run --set link_layer -- true

# The last setting counts.
expect 0 verbshim run "$@" --set link_layer=ethernet -- cat /sys/class/infiniband/mlx5_0/ports/1/link_layer
same "$(cat out)" Ethernet

#!/bin/sh
# SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
# The model of a ConnectX-5 beneath this machine's mlx5 provider.
. "$ROOT/tests/lib.sh"
. "$ROOT/tests/e2e/nics.inc"
as_ordinary_user

conforms_on mlx5_0 verbshim_mlx5 srq/resize --nic mlx5

expect 0 verbshim run --nic mlx5 -- "$BUILD/tests/device/device_cases" --filter 'card/*' --filter 'mlx5/*' --filter ud/longest_inline
lacks out SKIP

expect 0 cc -o rings -I"$ROOT/tests/adapters" -I"$ROOT/tests/stress" "$ROOT/tests/device/mlx5_rings.c" -lmlx5 -libverbs
expect 0 verbshim run --nic mlx5 --require-traffic -- timeout 60 ./rings
same "$(cat err)" ''

expect 0 cc -o dc -I"$ROOT/tests/adapters" -I"$ROOT/tests/stress" "$ROOT/tests/device/mlx5_dc.c" -lmlx5 -libverbs
for link in ethernet infiniband; do
	expect 0 verbshim run --nic mlx5 --set link_layer=$link -- timeout 60 ./dc
	same "$(cat out err)" 'done'
done

# The syndrome 2 is a local QP operation error, and 4 a local protection error.
for field in opcode wqe_index qpn ds byte_count record; do
	expect 0 verbshim run --nic mlx5 -- timeout 60 ./rings $field
	same "$(cat out)" 2 "the syndrome of a bad $field"
	has err "send WQE 0 is malformed: .*\\<$field\\>"
done
expect 0 verbshim run --nic mlx5 -- timeout 60 ./rings addr
same "$(cat out)" 4

expect 2 verbshim run --nic mlx6 -- true
has err 'the models are rxe, mlx5'

#!/bin/sh
# SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
# On a NIC whose doorbells are polled, the extended verbs need no help from the device's thread.
. "$ROOT/tests/lib.sh"
as_ordinary_user

expect 0 cc -o extended -rdynamic -I"$ROOT/tests/adapters" -I"$ROOT/tests/stress" \
	"$ROOT/tests/device/extended_verbs.c" -lmlx5 -libverbs
expect 0 verbshim run --nic mlx5 --require-traffic -- timeout 60 ./extended

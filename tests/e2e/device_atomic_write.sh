#!/bin/sh
# SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
# ibv_wr_atomic_write, which the rxe provider offers whatever the device has.
. "$ROOT/tests/lib.sh"
as_ordinary_user
expect 0 cc -o write -I"$ROOT/tests/adapters" -I"$ROOT/tests/stress" "$ROOT/tests/device/atomic_write.c" -libverbs
untouched=........................

expect 0 verbshim run --require-traffic=16 --trace --pcap capture -- ./write 8 2
same "$(cat out)" 'offered: success: ........n0000002........'
has err 'atomic write of 8 bytes, wr_id 0x2, completes with success'

# Its packet is opcode 0x1d with AckReq, a RETH for 8 bytes, and those bytes.
od -An -v -tx1 capture | tr -d ' \n' >bytes
has bytes '1d00ffff.{8}80.{30}000000086e30303030303032'

expect 0 verbshim run -- ./write 4 1
same "$(cat out)" "offered: remote invalid request error: $untouched"
expect 0 verbshim run -- ./write 16 1
same "$(cat out)" "offered: remote access error: $untouched"
expect 0 verbshim run --set atomics=off -- ./write 8 1
same "$(cat out)" "not offered: local QP operation error: $untouched"

expect 0 verbshim run --fault loss:1 --fault response-loss:2 --trace -- ./write 0 3
same "$(cat out)" 'offered: success: n0000003................'
has err 'gets a duplicate'
same "$(grep -c 'executes a' err)" 3 "the number that were executed"

#!/bin/sh
# SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
# The model of a BCM57508 beneath other releases, and Debian's programs.
. "$ROOT/tests/lib.sh"
. "$ROOT/tests/e2e/nics.inc"
needs_full_run

for release in 33.2 53.0 65.0; do
	expect 0 verbshim run --nic bnxt_re --source $release -- verbshim conform --out $release -- --jobs 8
done

# Debian 12's provider has neither ibv_resize_cq nor ibv_wr_complete.
expect 0 cc -o threads -pthread -I"$ROOT/tests/adapters" -I"$ROOT/tests/stress" \
	"$ROOT/tests/device/bnxt_re_threads.c" -libverbs
expect 0 verbshim run --nic bnxt_re --source 65.0 -- timeout 120 ./threads
same "$(xargs <out)" 'poll_cq req_notify_cq post_srq_recv post_send resize_cq wr_complete'
same "$(cat err)" ''

programs_work_on bnxt_re0 '^(ibv_(devinfo|rc|ud|srq)|ib_|r|u)' 28 --nic bnxt_re

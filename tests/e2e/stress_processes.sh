#!/bin/sh
# SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
# The software device among many processes and threads, and under a program that does all that Linux allows.
. "$ROOT/tests/lib.sh"
as_ordinary_user
stress=$BUILD/tests/stress/stress

# The kernel holds the descriptors that a user has in flight to this limit too.
expect 0 verbshim run -- sh -c 'ulimit -n 100 && exec "$@"' sh "${stress}_all_to_all" 64
same "$(cat err)" '' "what the device complains of"

expect 0 verbshim run -- "${stress}_threads" 4 5000 shared

for nic in rxe mlx5; do
	expect 0 verbshim run --nic $nic -- "${stress}_acks" 12
done

seeds=3
[ -z "${TEST_FULL:-}" ] || seeds=100
for seed in $(seq $seeds); do
	expect 0 verbshim run --require-traffic -- "${stress}_host_calls" "$seed" 1000
done

[ -n "${TEST_FULL:-}" ] || exit 0
expect 0 verbshim run -- "${stress}_all_to_all" 256
same "$(cat err)" '' "what the device complains of"

#!/bin/sh
# SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
# The model of a ConnectX-5 beneath other releases, a 32-bit big-endian CPU, and Debian's programs.
. "$ROOT/tests/lib.sh"
. "$ROOT/tests/e2e/nics.inc"
needs_full_run

for release in 33.2 65.0; do
	expect 0 verbshim run --nic mlx5 --source $release -- verbshim conform --out $release -- --jobs 8
done

serve verbshim run --nic mlx5 --fabric "mlx5-$$" -- timeout 900 rping -s -C 10 -S 60000 -V
expect 0 verbshim run --nic mlx5 --fabric "mlx5-$$" --target mips-glibc --source 65.0 --require-traffic -- \
	rping -c -a 127.0.0.1 -C 10 -S 60000 -V -v
wait $!
same "$(grep -c '^ping data: rdma-ping-' out)" 10

programs_work_on mlx5_0 '^(ibv?_|r|u|mckey)' 31 --nic mlx5

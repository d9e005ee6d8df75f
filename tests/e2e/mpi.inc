# shellcheck shell=sh
# SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
# shellcheck source=tests/e2e/network.inc
. "$ROOT/tests/e2e/network.inc"

# runs_part NETWORK MPIEXEC RANKS PART: ./mpi, which is applications/mpi.c, succeeds with no setting and no
# finding. Whatever the algorithms, each part must bring every rank 2 MiB from others.
runs_part()
{
	expect 0 on_network "$1" verbshim run --require-traffic=$(($3 << 21)) -- \
		timeout -k 5 900 "$2" -n "$3" ./mpi "$4"
	same "$(cat out err)" "$3 ranks"
}

# runs_mpi MPIEXEC
runs_mpi()
{
	for part in collectives one-sided; do
		runs_part loopback "$1" 2 $part
		runs_part ethernet "$1" 2 $part
		runs_part ethernet "$1" 16 $part
	done
}

#!/bin/sh
# SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
# Debian's MPICH and Open MPI send their collectives and one-sided operations through the device.
. "$ROOT/tests/lib.sh"
# shellcheck source=tests/e2e/mpi.inc
. "$ROOT/tests/e2e/mpi.inc"
needs_full_run
needs_own_network
"$ROOT/ci/install-packages" mpich libmpich-dev openmpi-bin libopenmpi-dev iproute2

for mpi in mpich openmpi; do
	expect 0 "mpicc.$mpi" -O1 -o mpi "$ROOT/tests/applications/mpi.c"
	runs_mpi "mpiexec.$mpi"
done

# The user's own choice holds, and the run then says that the device was not used.
expect 1 on_network loopback verbshim run --require-traffic=1000000 -- \
	timeout -k 5 900 mpiexec.openmpi --mca pml ob1 -n 2 ./mpi collectives
same "$(cat out)" '2 ranks'
has err 'the program succeeded, but'

#!/bin/sh
# SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
# conda-forge's MPICH and Open MPI send their collectives and one-sided operations through the device.
. "$ROOT/tests/lib.sh"
# shellcheck source=tests/e2e/mpi.inc
. "$ROOT/tests/e2e/mpi.inc"
needs_full_run
needs_micromamba
needs_own_network
"$ROOT/ci/install-packages" iproute2

for release in mpich=5.0.2 openmpi=5.0.11; do
	prefix=$work/${release%=*}
	expect 0 micromamba create --yes --quiet --no-rc --root-prefix "$work/mamba" --prefix "$prefix" \
		--channel conda-forge "$release" ucx=1.22.0
	expect 0 env MPICH_CC=cc OMPI_CC=cc "$prefix/bin/mpicc" -O1 -Wl,-rpath,"$prefix/lib" -o mpi \
		"$ROOT/tests/applications/mpi.c"
	runs_mpi "$prefix/bin/mpiexec"
done

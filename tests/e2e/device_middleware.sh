#!/bin/sh
# SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
# What the device does for mpiexec and for libfabric. The mpi_* and libfabric tests run the real ones.
. "$ROOT/tests/lib.sh"
# shellcheck source=tests/e2e/network.inc
. "$ROOT/tests/e2e/network.inc"

echo '#include <stdio.h>
#include <stdlib.h>
int main(void) { return puts(getenv("UCX_TLS") ?: "unset") < 0; }' >transports.c
expect 0 cc -o mpiexecutor transports.c
ln -s mpiexecutor mpiexec.mpich
ln -s mpiexecutor mpirun

# has_transports VALUE WORD...: env, given those words inside a run, starts a program that has this UCX_TLS.
has_transports()
{
	value=$1
	shift
	expect 0 verbshim run -- env -i "$@"
	same "$(cat out)" "$value"
}
has_transports ^sm ./mpiexec.mpich
has_transports ^sm ./mpirun
has_transports all UCX_TLS=all ./mpirun
has_transports unset ./mpiexecutor
has_transports unset VERBSHIM_FABRIC= ./mpirun

needs_own_network
expect 0 cc -o interfaces -I"$ROOT/tests/adapters" "$ROOT/tests/device/interfaces.c" -lrdmacm -libverbs

# finds NETWORK DEVICES OUTPUT
finds()
{
	expect 0 on_network "$1" verbshim run --devices "$2" -- ./interfaces
	same "$(xargs <out)" "$3"
}
finds loopback 1 'rxe0 lo:rdma0 rxe0'
finds loopback 3 'none lo:rdma0 rxe0 lo:rdma1 rxe1 lo:rdma2 rxe2'
finds ethernet 1 'rxe0 near rxe0'
finds ethernet 2 'none near rxe0 lo:rdma1 rxe1'

#!/bin/sh
# SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
# MPICH over UCX caches MRs and hooks munmap() itself. The device's pinning must not disturb it, or raise a finding.
. "$ROOT/tests/lib.sh"
needs_full_run
"$ROOT/ci/install-packages" mpich libmpich-dev libjemalloc2
as_ordinary_user

cat >buffers.c <<'END'
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int main(int argc, char **argv)
{
	int rank, wrong = 0;

	MPI_Init(&argc, &argv);
	MPI_Comm_rank(MPI_COMM_WORLD, &rank);
	for (int round = 0; round < 120 && !wrong; round++) {
		int size = round % 40 == 39 ? 40 << 20 : 1000 << round % 12;
		char *out = malloc((size_t)size), *in = malloc((size_t)size);

		if (!out || !in)
			abort();
		memset(out, round + rank, (size_t)size);
		MPI_Sendrecv(out, size, MPI_CHAR, !rank, 0, in, size, MPI_CHAR, !rank, 0,
			     MPI_COMM_WORLD, MPI_STATUS_IGNORE);
		wrong = *in != (char)(round + !rank) || memcmp(in, in + 1, (size_t)size - 1) != 0;
		free(out);
		free(in);
	}
	MPI_Finalize();
	return wrong || puts("done") < 0;
}
END
expect 0 mpicc.mpich -O1 -o buffers buffers.c

# exchanges NIC TRANSPORTS [ALLOCATOR]
exchanges()
{
	expect 0 env LD_PRELOAD="${3:-}" UCX_TLS="$2,self" \
		verbshim run --nic "$1" --require-traffic=300000000 -- \
		timeout 300 mpiexec.mpich -hosts 127.0.0.1 -n 2 ./buffers
	same "$(cat out err | xargs)" 'done done'
}

exchanges rxe rc_v
exchanges mlx5 rc_x
exchanges mlx5 dc_x
exchanges rxe rc_v libjemalloc.so.2

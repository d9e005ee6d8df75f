// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/*
 * mpi SIZE...: for each size in bytes, prints the microseconds of a message one way, while every pair of ranks
 * plays ping-pong; and then those of an all-reduce.
 */
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>

#include "check.h"

#define LEAST_SECONDS 0.2

static int rank, size;
static int *out, *in;

static void ping_pong(void)
{
	if (rank % 2 == 0)
		MPI_Send(out, size, MPI_BYTE, rank ^ 1, 0, MPI_COMM_WORLD);
	MPI_Recv(in, size, MPI_BYTE, rank ^ 1, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
	if (rank % 2)
		MPI_Send(out, size, MPI_BYTE, rank ^ 1, 0, MPI_COMM_WORLD);
}

static void all_reduce(void)
{
	MPI_Allreduce(out, in, size / (int)sizeof(*out), MPI_INT, MPI_SUM, MPI_COMM_WORLD);
}

/* The count doubles until the slowest rank takes long enough, so the earlier counts are the warm-up. */
static double microseconds_of(void (*operation)(void))
{
	operation();
	for (long count = 2;; count *= 2) {
		double took;

		MPI_Barrier(MPI_COMM_WORLD);
		took = MPI_Wtime();
		for (long i = 0; i < count; i++)
			operation();
		took = MPI_Wtime() - took;
		MPI_Allreduce(MPI_IN_PLACE, &took, 1, MPI_DOUBLE, MPI_MAX, MPI_COMM_WORLD);
		if (took >= LEAST_SECONDS && count > 2)
			return took * 1e6 / (double)count;
	}
}

int main(int argc, char **argv)
{
	MPI_Init(&argc, &argv);
	MPI_Comm_rank(MPI_COMM_WORLD, &rank);
	for (int i = 1; i < argc; i++) {
		double one_way, reduction;

		size = (int)strtol(argv[i], NULL, 10);
		CHECK((out = calloc(1, (size_t)size)) && (in = calloc(1, (size_t)size)));
		one_way = microseconds_of(ping_pong) / 2;
		reduction = microseconds_of(all_reduce);
		if (!rank)
			printf("%f %f\n", one_way, reduction);
		free(out);
		free(in);
	}
	return MPI_Finalize();
}

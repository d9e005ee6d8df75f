// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/*
 * mpi collectives|one-sided: checks every value that the operations deliver. Rank 0 then prints the number
 * of ranks. Either part sends each rank at least BLOCK bytes from another.
 */
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Long enough for a rendezvous. */
enum { BLOCK = 1 << 20, WORDS = BLOCK / sizeof(int) };

#define WORLD MPI_COMM_WORLD
#define CHECK(condition) check(condition, #condition, __LINE__)

static int rank, ranks, mine[WORDS], theirs[WORDS];

static void check(int holds, const char *condition, int line)
{
	if (holds)
		return;
	fprintf(stderr, "rank %d, line %d: %s is false\n", rank, line, condition);
	MPI_Abort(WORLD, 1);
}

static int word_of(int owner, int index)
{
	return owner * WORDS + index;
}

static void fill(int *words)
{
	for (int i = 0; i < WORDS; i++)
		words[i] = word_of(rank, i);
}

static int are_words_of(const int *words, int owner, int first, int count)
{
	for (int i = 0; i < count; i++)
		if (words[i] != word_of(owner, first + i))
			return 0;
	return 1;
}

static void collectives(int count)
{
	int share = count < ranks ? 1 : count / ranks, sum;

	fill(mine);
	fill(theirs);
	MPI_Bcast(theirs, count, MPI_INT, ranks - 1, WORLD);
	CHECK(are_words_of(theirs, ranks - 1, 0, count));

	MPI_Allreduce(mine, theirs, count, MPI_INT, MPI_SUM, WORLD);
	for (int i = 0; i < count; i++)
		CHECK(theirs[i] == ranks * (ranks - 1) / 2 * WORDS + ranks * i);

	MPI_Allgather(mine, share, MPI_INT, theirs, share, MPI_INT, WORLD);
	for (int peer = 0; peer < ranks; peer++)
		CHECK(are_words_of(&theirs[peer * share], peer, 0, share));

	MPI_Alltoall(mine, share, MPI_INT, theirs, share, MPI_INT, WORLD);
	for (int peer = 0; peer < ranks; peer++)
		CHECK(are_words_of(&theirs[peer * share], peer, rank * share, share));

	MPI_Scan(&rank, &sum, 1, MPI_INT, MPI_SUM, WORLD);
	CHECK(sum == rank * (rank + 1) / 2);
}

static void put_and_get(void)
{
	int next = (rank + 1) % ranks, previous = (rank + ranks - 1) % ranks, *exposed;
	MPI_Win window;

	MPI_Win_allocate(BLOCK, sizeof(int), MPI_INFO_NULL, WORLD, &exposed, &window);
	fill(mine);
	MPI_Win_fence(0, window);
	MPI_Put(mine, WORDS, MPI_INT, next, 0, WORDS, MPI_INT, window);
	MPI_Win_fence(0, window);
	CHECK(are_words_of(exposed, previous, 0, WORDS));
	MPI_Get(theirs, WORDS, MPI_INT, next, 0, WORDS, MPI_INT, window);
	MPI_Win_fence(0, window);
	CHECK(are_words_of(theirs, rank, 0, WORDS));
	MPI_Win_free(&window);
}

/* Every rank works on rank 0's words, under a passive-target lock. */
static void atomics(void)
{
	enum { TICKET, OWNER, TOTAL, COUNTERS };
	static _Alignas(64) long counters[COUNTERS];
	long one = 1, nobody = 0, me = rank + 1, ticket, owner, total, mine_and_all[2][2];
	MPI_Win window;

	MPI_Win_create(counters, sizeof(counters), sizeof(long), MPI_INFO_NULL, WORLD, &window);
	MPI_Win_lock(MPI_LOCK_SHARED, 0, 0, window);
	MPI_Fetch_and_op(&one, &ticket, MPI_LONG, 0, TICKET, MPI_SUM, window);
	MPI_Compare_and_swap(&me, &nobody, &owner, MPI_LONG, 0, OWNER, window);
	MPI_Accumulate(&me, 1, MPI_LONG, 0, TOTAL, 1, MPI_LONG, MPI_SUM, window);
	MPI_Win_unlock(0, window);

	/* Each ticket was drawn once, and one rank became the owner. */
	mine_and_all[0][0] = 1L << ticket;
	mine_and_all[0][1] = owner == nobody;
	MPI_Allreduce(mine_and_all[0], mine_and_all[1], 2, MPI_LONG, MPI_SUM, WORLD);
	CHECK(mine_and_all[1][0] == (1L << ranks) - 1 && mine_and_all[1][1] == 1);

	MPI_Win_lock(MPI_LOCK_SHARED, 0, 0, window);
	MPI_Get(&total, 1, MPI_LONG, 0, TOTAL, 1, MPI_LONG, window);
	MPI_Win_unlock(0, window);
	CHECK(total == ranks * (ranks + 1) / 2);
	MPI_Win_free(&window);
}

/* Shared windows must still work where the device carries the others. */
static void shared_window(void)
{
	int neighbours, local_rank, unit, *own, *first;
	MPI_Aint size;
	MPI_Comm host;
	MPI_Win window;

	MPI_Comm_split_type(WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &host);
	MPI_Comm_size(host, &neighbours);
	MPI_Comm_rank(host, &local_rank);
	MPI_Win_allocate_shared(sizeof(int), sizeof(int), MPI_INFO_NULL, host, &own, &window);
	MPI_Win_fence(0, window);
	*own = word_of(1, local_rank);
	MPI_Win_fence(0, window);
	MPI_Win_shared_query(window, 0, &size, &unit, &first);
	CHECK(are_words_of(first, 1, 0, neighbours));
	MPI_Win_free(&window);
	MPI_Comm_free(&host);
}

int main(int argc, char **argv)
{
	MPI_Init(&argc, &argv);
	MPI_Comm_rank(WORLD, &rank);
	MPI_Comm_size(WORLD, &ranks);
	CHECK(argc == 2 && ranks < 31);
	if (!strcmp(argv[1], "collectives")) {
		collectives(1);
		collectives(WORDS);
	} else {
		CHECK(!strcmp(argv[1], "one-sided"));
		put_and_get();
		atomics();
		shared_window();
	}
	MPI_Finalize();
	if (!rank)
		printf("%d ranks\n", ranks);
	return 0;
}

// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/* Threads count under two locks, one static and one initialised. With an argument, they race too. */
#include <pthread.h>
#include <sched.h>
#include <verbshim/spinlock.h>

enum { THREADS = 3, ROUNDS = 50 };

static vshim_spinlock_t locks[2] = { VSHIM_SPINLOCK_INITIALIZER };
static int counter[2];
static volatile int racy;

__attribute__((noinline)) static void unprotected(void)
{
	racy++;
}

static void *count(void *race)
{
	if (race)
		unprotected();
	for (int i = 0; i < 2 * ROUNDS; i++) {
		if (i % 3 || vshim_spin_trylock(&locks[i % 2]))
			vshim_spin_lock(&locks[i % 2]);
		counter[i % 2]++;
		sched_yield();
		vshim_spin_unlock(&locks[i % 2]);
	}
	if (race)
		unprotected();
	return NULL;
}

int main(int argc, char **argv)
{
	pthread_t threads[THREADS];

	vshim_spin_init(&locks[1], PTHREAD_PROCESS_PRIVATE);
	for (int i = 0; i < THREADS; i++)
		pthread_create(&threads[i], NULL, count, argc > 1 ? argv : NULL);
	for (int i = 0; i < THREADS; i++)
		pthread_join(threads[i], NULL);
	return vshim_spin_destroy(&locks[1]) || counter[0] + counter[1] != 2 * THREADS * ROUNDS;
}

// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/*
 * Prints how many GiB a second go from one CPU's buffer of a MiB to another's, through a bare ring like the
 * device's. It checks and acknowledges nothing, so it is the floor for two processes that share no buffer.
 */
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>

#include "bench.h"
#include "check.h"

enum { SIZE = 1 << 20, SEGMENT = 32 << 10, SLOTS = 64, SEGMENTS = 8192 * (SIZE / SEGMENT) };

static _Alignas(4096) char from[SIZE], ring[SLOTS][SEGMENT], to[SIZE];
static _Alignas(128) atomic_size_t written, taken;

static void *take(void *cpu)
{
	CHECK(!sched_setaffinity(0, sizeof(cpu_set_t), cpu));
	for (size_t i = 0; i < SEGMENTS; taken = ++i) {
		while (written == i)
			;
		memcpy(to + i * SEGMENT % SIZE, ring[i % SLOTS], SEGMENT);
	}
	return to;
}

int main(void)
{
	cpu_set_t ours = nth_cpu(0), theirs = nth_cpu(1);
	pthread_t reader;
	double start;

	memset(from, 1, SIZE);
	CHECK(!pthread_create(&reader, NULL, take, &theirs));
	CHECK(!sched_setaffinity(0, sizeof(ours), &ours));
	start = seconds_on(CLOCK_MONOTONIC);
	for (size_t i = 0; i < SEGMENTS; written = ++i) {
		while (i - taken == SLOTS)
			;
		memcpy(ring[i % SLOTS], from + i * SEGMENT % SIZE, SEGMENT);
	}
	CHECK(!pthread_join(reader, NULL));
	printf("%f\n",
	       (double)SEGMENTS * SEGMENT / (1 << 30) / (seconds_on(CLOCK_MONOTONIC) - start));
	return 0;
}

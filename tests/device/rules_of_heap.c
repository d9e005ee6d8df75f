// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/* The heap's blocks are aligned, never overlap, keep their bytes when resized, and are reused. */
#include <string.h>

#include "base/heap.h"
#include "check.h"

enum { THREADS = 3, HELD = 200, STEPS = 20000 };

static struct heap heap = HEAP_INITIALIZER;

struct held {
	unsigned char *memory, fill;
	size_t size;
};

static bool is_filled(const struct held *held, size_t size)
{
	return !size ||
	       (*held->memory == held->fill && !memcmp(held->memory, held->memory + 1, size - 1));
}

/* Sizes crowd just below each power of two, where the header decides the block's order. */
static size_t random_size(unsigned int *seed)
{
	size_t power = (size_t)1 << rand_r(seed) % (HEAP_MAX_ORDER + 2);

	return power - (size_t)rand_r(seed) % min(power + 1, 40);
}

static void replace(struct held *held, unsigned int *seed)
{
	size_t size = random_size(seed), alignment = 1;

	CHECK(is_filled(held, held->size));
	if (rand_r(seed) % 2) {
		held->memory = heap_resize(&heap, held->memory, size);
		CHECK(held->memory && is_filled(held, min(size, held->size)));
	} else {
		alignment = HEAP_MAX_ALIGNMENT >> rand_r(seed) % 13;
		heap_free(&heap, held->memory);
		held->memory = heap_alloc(&heap, size, alignment);
		CHECK(held->memory);
		held->fill = 0;
		CHECK(!heap_maps_alone(size) || is_filled(held, size));
	}
	CHECK(!((uintptr_t)held->memory % max(alignment, _Alignof(max_align_t))));
	held->size = size;
	held->fill = (unsigned char)rand_r(seed);
	memset(held->memory, held->fill, size);
}

static void *churn(void *seed)
{
	struct held all[HELD] = { 0 };

	for (int step = 0; step < STEPS; step++)
		replace(&all[rand_r(seed) % HELD], seed);
	return NULL;
}

int main(void)
{
	unsigned int seeds[THREADS] = { 1, 2, 3 };
	void *first = heap_alloc(&heap, 100, 1);
	pthread_t threads[THREADS];

	heap_free(&heap, first);
	CHECK(heap_alloc(&heap, 99, 1) == first);
	CHECK(!heap_resize(&heap, first, SIZE_MAX) && errno == ENOMEM);
	CHECK(heap_alloc(&heap, 99, 1) != first);
	CHECK(!heap_alloc(&heap, 1, (size_t)2 * HEAP_MAX_ALIGNMENT));
	for (int i = 0; i < THREADS; i++)
		CHECK(!pthread_create(&threads[i], NULL, churn, &seeds[i]));
	for (int i = 0; i < THREADS; i++)
		CHECK(!pthread_join(threads[i], NULL));
	return 0;
}

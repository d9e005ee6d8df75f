/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* An allocator that needs only mmap(). A small block is a power of two in size, and is kept for reuse. */
#ifndef SOFT_BASE_HEAP_H
#define SOFT_BASE_HEAP_H

#include <pthread.h>
#include <stdbool.h>

#include "base/util.h"

enum { HEAP_MAX_ORDER = 15, HEAP_MAX_ALIGNMENT = 4096 };

struct heap {
	pthread_mutex_t lock;
	struct heap_class {
		void *freed; /* a list, through the first word of each block */
		char *unused, *end; /* of the newest slab */
	} classes[HEAP_MAX_ORDER + 1];
};

#define HEAP_INITIALIZER                                                                           \
	{                                                                                          \
		.lock = PTHREAD_MUTEX_INITIALIZER                                                  \
	}

/* The alignment is a power of two, and is raised to malloc()'s. Returns NULL with errno set. */
INTERNAL void *heap_alloc(struct heap *heap, size_t size, size_t alignment);

/* As realloc() and free(). The second keeps errno. */
INTERNAL void *heap_resize(struct heap *heap, void *memory, size_t size);
INTERNAL void heap_free(struct heap *heap, void *memory);

/* Whether an allocation of that size surely has a new mapping to itself, and so starts as zeros. */
static inline bool heap_maps_alone(size_t size)
{
	return size > 1U << HEAP_MAX_ORDER;
}

#endif

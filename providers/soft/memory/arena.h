/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* The memory that a provider maps from its context's descriptor, as it would map a driver's. */
#ifndef SOFT_MEMORY_ARENA_H
#define SOFT_MEMORY_ARENA_H

#include "base/fd.h"

enum { ARENA_SIZES = 32 };

struct arena_block {
	struct list_item item;
	void *start; /* in the device's own mapping, which outlasts the provider's */
	uint64_t offset; /* for the provider's mmap() */
	uint32_t size;
};

struct arena {
	struct private_fd *fd;
	struct list chunks, free_blocks[ARENA_SIZES];
};

/* *fd is the program's descriptor. Returns an errno. */
INTERNAL int arena_open(struct arena *arena, struct host *host, int *fd);
INTERNAL void arena_close(struct arena *arena);

/* For a NIC whose provider chooses its own offsets, and which allocates nothing. Each returns an errno. */
INTERNAL int arena_reserve(struct arena *arena, uint64_t size);
INTERNAL int arena_write(struct arena *arena, uint64_t offset, const void *data, size_t size);

/* Whole pages of zeros, which take memory only as they are touched; or NULL. */
INTERNAL struct arena_block *arena_alloc(struct arena *arena, uint32_t size);

/* Accepts NULL. */
INTERNAL void arena_free(struct arena *arena, struct arena_block *block);

#endif

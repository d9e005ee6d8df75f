// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/* The device maps large chunks: the provider maps each queue, and a process has only so many mappings. */
#include "memory/arena.h"

#include <fcntl.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/shm.h"
#include "memory/pages.h"

enum { CHUNK_SIZE = 4 * 1024 * 1024, ADVICE_REMOVE = 9 };

struct arena_chunk {
	struct list_item item;
	struct mapping mapping;
	uint64_t offset;
	uint32_t used;
};

int arena_open(struct arena *arena, struct host *host, int *fd)
{
	host_lock_to_open(host);
	*fd = shm_create(0);
	arena->fd = *fd < 0 ? NULL : fd_adopt(host, fcntl(*fd, F_DUPFD_CLOEXEC, 0));
	if (!arena->fd && *fd >= 0)
		close(*fd);
	host_unlock_after_open(host);
	return arena->fd ? 0 : errno;
}

void arena_close(struct arena *arena)
{
	struct host *host = arena->fd->host;

	for (size_t i = 0; i < ARENA_SIZES; i++)
		list_for_each(struct arena_block, block, &arena->free_blocks[i], item)
			free(block);
	host_lock(host);
	list_for_each(struct arena_chunk, chunk, &arena->chunks, item)
		shm_unmap(&chunk->mapping);
	fd_close(arena->fd);
	host_unlock(host);
	list_for_each(struct arena_chunk, chunk, &arena->chunks, item)
		free(chunk);
}

int arena_reserve(struct arena *arena, uint64_t size)
{
	int error;

	host_lock(arena->fd->host);
	error = shm_grow(fd_number(arena->fd), size);
	host_unlock(arena->fd->host);
	return error;
}

int arena_write(struct arena *arena, uint64_t offset, const void *data, size_t size)
{
	return fd_return(arena->fd, pwrite(fd_borrow(arena->fd), data, size, (off_t)offset)) < 0 ?
		       errno :
		       0;
}

static struct arena_chunk *arena_chunk_with_room(struct arena *arena, uint32_t size)
{
	struct arena_chunk *last = container_of(arena->chunks.last, struct arena_chunk, item),
			   *chunk;
	size_t chunk_size = max(size, CHUNK_SIZE);
	struct host *host = arena->fd->host;
	int fd, error;

	if (last && last->mapping.size - last->used >= size)
		return last;
	chunk = calloc(1, sizeof(*chunk));
	if (!chunk)
		return NULL;
	chunk->offset = last ? last->offset + last->mapping.size : 0;
	host_lock(host);
	fd = fd_number(arena->fd);
	error = shm_grow(fd, chunk->offset + chunk_size) ||
		shm_map(host, &chunk->mapping, fd, chunk->offset, chunk_size);
	host_unlock(host);
	if (error) {
		free(chunk);
		return NULL;
	}

	/* The program may have appended to the file. */
	madvise(chunk->mapping.start, chunk_size, ADVICE_REMOVE);
	list_move_tail(&arena->chunks, &chunk->item);
	return chunk;
}

/* A block is 2^order pages, and one more for the header that such a ring often has. */
static uint32_t arena_order_of(uint32_t size, uint32_t page)
{
	uint32_t order = 0;

	while (size > page + (order ? page << (order - 1) : 0))
		order++;
	return order;
}

struct arena_block *arena_alloc(struct arena *arena, uint32_t size)
{
	uint32_t page = (uint32_t)page_size(), order = arena_order_of(size, page);
	struct arena_block *block =
		list_first(&arena->free_blocks[order], struct arena_block, item);
	struct arena_chunk *chunk;

	if (block) {
		list_del(&block->item);
		return block;
	}
	size = page + (order ? page << (order - 1) : 0);
	chunk = arena_chunk_with_room(arena, size);
	block = chunk ? malloc(sizeof(*block)) : NULL;
	if (!block)
		return NULL;
	*block = (struct arena_block){ .start = (uint8_t *)chunk->mapping.start + chunk->used,
				       .offset = chunk->offset + chunk->used,
				       .size = size };
	chunk->used += size;
	return block;
}

/* qemu-user ignores the advice, and reports success. */
static void arena_clear(const struct arena_block *block)
{
	volatile uint8_t *first = block->start;

	*first = 1;
	madvise(block->start, block->size, ADVICE_REMOVE);
	if (*first)
		memset(block->start, 0, block->size);
}

void arena_free(struct arena *arena, struct arena_block *block)
{
	if (!block)
		return;
	arena_clear(block);
	list_move_tail(&arena->free_blocks[arena_order_of(block->size, (uint32_t)page_size())],
		       &block->item);
}

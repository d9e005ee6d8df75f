// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "base/heap.h"

#include <string.h>

#include "base/alloc.h"

enum { HEAP_SLAB_SIZE = 2 << HEAP_MAX_ORDER };

/* Lies just before the caller's memory. */
struct heap_header {
	_Alignas(max_align_t) char *block;
	size_t block_size;
};

static struct heap_header *heap_header_of(void *memory)
{
	return (struct heap_header *)memory - 1;
}

/* The least order whose blocks have that many bytes. */
static unsigned int heap_order(size_t size)
{
	return 32 - (unsigned int)__builtin_clz((uint32_t)size - 1);
}

/* With the lock. A slab starts on a page, so each block is aligned to its own size or to a page. */
static char *heap_take_block(struct heap_class *class, size_t size)
{
	char *block = class->freed;

	if (block) {
		class->freed = *(void **)class->freed;
		return block;
	}
	if (class->unused == class->end) {
		char *slab = raw_alloc(HEAP_SLAB_SIZE);

		if (!slab)
			return NULL;
		class->unused = slab;
		class->end = slab + HEAP_SLAB_SIZE;
	}
	class->unused += size;
	return class->unused - size;
}

void *heap_alloc(struct heap *heap, size_t size, size_t alignment)
{
	size_t offset = max(alignment, sizeof(struct heap_header));
	struct heap_header header = { .block_size = offset + size };

	if (alignment > HEAP_MAX_ALIGNMENT || size > PTRDIFF_MAX - offset) {
		errno = ENOMEM;
		return NULL;
	}
	if (heap_maps_alone(header.block_size)) {
		header.block = raw_alloc(header.block_size);
	} else {
		unsigned int order = heap_order(header.block_size);

		header.block_size = (size_t)1 << order;
		pthread_mutex_lock(&heap->lock);
		header.block = heap_take_block(&heap->classes[order], header.block_size);
		pthread_mutex_unlock(&heap->lock);
	}
	if (!header.block)
		return NULL;
	*heap_header_of(header.block + offset) = header;
	return header.block + offset;
}

void heap_free(struct heap *heap, void *memory)
{
	struct heap_header header;
	struct heap_class *class;

	if (!memory)
		return;
	header = *heap_header_of(memory);
	if (heap_maps_alone(header.block_size)) {
		int cause = errno;

		munmap(header.block, header.block_size);
		errno = cause;
		return;
	}
	class = &heap->classes[heap_order(header.block_size)];
	pthread_mutex_lock(&heap->lock);
	memcpy(header.block, &class->freed, sizeof(class->freed));
	class->freed = header.block;
	pthread_mutex_unlock(&heap->lock);
}

void *heap_resize(struct heap *heap, void *memory, size_t size)
{
	void *moved = heap_alloc(heap, size, 1);

	if (moved && memory) {
		const struct heap_header *header = heap_header_of(memory);
		size_t room = (size_t)(header->block + header->block_size - (char *)memory);

		memcpy(moved, memory, min(size, room));
		heap_free(heap, memory);
	}
	return moved;
}

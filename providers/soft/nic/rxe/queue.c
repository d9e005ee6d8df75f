// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "nic/rxe/queue.h"

#include <string.h>

static uint32_t rxe_log2_above(size_t size)
{
	uint32_t log2 = 0;

	while ((size_t)1 << log2 < size)
		log2++;
	return log2;
}

int rxe_queue_create(struct rxe_queue *queue, struct arena *arena, uint32_t entries,
		     size_t slot_size)
{
	uint32_t slots = 1U << rxe_log2_above(max(entries, 1) + 1);

	queue->log2_slot_size = rxe_log2_above(slot_size);
	queue->mask = slots - 1;
	queue->spare = 0;
	queue->block = arena_alloc(arena, (uint32_t)sizeof(*queue->buf) +
						  (slots << queue->log2_slot_size));
	if (!queue->block)
		return ENOMEM;
	queue->buf = memset(queue->block->start, 0, sizeof(*queue->buf));
	queue->buf->log2_elem_size = queue->log2_slot_size;
	queue->buf->index_mask = queue->mask;
	return 0;
}

int rxe_queue_resize(struct rxe_queue *queue, struct arena *arena, uint32_t entries)
{
	uint32_t count = rxe_queue_count(queue), oldest = rxe_queue_consumer(queue);
	size_t slot_size = (size_t)1 << queue->log2_slot_size;
	struct rxe_queue resized;
	int error =
		entries < count ? EINVAL : rxe_queue_create(&resized, arena, entries, slot_size);

	if (error)
		return error;
	for (uint32_t i = 0; i < count; i++)
		memcpy(rxe_queue_slot(&resized, i), rxe_queue_slot(queue, oldest + i), slot_size);
	rxe_queue_set_producer(&resized, count);
	arena_free(arena, queue->block);
	*queue = resized;
	return 0;
}

void rxe_queue_limit(struct rxe_queue *queue, uint32_t entries)
{
	uint32_t consumer = rxe_queue_consumer(queue);

	queue->spare = queue->mask - entries;
	rxe_queue_set_consumer(queue, consumer);
}

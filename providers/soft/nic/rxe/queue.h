/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* The ring that rxe has for every queue: equal slots, of which one is always left empty. */
#ifndef SOFT_NIC_RXE_QUEUE_H
#define SOFT_NIC_RXE_QUEUE_H

#include "memory/arena.h"
#include "nic/rxe/abi.h"

/* The program can write anything to buf, so the sizes are kept here, and its indexes are masked. */
struct rxe_queue {
	struct arena_block *block;
	rxe_queue_buf *buf;
	uint32_t log2_slot_size, mask;
	uint32_t spare; /* slots that must stay empty: the provider is shown a consumer that lags */
};

/* Each makes room for at least that many entries, and returns an errno. Resizing moves the entries. */
INTERNAL int rxe_queue_create(struct rxe_queue *queue, struct arena *arena, uint32_t entries,
			      size_t slot_size);
INTERNAL int rxe_queue_resize(struct rxe_queue *queue, struct arena *arena, uint32_t entries);

/* Has a queue that the provider fills hold just that many entries, and not all that fit. */
INTERNAL void rxe_queue_limit(struct rxe_queue *queue, uint32_t entries);

/* What the provider needs to map the queue; zeros for one that was never made. */
static inline struct mminfo rxe_queue_mminfo(const struct rxe_queue *queue)
{
	const struct arena_block *block = queue->block;

	return block ? (struct mminfo){ .offset = block->offset, .size = block->size } :
		       (struct mminfo){ 0 };
}

static inline void *rxe_queue_slot(const struct rxe_queue *queue, uint32_t index)
{
	return queue->buf->data + ((size_t)(index & queue->mask) << queue->log2_slot_size);
}

static inline uint32_t rxe_queue_consumer(const struct rxe_queue *queue)
{
	return (LOAD(queue->buf->consumer_index, ACQUIRE) + queue->spare) & queue->mask;
}

static inline uint32_t rxe_queue_producer(const struct rxe_queue *queue)
{
	return LOAD(queue->buf->producer_index, ACQUIRE) & queue->mask;
}

static inline uint32_t rxe_queue_count(const struct rxe_queue *queue)
{
	return (rxe_queue_producer(queue) - rxe_queue_consumer(queue)) & queue->mask;
}

static inline void rxe_queue_set_consumer(struct rxe_queue *queue, uint32_t index)
{
	__atomic_store_n(&queue->buf->consumer_index, (index - queue->spare) & queue->mask,
			 __ATOMIC_RELEASE);
}

static inline void rxe_queue_set_producer(struct rxe_queue *queue, uint32_t index)
{
	__atomic_store_n(&queue->buf->producer_index, index & queue->mask, __ATOMIC_RELEASE);
}

#endif

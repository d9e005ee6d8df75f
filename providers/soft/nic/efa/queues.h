/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* The queues and their doorbells are the device's memory, which the provider maps. */
#ifndef SOFT_NIC_EFA_QUEUES_H
#define SOFT_NIC_EFA_QUEUES_H

#include "core/qp.h"
#include "memory/dma.h"
#include "memory/pages.h"
#include "nic/efa/formats.h"

/* A page for the doorbell, and then the slots. */
struct efa_ring {
	struct arena_block *block;
	__le32 *doorbell;
	struct dma_ring slots;
};

struct efa_cq {
	struct cq cq;
	struct efa_ring ring;
	uint32_t produced;
	uint16_t consumed_at_arming;
	bool has_sgid;
	bool has_seen_arming; /* since the last was confirmed */
};

struct efa_qp {
	struct qp qp;
	struct efa_ring sq, rq;
	uint16_t rq_head;
	uint8_t first_phase; /* of the WQE at index 0 */
	bool has_malformed; /* a send WQE that has been reported, and has yet to complete */
	uint16_t malformed_index;
	struct efa_send_wqe wqe; /* the last that was read */
};

#define to_efa(object) ((struct efa_##object *)(object))

/* Returns an errno. */
static inline int efa_ring_create(struct efa_ring *ring, const struct object *owner, uint32_t count,
				  uint32_t stride)
{
	uint32_t page = (uint32_t)page_size();
	struct arena_block *block;

	if (!count || count & (count - 1))
		return refuse(object_node(owner), EINVAL, "a ring of %u slots is no power of two",
			      count);
	block = arena_alloc(&owner->context->arena, page + count * stride);
	if (!block)
		return ENOMEM;
	allow_races(block->start, block->size);
	*ring = (struct efa_ring){ block,
				   block->start,
				   { (uint8_t *)block->start + page, count, stride } };
	return 0;
}

static inline void efa_ring_destroy(const struct efa_ring *ring, const struct object *owner)
{
	arena_free(&owner->context->arena, ring->block);
}

/* This and the next are the offsets that the provider gives to mmap(). */
static inline uint64_t efa_doorbell_key(const struct efa_ring *ring)
{
	return ring->block->offset;
}

static inline uint64_t efa_slots_key(const struct efa_ring *ring)
{
	return ring->block->offset + page_size();
}

static inline void *efa_slot(const struct efa_ring *ring, uint32_t index)
{
	return dma_slot(&ring->slots, index);
}

/* How many slots the provider has filled, or of a CQ has emptied, modulo 2^16. */
static inline uint16_t efa_read_doorbell(const struct efa_ring *ring)
{
	return (uint16_t)le32toh(LOAD(*ring->doorbell, ACQUIRE));
}

#endif

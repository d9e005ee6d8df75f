// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "nic/hfi1/ring.h"

#include "base/log.h"
#include "core/qp.h"

/* What hfi1_ring_count() returns if the provider's index is malformed. */
#define HFI1_NO_COUNT UINT32_MAX

static struct hfi1_ring_header *hfi1_header(const struct hfi1_ring *ring)
{
	return ring->block->start;
}

static void *hfi1_slot(const struct hfi1_ring *ring, uint32_t index)
{
	return (uint8_t *)(hfi1_header(ring) + 1) + (size_t)index * ring->slot_size;
}

static bool hfi1_is_cq(const struct hfi1_ring *ring)
{
	return ring->owner->type == OBJECT_CQ;
}

static void hfi1_set_index(struct hfi1_ring *ring, uint32_t index)
{
	struct hfi1_ring_header *header = hfi1_header(ring);

	ring->index = index < ring->slots ? index : 0;
	__atomic_store_n(hfi1_is_cq(ring) ? &header->head : &header->tail, ring->index,
			 __ATOMIC_RELEASE);
}

/* The ring is read again and again, so only its first defect is reported. */
static SLOW_PATH void hfi1_report(struct hfi1_ring *ring, const char *field, uint32_t value,
				  uint32_t most)
{
	const struct object *owner = ring->owner;

	if (ring->has_reported)
		return;
	ring->has_reported = true;
	if (owner->type == OBJECT_QP)
		log_error("QP %#x: its RQ is malformed: %s is %#x, and may be at most %#x",
			  ((const struct qp *)owner)->qpn, field, value, most);
	else
		log_error("%s %u: its ring is malformed: %s is %#x, and may be at most %#x",
			  hfi1_is_cq(ring) ? "CQ" : "SRQ", owner->handle, field, value, most);
}

/* Of the slots that are filled. */
uint32_t hfi1_ring_count(struct hfi1_ring *ring)
{
	const struct hfi1_ring_header *header = hfi1_header(ring);
	bool is_cq = hfi1_is_cq(ring);
	uint32_t theirs = is_cq ? LOAD(header->tail, ACQUIRE) : LOAD(header->head, ACQUIRE);
	uint32_t head = is_cq ? ring->index : theirs, tail = is_cq ? theirs : ring->index;

	if (theirs < ring->slots)
		return head - tail + (head < tail ? ring->slots : 0);
	hfi1_report(ring, is_cq ? "tail" : "head", theirs, ring->slots - 1);
	return HFI1_NO_COUNT;
}

int hfi1_ring_create(struct hfi1_ring *ring, const struct object *owner, uint32_t entries,
		     size_t slot_size)
{
	size_t size = sizeof(struct hfi1_ring_header) + (entries + 1) * slot_size;

	*ring = (struct hfi1_ring){ .owner = owner,
				    .block = arena_alloc(&owner->context->arena, (uint32_t)size),
				    .slots = entries + 1,
				    .slot_size = (uint32_t)slot_size };
	return ring->block ? 0 : ENOMEM;
}

int hfi1_ring_resize(struct hfi1_ring *ring, uint32_t entries)
{
	uint32_t count = hfi1_ring_count(ring), first;
	struct hfi1_ring resized;

	if (count > entries)
		return refuse(object_node(ring->owner), EINVAL, "%s: it holds too many entries",
			      hfi1_is_cq(ring) ? "CQ" : "SRQ");
	if (hfi1_ring_create(&resized, ring->owner, entries, ring->slot_size))
		return ENOMEM;
	first = hfi1_is_cq(ring) ? ring->index + ring->slots - count : ring->index;
	for (uint32_t i = 0; i < count; i++)
		memcpy(hfi1_slot(&resized, i), hfi1_slot(ring, (first + i) % ring->slots),
		       ring->slot_size);
	hfi1_header(&resized)->head = count;
	resized.index = hfi1_is_cq(ring) ? count : 0;
	hfi1_ring_destroy(ring);
	*ring = resized;
	return 0;
}

void hfi1_ring_destroy(struct hfi1_ring *ring)
{
	if (ring->block)
		arena_free(&ring->owner->context->arena, ring->block);
}

bool hfi1_ring_put_cqe(struct hfi1_ring *ring, const struct ib_uverbs_wc *wc)
{
	if (hfi1_ring_count(ring) >= ring->slots - 1)
		return false;
	memcpy(hfi1_slot(ring, ring->index), wc, sizeof(*wc));
	hfi1_set_index(ring, ring->index + 1);
	return true;
}

/* A WQE whose num_sge is malformed has no room for a message. */
uint32_t hfi1_ring_take_wqe(struct hfi1_ring *ring, struct recv_wqe *wqe)
{
	const struct hfi1_recv_wqe *slot = hfi1_slot(ring, ring->index);
	uint32_t max_sge = (uint32_t)((ring->slot_size - sizeof(*slot)) / sizeof(*slot->sg_list));
	uint32_t count = hfi1_ring_count(ring), num_sge;

	if (!count || count == HFI1_NO_COUNT)
		return 0;
	num_sge = LOAD(slot->num_sge, RELAXED);
	if (num_sge > max_sge) {
		hfi1_report(ring, "num_sge", num_sge, max_sge);
		num_sge = 0;
	}
	wqe->wr_id = slot->wr_id;
	wqe->sg_list.count = num_sge;
	for (uint32_t i = 0; i < num_sge; i++)
		wqe->sg_list.sges[i] = (struct sge){ slot->sg_list[i].addr, slot->sg_list[i].length,
						     slot->sg_list[i].lkey };
	hfi1_set_index(ring, ring->index + 1);
	return count;
}

void hfi1_ring_discard_wqes(struct hfi1_ring *ring)
{
	hfi1_set_index(ring, LOAD(hfi1_header(ring)->head, ACQUIRE));
	ring->has_reported = false;
}

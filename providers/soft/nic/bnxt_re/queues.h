/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* The rings are the program's memory, which a command names. Only doorbells say how far each is filled. */
#ifndef SOFT_NIC_BNXT_RE_QUEUES_H
#define SOFT_NIC_BNXT_RE_QUEUES_H

#include "core/pinned.h"
#include "core/qp.h"
#include "nic/bnxt_re/formats.h"

struct bnxt_re_context {
	struct context context;
	struct arena_block *shared_page, *doorbell_page;
};

/* head and tail are places in the ring, which is never quite full. */
struct bnxt_re_wq {
	struct dma_ring ring;
	uint32_t head, tail;
	bool has_reported;
};

/* Each count is of the CQEs since the ring was new. */
struct bnxt_re_cq {
	struct cq cq;
	struct dma_ring ring;
	uint32_t produced, produced_at_solicited;
	uint32_t consumed, consumed_at_arming;
};

struct bnxt_re_qp {
	struct qp qp;
	struct bnxt_re_wq sq, rq;
	struct dma_ring psn_search;
	uint64_t qp_handle; /* by which a CQE names it to the provider */
	struct bnxt_re_wqe wqe; /* the last that was read from the SQ */
};

struct bnxt_re_srq {
	struct srq srq;
	struct bnxt_re_wq wq;
};

#define to_bnxt_re(object) ((struct bnxt_re_##object *)(object))

/* In a receive's wr_id, above the card's 20 bits. */
enum { BNXT_RE_MALFORMED = 1 << 20 };

/* A struct bnxt_re_db in the CPU's byte order. */
struct bnxt_re_doorbell {
	uint32_t type, xid, index;
	bool has_rung;
};

static inline struct bnxt_re_doorbell bnxt_re_peek_doorbell(const struct context *context)
{
	const struct bnxt_re_db *db = to_bnxt_re(context)->doorbell_page->start;
	uint32_t index = le32toh(db->index), type_xid = le32toh(db->type_xid);

	return (struct bnxt_re_doorbell){ type_xid >> BNXT_RE_DB_TYPE_SHIFT,
					  type_xid & BNXT_RE_DB_XID_MASK,
					  index & BNXT_RE_DB_INDEX_MASK, index || type_xid };
}

static inline uint32_t bnxt_re_xid(const struct object *queue)
{
	return queue->type == OBJECT_QP ? ((const struct qp *)queue)->qpn : queue->handle;
}

static inline uint32_t bnxt_re_wrap(const struct dma_ring *ring, uint32_t index)
{
	return index & (ring->count - 1);
}

static inline uint32_t bnxt_re_wq_used(const struct bnxt_re_wq *wq)
{
	return bnxt_re_wrap(&wq->ring, wq->tail - wq->head);
}

/* No command gives a ring's size: the driver derives it as the provider did. One entry is always free. */
static inline int bnxt_re_pin_ring(struct dma_ring *ring, uint64_t address, uint32_t entries,
				   uint32_t stride)
{
	uint32_t count = 2;

	while (count <= entries)
		count *= 2;
	return address ? dma_pin_ring(ring, address, count, stride, stride) : EFAULT;
}

#endif

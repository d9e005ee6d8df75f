/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* The rings that the siw provider maps. A ring has no shared index: each slot says whether it is in use. */
#ifndef SOFT_NIC_SIW_QUEUES_H
#define SOFT_NIC_SIW_QUEUES_H

#include "core/qp.h"
#include "nic/siw/abi.h"

/* head and tail run freely. The slots between them have been seen to be valid, and are not yet freed. */
struct siw_ring {
	struct arena_block *block;
	uint32_t count, stride; /* count is a power of two, or 0 */
	uint32_t head, tail;
};

struct siw_cq {
	struct cq cq;
	struct siw_ring ring;
	bool event_is_due;
};

struct siw_qp {
	struct qp qp;
	struct siw_ring sq, rq;
	uint32_t sq_limit; /* the SQ's first slot that the program may not use yet */
	bool is_flushed; /* Linux flushes the rings once, on an error, and never reads them again */
	bool has_reported; /* a malformed WQE, after which it takes no more */
};

struct siw_srq {
	struct srq srq;
	struct siw_ring ring;
};

#define to_siw(object) ((struct siw_##object *)(object))

static inline void *siw_slot(const struct siw_ring *ring, uint32_t index)
{
	return (uint8_t *)ring->block->start + (size_t)(index & (ring->count - 1)) * ring->stride;
}

/* The data path, as struct nic describes each. */
INTERNAL uint32_t siw_sq_tail(const struct qp *qp);
INTERNAL void siw_read_send_wqe(const struct qp *qp, uint32_t index, struct send_wqe *wqe);
INTERNAL void siw_retire_send_wqes(struct qp *qp, uint32_t index);
INTERNAL void siw_free_sq_slots(struct qp *qp);
INTERNAL bool siw_take_recv_wqe(struct qp *qp, struct recv_wqe *wqe);
INTERNAL uint32_t siw_take_srq_wqe(struct srq *srq, struct recv_wqe *wqe);
INTERNAL bool siw_post_cqe(struct cq *cq, const struct cqe *cqe);
INTERNAL uint32_t siw_unpolled_cqes(struct cq *cq);
INTERNAL bool siw_take_cq_event(struct cq *cq);

#endif

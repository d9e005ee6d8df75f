/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
#ifndef SOFT_NIC_EFA_SQ_H
#define SOFT_NIC_EFA_SQ_H

#include "nic/efa/queues.h"

/* A WQE's wr_id is its index, by which its CQE finds the req_id. */
INTERNAL uint32_t efa_sq_tail(const struct qp *qp);
INTERNAL void efa_read_send_wqe(const struct qp *qp, uint32_t index, struct send_wqe *wqe);
INTERNAL void efa_advance_send_wqe(struct qp *qp, uint32_t from, uint32_t to);

/* The phase bit that the WQE at that index must have. */
static inline uint8_t efa_sq_phase(const struct efa_qp *qp, uint32_t index)
{
	return qp->first_phase ^ !!(index & qp->sq.slots.count);
}

static inline bool efa_is_malformed(const struct efa_qp *qp, uint64_t index)
{
	return qp->has_malformed && qp->malformed_index == index;
}

#endif

/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* An irdma QP's WQEs. */
#ifndef SOFT_NIC_IRDMA_WQ_H
#define SOFT_NIC_IRDMA_WQ_H

#include "nic/irdma/queues.h"

/* A WQE in its ring. Its header is read once, as the program may change it. */
struct irdma_wqe {
	const uint8_t *start;
	uint64_t header;
	uint32_t quanta; /* by its header, which may be wrong */
	bool polarity;
};

static inline uint32_t irdma_room_in_chunk(uint32_t index)
{
	return IRDMA_CHUNK - index % IRDMA_CHUNK;
}

INTERNAL struct irdma_wqe irdma_wqe_at(const struct irdma_wq *wq, uint32_t index);

/* The functions of struct nic with these names. */
INTERNAL uint32_t irdma_sq_tail(const struct qp *qp);
INTERNAL void irdma_read_send_wqe(const struct qp *qp, uint32_t index, struct send_wqe *wqe);
INTERNAL bool irdma_take_recv_wqe(struct qp *qp, struct recv_wqe *wqe);

#endif

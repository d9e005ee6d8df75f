/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* An irdma CQ: the functions of struct nic with these names, and what MODIFY_QP needs. */
#ifndef SOFT_NIC_IRDMA_CQ_H
#define SOFT_NIC_IRDMA_CQ_H

#include "nic/irdma/queues.h"

INTERNAL int irdma_create_cq(struct cq *cq, uint32_t size, struct udata *udata);
INTERNAL int irdma_resize_cq(struct cq *cq, uint32_t size, struct udata *udata);
INTERNAL bool irdma_post_cqe(struct cq *cq, const struct cqe *cqe);
INTERNAL uint32_t irdma_unpolled_cqes(struct cq *cq);
INTERNAL bool irdma_take_cq_event(struct cq *cq);

/* Flushes one queue of a QP in error again, if WQEs have been posted there since its last flush. */
INTERNAL void irdma_reflush(struct qp *qp, bool is_send);

#endif

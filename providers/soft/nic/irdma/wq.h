/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* An irdma QP's WQEs: the functions of struct nic with these names. */
#ifndef SOFT_NIC_IRDMA_WQ_H
#define SOFT_NIC_IRDMA_WQ_H

#include "nic/irdma/queues.h"

INTERNAL uint32_t irdma_sq_tail(const struct qp *qp);
INTERNAL void irdma_read_send_wqe(const struct qp *qp, uint32_t index, struct send_wqe *wqe);
INTERNAL bool irdma_take_recv_wqe(struct qp *qp, struct recv_wqe *wqe);

#endif

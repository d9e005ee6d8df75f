/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* An rdmavt SQ. But for the first two, these are the functions of struct nic with these names. */
#ifndef SOFT_NIC_HFI1_SQ_H
#define SOFT_NIC_HFI1_SQ_H

#include "nic/hfi1/queues.h"

/* Returns an errno. */
INTERNAL int hfi1_create_sq(struct qp *qp);
INTERNAL void hfi1_destroy_sq(struct qp *qp);

INTERNAL int hfi1_post_send(struct qp *qp, const struct send_wqe *wqe);
INTERNAL uint32_t hfi1_sq_tail(const struct qp *qp);
INTERNAL void hfi1_read_send_wqe(const struct qp *qp, uint32_t index, struct send_wqe *wqe);

#endif

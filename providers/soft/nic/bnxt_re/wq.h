/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* A bnxt_re SQ, RQ or SRQ: the functions of struct nic with these names. An index is a place in the ring. */
#ifndef SOFT_NIC_BNXT_RE_WQ_H
#define SOFT_NIC_BNXT_RE_WQ_H

#include "nic/bnxt_re/queues.h"

INTERNAL uint32_t bnxt_re_sq_tail(const struct qp *qp);
INTERNAL void bnxt_re_read_send_wqe(const struct qp *qp, uint32_t index, struct send_wqe *wqe);
INTERNAL bool bnxt_re_take_recv_wqe(struct qp *qp, struct recv_wqe *wqe);
INTERNAL uint32_t bnxt_re_take_srq_wqe(struct srq *srq, struct recv_wqe *wqe);

#endif

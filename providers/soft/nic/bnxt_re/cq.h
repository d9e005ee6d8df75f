/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* A bnxt_re CQ: the functions of struct nic with these names. */
#ifndef SOFT_NIC_BNXT_RE_CQ_H
#define SOFT_NIC_BNXT_RE_CQ_H

#include "nic/bnxt_re/queues.h"

INTERNAL int bnxt_re_create_cq(struct cq *cq, uint32_t cqe, struct udata *udata);
INTERNAL int bnxt_re_resize_cq(struct cq *cq, uint32_t cqe, struct udata *udata);
INTERNAL bool bnxt_re_post_cqe(struct cq *cq, const struct cqe *cqe);
INTERNAL uint32_t bnxt_re_unpolled_cqes(struct cq *cq);
INTERNAL bool bnxt_re_take_cq_event(struct cq *cq);
INTERNAL void bnxt_re_enter_error(struct qp *qp);

#endif

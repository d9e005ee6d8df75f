/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
#ifndef SOFT_NIC_EFA_CQ_H
#define SOFT_NIC_EFA_CQ_H

#include "nic/efa/queues.h"

INTERNAL int efa_create_cq(struct cq *cq, uint32_t cqe, struct udata *udata);
INTERNAL void efa_destroy_cq(struct cq *cq);
INTERNAL bool efa_post_cqe(struct cq *cq, const struct cqe *cqe);
INTERNAL uint32_t efa_unpolled_cqes(struct cq *cq);
INTERNAL void efa_confirm_arming(struct cq *cq);
INTERNAL bool efa_take_cq_event(struct cq *cq);

#endif

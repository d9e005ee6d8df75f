/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* What the check of barriers needs of irdma: the functions of struct nic with these names. */
#ifndef SOFT_NIC_IRDMA_ORDERING_H
#define SOFT_NIC_IRDMA_ORDERING_H

#include "nic/irdma/queues.h"

INTERNAL void irdma_show_qp(const struct qp *qp, struct dma_view *view);
INTERNAL void irdma_show_cq(const struct cq *cq, struct dma_view *view);

#endif

/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* For the check of barriers: the functions of struct nic with these names. */
#ifndef SOFT_NIC_BNXT_RE_ORDERING_H
#define SOFT_NIC_BNXT_RE_ORDERING_H

#include "nic/bnxt_re/queues.h"

INTERNAL void bnxt_re_show_qp(const struct qp *qp, struct dma_view *view);
INTERNAL void bnxt_re_show_srq(const struct srq *srq, struct dma_view *view);
INTERNAL const char *bnxt_re_check_mmio(struct node *node, uintptr_t address, const void *data,
					size_t size);

#endif

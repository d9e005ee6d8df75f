/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* What an mlx4 card may read, and when, for the check of barriers: the functions of struct nic for that. */
#ifndef SOFT_NIC_MLX4_ORDERING_H
#define SOFT_NIC_MLX4_ORDERING_H

#include "nic/mlx4/queues.h"

INTERNAL void mlx4_show_qp(const struct qp *qp, struct dma_view *view);
INTERNAL void mlx4_show_srq(const struct srq *srq, struct dma_view *view);
INTERNAL void mlx4_show_cq(const struct cq *cq, struct dma_view *view);
INTERNAL const char *mlx4_check_mmio(struct node *node, uintptr_t address, const void *data,
				     size_t size);

#endif

/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* For the check of barriers: the functions of struct nic with these names. */
#ifndef SOFT_NIC_MLX5_ORDERING_H
#define SOFT_NIC_MLX5_ORDERING_H

#include "nic/mlx5/queues.h"

INTERNAL void mlx5_show_qp(const struct qp *qp, struct dma_view *view);
INTERNAL void mlx5_show_srq(const struct srq *srq, struct dma_view *view);
INTERNAL void mlx5_show_cq(const struct cq *cq, struct dma_view *view);
INTERNAL const char *mlx5_check_mmio(struct node *node, uintptr_t address, const void *data,
				     size_t size);

#endif

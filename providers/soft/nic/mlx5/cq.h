/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* An mlx5 CQ: the functions of struct nic with these names. */
#ifndef SOFT_NIC_MLX5_CQ_H
#define SOFT_NIC_MLX5_CQ_H

#include "nic/mlx5/queues.h"

INTERNAL int mlx5_create_cq(struct cq *cq, uint32_t cqe, struct udata *udata);
INTERNAL int mlx5_resize_cq(struct cq *cq, uint32_t cqe, struct udata *udata);
INTERNAL bool mlx5_post_cqe(struct cq *cq, const struct cqe *cqe);
INTERNAL uint32_t mlx5_unpolled_cqes(struct cq *cq);
INTERNAL bool mlx5_take_cq_event(struct cq *cq);

#endif

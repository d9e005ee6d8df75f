/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* An mlx4 CQ: the functions of struct nic with these names. */
#ifndef SOFT_NIC_MLX4_CQ_H
#define SOFT_NIC_MLX4_CQ_H

#include "nic/mlx4/queues.h"

INTERNAL int mlx4_create_cq(struct cq *cq, uint32_t cqe, struct udata *udata);
INTERNAL int mlx4_resize_cq(struct cq *cq, uint32_t cqe, struct udata *udata);
INTERNAL bool mlx4_post_cqe(struct cq *cq, const struct cqe *cqe);
INTERNAL uint32_t mlx4_unpolled_cqes(struct cq *cq);
INTERNAL bool mlx4_take_cq_event(struct cq *cq);

#endif

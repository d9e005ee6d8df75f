/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* An mlx4 SQ: the functions of struct nic with these names. An SQ index counts WQEs from 0. */
#ifndef SOFT_NIC_MLX4_SQ_H
#define SOFT_NIC_MLX4_SQ_H

#include "nic/mlx4/queues.h"

/* As mlx4_sq_tail(), but the next search does not start from the result. */
INTERNAL uint32_t mlx4_find_sq_tail(const struct qp *qp);

INTERNAL uint32_t mlx4_sq_tail(const struct qp *qp);
INTERNAL void mlx4_read_send_wqe(const struct qp *qp, uint32_t index, struct send_wqe *wqe);

#endif

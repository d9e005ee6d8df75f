/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* mlx4's RQs and SRQs. But for the first two, these are the functions of struct nic with these names. */
#ifndef SOFT_NIC_MLX4_RQ_H
#define SOFT_NIC_MLX4_RQ_H

#include "nic/mlx4/queues.h"

/* Returns an errno. */
INTERNAL int mlx4_pin_rq(struct object *queue, struct mlx4_rq *rq, uint64_t address, uint32_t count,
			 uint32_t stride, uint64_t record);

/* Returns how many WQEs are posted and not yet taken, or MLX4_NO_COUNT if the record is malformed. */
#define MLX4_NO_COUNT UINT32_MAX
INTERNAL uint32_t mlx4_rq_count(const struct mlx4_rq *rq);

INTERNAL bool mlx4_take_recv_wqe(struct qp *qp, struct recv_wqe *wqe);
INTERNAL int mlx4_create_srq(struct srq *srq, struct udata *udata);
INTERNAL uint32_t mlx4_take_srq_wqe(struct srq *srq, struct recv_wqe *wqe);

#endif

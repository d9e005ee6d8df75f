// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/* What Linux's mlx4_ib does for its provider, without raw packets or a clock. */
#include <rdma/mlx4-abi.h>

#include "memory/pages.h"
#include "nic/mlx4/cq.h"
#include "nic/mlx4/ordering.h"
#include "nic/mlx4/rq.h"
#include "nic/mlx4/sq.h"
#include "nic/nics.h"

enum { MLX4_BF_REG_SIZE = 2 * MLX4_BF_BUFFER };

/* The provider maps the first two pages of its descriptor, which an arena's first block is. */
static int mlx4_alloc_ucontext(struct context *context, struct udata *udata)
{
	struct mlx4_ib_alloc_ucontext_resp response = {
		.dev_caps = MLX4_USER_DEV_CAP_LARGE_CQE,
		.qp_tab_size = 1 << 23,
		.bf_reg_size = MLX4_BF_REG_SIZE,
		.bf_regs_per_page = (uint16_t)(page_size() / MLX4_BF_REG_SIZE),
		.cqe_size = MLX4_CQE_STRIDE,
	};
	struct mlx4_context *mlx4 = to_mlx4(context);

	if (!mlx4->registers)
		mlx4->registers = arena_alloc(&context->arena, 2 * (uint32_t)page_size());
	if (!mlx4->registers)
		return ENOMEM;
	allow_races(mlx4->registers->start, mlx4->registers->size);
	udata_write(udata, &response, sizeof(response));
	return 0;
}

static void mlx4_dealloc_ucontext(struct context *context)
{
	arena_free(&context->arena, to_mlx4(context)->registers);
}

/* The provider puts the PD's number in each address vector. */
static int mlx4_alloc_pd(const struct object *pd, struct udata *udata)
{
	struct mlx4_ib_alloc_pd_resp response = { .pdn = pd->handle };

	udata_write(udata, &response, sizeof(response));
	return 0;
}

/*
 * One buffer has both queues, and the RQ comes first if its stride is the longer. The command gives the
 * SQ's sizes, from which the provider works out what it grants. The driver rounds the RQ's up.
 */
static int mlx4_create_qp(struct qp *qp, struct udata *udata)
{
	struct mlx4_qp *mlx4 = to_mlx4(qp);
	struct mlx4_ib_create_qp command;
	struct qp_cap *cap = &qp->cap;
	uint32_t count, stride, rq_stride;
	uint64_t sq_address, rq_address;
	int error;

	udata_read(udata, &command, sizeof(command));
	if (command.inl_recv_sz)
		return refuse(qp_node(qp), EOPNOTSUPP, "QP: the model has no inline receives");
	if (command.log_sq_bb_count > MLX4_MAX_WQES_SHIFT ||
	    command.log_sq_stride < MLX4_MIN_SQ_SHIFT || command.log_sq_stride > MLX4_MAX_SQ_SHIFT)
		return refuse(qp_node(qp), EINVAL, "QP: an SQ may have %u WQEs, of %u to %u bytes",
			      1U << MLX4_MAX_WQES_SHIFT, 1U << MLX4_MIN_SQ_SHIFT,
			      1U << MLX4_MAX_SQ_SHIFT);
	if (qp_has_rq(qp)) {
		if (!cap->max_recv_wr || !cap->max_recv_sge)
			return refuse(qp_node(qp), EINVAL, "QP: an RQ needs a WQE of one SGE");
		cap->max_recv_wr = mlx4_round_up(cap->max_recv_wr);
		cap->max_recv_sge = mlx4_round_up(cap->max_recv_sge);
	}
	count = 1U << command.log_sq_bb_count;
	stride = 1U << command.log_sq_stride;
	rq_stride = cap->max_recv_sge * MLX4_DS;
	sq_address = rq_address = command.buf_addr;
	if (rq_stride > stride)
		sq_address += (uint64_t)cap->max_recv_wr * rq_stride;
	else
		rq_address += (uint64_t)count * stride;
	error = dma_pin_ring(&mlx4->sq, sq_address, count, stride, MLX4_CHUNK);
	if (!error && qp_has_rq(qp))
		error = mlx4_pin_rq(&qp->object, &mlx4->rq, rq_address, cap->max_recv_wr, rq_stride,
				    command.db_addr);
	return error ? error : pinned_set_rings(&qp->object, dma_pages(&mlx4->sq, &mlx4->rq.ring));
}

/* The provider starts both queues again from 0. */
static uint32_t mlx4_reset_qp(struct qp *qp)
{
	struct mlx4_qp *mlx4 = to_mlx4(qp);

	mlx4->sq_tail = mlx4->rq.taken = 0;
	mlx4->has_reported = mlx4->rq.has_reported = false;
	return 0;
}

const struct nic vshim_mlx4_nic = {
	.card = &vshim_mlx4_card,
	.rings_in_memory = true,
	.context_size = sizeof(struct mlx4_context),
	.cq_size = sizeof(struct mlx4_cq),
	.qp_size = sizeof(struct mlx4_qp),
	.srq_size = sizeof(struct mlx4_srq),
	.alloc_ucontext = mlx4_alloc_ucontext,
	.dealloc_ucontext = mlx4_dealloc_ucontext,
	.alloc_pd = mlx4_alloc_pd,
	.create_cq = mlx4_create_cq,
	.resize_cq = mlx4_resize_cq,
	.post_cqe = mlx4_post_cqe,
	.unpolled_cqes = mlx4_unpolled_cqes,
	.take_cq_event = mlx4_take_cq_event,
	.create_qp = mlx4_create_qp,
	.reset_qp = mlx4_reset_qp,
	.sq_tail = mlx4_sq_tail,
	.read_send_wqe = mlx4_read_send_wqe,
	.take_recv_wqe = mlx4_take_recv_wqe,
	.create_srq = mlx4_create_srq,
	.take_srq_wqe = mlx4_take_srq_wqe,
	.show_qp = mlx4_show_qp,
	.show_srq = mlx4_show_srq,
	.show_cq = mlx4_show_cq,
	.check_mmio = mlx4_check_mmio,
};

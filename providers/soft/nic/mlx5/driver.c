// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/* What Linux's mlx5_ib does for its provider, without DEVX. */
#include <rdma/mlx5-abi.h>
#include <time.h>

#include "memory/pages.h"
#include "nic/mlx5/cq.h"
#include "nic/mlx5/ordering.h"
#include "nic/mlx5/rq.h"
#include "nic/mlx5/sq.h"
#include "nic/nics.h"

enum {
	MLX5_BFREGS_IN_UAR = 4, /* of which the provider uses the first two */
	MLX5_MAX_BFREGS = 512,
	MLX5_DYNAMIC_BFREGS = 64, /* for thread domains */
	MLX5_QP_ALLOW_SCATTER_CQE = 1 << 8, /* which headers before Linux 4.20 lack */
	MLX5_CLOCK_INFO_PAGE = 7 << 8, /* an mmap() offset is a command, then 8 bits of index */
};

struct mlx5_context {
	struct context context;
	uint32_t
		shared_bfregs; /* which the provider locks; but for the first, which has no BlueFlame */
};

/* The page by which the provider turns a timestamp into the time of day. It is the last that can be mapped. */
static int mlx5_write_clock_info(struct context *context)
{
	struct mlx5_ib_clock_info info = { .cycles = (uint64_t)clock_now(),
					   .mult = 1,
					   .mask = INT64_MAX,
					   .overflow_period = INT64_MAX / 2 };
	uint64_t offset = (uint64_t)MLX5_CLOCK_INFO_PAGE * page_size();
	int error = arena_reserve(&context->arena, offset + page_size());
	struct timespec now;

	clock_gettime(CLOCK_REALTIME, &now);
	info.nsec = (uint64_t)now.tv_sec * 1000 * NS_PER_MS + (uint64_t)now.tv_nsec;
	return error ? error : arena_write(&context->arena, offset, &info, sizeof(info));
}

/* The UARs are pages that nothing reads: the model learns of a post from the doorbell record. */
static int mlx5_alloc_ucontext(struct context *context, struct udata *udata)
{
	struct mlx5_ib_alloc_ucontext_req_v2 request;
	struct mlx5_ib_alloc_ucontext_resp response = {
		.qp_tab_size = 1 << 18,
		.bf_reg_size = MLX5_BFREG_SIZE,
		.cache_line_size = 64,
		.max_sq_desc_sz = MLX5_MAX_SEND_WQE - MLX5_WQEBB, /* as ds has only 6 bits */
		.max_rq_desc_sz = MLX5_MAX_RECV_WQE,
		.max_send_wqebb = MLX5_MAX_WQES,
		.max_recv_wr = MLX5_MAX_WQES,
		.max_srq_recv_wr = context->node->nic->card->max_srq_wr + 1,
		.num_ports = 1,
		.response_length = (uint32_t)min(udata->out_size, sizeof(response)),
		.cqe_version = 1,
		.cmds_supp_uhw = MLX5_USER_CMDS_SUPP_UHW_CREATE_AH,
		.clock_info_versions = 1 << MLX5_IB_CLOCK_INFO_V1,
		.num_dyn_bfregs = MLX5_DYNAMIC_BFREGS,
	};

	udata_read(udata, &request, sizeof(request));

	/* The provider then asks again without DEVX. */
	if (request.flags || !request.max_cqe_version)
		return EOPNOTSUPP;
	if (request.total_num_bfregs > MLX5_MAX_BFREGS ||
	    request.num_low_latency_bfregs >= request.total_num_bfregs)
		return EINVAL;
	response.tot_bfregs = request.total_num_bfregs;
	to_mlx5(context)->shared_bfregs = response.tot_bfregs - request.num_low_latency_bfregs;
	udata_write(udata, &response, sizeof(response));
	return mlx5_write_clock_info(context);
}

/* The core finds a peer by its GID, so the address of its MAC stays zeros. */
static int mlx5_create_ah(const struct ah *ah, struct udata *udata)
{
	struct mlx5_ib_create_ah_resp response = { .response_length = sizeof(response) };

	(void)ah;
	udata_write(udata, &response, sizeof(response));
	return 0;
}

/* A register for each engine, while they last, so that threads share none of the provider's locks. */
static uint32_t mlx5_choose_bfreg(const struct qp *qp)
{
	const struct context *context = qp->object.context;
	uint32_t shared = to_mlx5(context)->shared_bfregs;
	uint32_t number = shared > 1 ? 1 + qp->engine->endpoint.index % (shared - 1) : 0;

	return number / 2 * MLX5_BFREGS_IN_UAR + number % 2;
}

static enum ib_qp_type mlx5_qp_type(const struct udata *udata)
{
	struct mlx5_ib_create_qp command;

	udata_read(udata, &command, sizeof(command));
	switch (command.flags & (MLX5_QP_FLAG_TYPE_DCT | MLX5_QP_FLAG_TYPE_DCI)) {
	case MLX5_QP_FLAG_TYPE_DCT:
		return IB_QPT_DCT;
	case MLX5_QP_FLAG_TYPE_DCI:
		return IB_QPT_DCI;
	default:
		return 0;
	}
}

/* One buffer has the RQ, and then the SQ. To scatter data into the CQE is the card's choice. */
static int mlx5_create_qp(struct qp *qp, struct udata *udata)
{
	const uint32_t known = MLX5_QP_FLAG_SIGNATURE | MLX5_QP_FLAG_SCATTER_CQE |
			       MLX5_QP_FLAG_BFREG_INDEX | MLX5_QP_ALLOW_SCATTER_CQE |
			       MLX5_QP_FLAG_TYPE_DCT | MLX5_QP_FLAG_TYPE_DCI;
	struct mlx5_ib_create_qp_resp response = { .bfreg_index = mlx5_choose_bfreg(qp) };
	struct mlx5_qp *mlx5 = to_mlx5(qp);
	struct mlx5_ib_create_qp command;
	uint32_t stride;
	int error;

	udata_read(udata, &command, sizeof(command));
	if (command.flags & ~known)
		return refuse(qp_node(qp), EOPNOTSUPP, "QP: the model lacks mlx5's flags %#x",
			      command.flags & ~known);
	mlx5->uidx = command.uidx;

	/* A DC target has no queue of its own. */
	if (qp->type == IB_QPT_DCT) {
		qp->dc_key = command.access_key;
		return qp->srq ? 0 : refuse(qp_node(qp), EINVAL, "QP: a DC target needs an SRQ");
	}
	stride = 1U << command.rq_wqe_shift % 32;
	if (max(command.sq_wqe_count, command.rq_wqe_count) > MLX5_MAX_WQES ||
	    (command.rq_wqe_count && (stride < MLX5_DS || stride > MLX5_MAX_RECV_WQE)))
		return EINVAL;
	error = dma_pin_ring(&mlx5->rq, command.buf_addr, command.rq_wqe_count, stride, MLX5_WQEBB);
	if (!error)
		error = dma_pin_ring(&mlx5->sq,
				     command.buf_addr + (uint64_t)command.rq_wqe_count * stride,
				     command.sq_wqe_count, MLX5_WQEBB, MLX5_WQEBB);
	if (!error)
		error = pinned_set_rings(&qp->object, dma_pages(&mlx5->rq, &mlx5->sq));
	if (!error)
		error = mlx5_pin_record(&qp->object, &mlx5->record, command.db_addr);
	if (error)
		return error;
	mlx5->has_signatures = command.flags & MLX5_QP_FLAG_SIGNATURE;
	if (mlx5->rq.count) {
		qp->cap.max_recv_wr = mlx5->rq.count;
		qp->cap.max_recv_sge = stride / MLX5_DS - mlx5->has_signatures;
	}
	udata_write(udata, &response, sizeof(response));
	return 0;
}

/* A DC target gets its number at RTR. */
static int mlx5_modify_qp(struct qp *qp, const struct qp_attr *attr, uint32_t mask,
			  struct udata *udata)
{
	struct mlx5_ib_modify_qp_resp response = {
		.response_length = (uint32_t)min(udata->out_size, sizeof(response)), .dctn = qp->qpn
	};

	if (qp->type == IB_QPT_DCT && mask & IB_QP_STATE && attr->qp_state == IB_QPS_RTR)
		udata_write(udata, &response, sizeof(response));
	return 0;
}

/* The provider starts both queues again from 0. */
static uint32_t mlx5_reset_qp(struct qp *qp)
{
	to_mlx5(qp)->rq_head = 0;
	to_mlx5(qp)->has_reported = false;
	return 0;
}

const struct nic vshim_mlx5_nic = {
	.card = &vshim_mlx5_card,
	.rings_in_memory = true,
	.context_size = sizeof(struct mlx5_context),
	.cq_size = sizeof(struct mlx5_cq),
	.qp_size = sizeof(struct mlx5_qp),
	.srq_size = sizeof(struct mlx5_srq),
	.alloc_ucontext = mlx5_alloc_ucontext,
	.create_ah = mlx5_create_ah,
	.create_cq = mlx5_create_cq,
	.resize_cq = mlx5_resize_cq,
	.post_cqe = mlx5_post_cqe,
	.unpolled_cqes = mlx5_unpolled_cqes,
	.take_cq_event = mlx5_take_cq_event,
	.qp_type = mlx5_qp_type,
	.create_qp = mlx5_create_qp,
	.modify_qp = mlx5_modify_qp,
	.reset_qp = mlx5_reset_qp,
	.sq_tail = mlx5_sq_tail,
	.read_send_wqe = mlx5_read_send_wqe,
	.take_recv_wqe = mlx5_take_recv_wqe,
	.create_srq = mlx5_create_srq,
	.take_srq_wqe = mlx5_take_srq_wqe,
	.show_qp = mlx5_show_qp,
	.show_srq = mlx5_show_srq,
	.show_cq = mlx5_show_cq,
	.check_mmio = mlx5_check_mmio,
};

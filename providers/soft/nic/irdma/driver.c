// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/* What Linux's irdma does for its provider, with push mode off as it is by default. */
#include "nic/irdma/cq.h"
#include "nic/irdma/ordering.h"
#include "nic/irdma/region.h"
#include "nic/irdma/wq.h"
#include "nic/nics.h"

static int irdma_alloc_ucontext(struct context *context, struct udata *udata)
{
	struct irdma_context *irdma = to_irdma(context);
	struct irdma_context_command command;
	struct irdma_context_response response = {
		.kernel_ver = IRDMA_ABI,
		.feature_flags = IRDMA_FEATURE_RTS_AE | IRDMA_FEATURE_CQ_RESIZE,
		.max_hw_wq_frags = IRDMA_MAX_FRAGMENTS,
		.max_hw_read_sges = IRDMA_MAX_FRAGMENTS,
		.max_hw_inline = IRDMA_MAX_INLINE,
		.max_hw_rq_quanta = IRDMA_MAX_QUANTA,
		.max_hw_wq_quanta = IRDMA_MAX_QUANTA,
		.min_hw_cq_size = 1,
		.max_hw_cq_size = IRDMA_MAX_CQ_SIZE,
		.max_hw_sq_chunk = IRDMA_CHUNK,
		.hw_rev = IRDMA_GENERATION,
		.comp_mask = IRDMA_RAW_SIZES | IRDMA_HAS_MIN_WQ_SIZE,
		.min_hw_wq_size = IRDMA_MIN_WQES,
	};

	udata_read(udata, &command, sizeof(command));
	if (command.userspace_ver < IRDMA_OLDEST_ABI || command.userspace_ver > IRDMA_ABI)
		return refuse(context->node, EINVAL, "the card has no version %u of irdma's ABI",
			      command.userspace_ver);
	if (!irdma->doorbells)
		irdma->doorbells = arena_alloc(&context->arena, IRDMA_PAGE);
	if (!irdma->doorbells)
		return ENOMEM;
	allow_races(irdma->doorbells->start, IRDMA_PAGE);
	irdma->has_raw_sizes = command.comp_mask & IRDMA_RAW_SIZES;
	response.db_mmap_key = irdma->doorbells->offset;
	udata_write(udata, &response, sizeof(response));
	return 0;
}

static void irdma_dealloc_ucontext(struct context *context)
{
	arena_free(&context->arena, to_irdma(context)->doorbells);
}

static int irdma_respond_with_id(const struct object *object, const struct udata *udata)
{
	struct irdma_id_response response = { .id = object->handle };

	udata_write(udata, &response, sizeof(response));
	return 0;
}

static int irdma_alloc_pd(const struct object *pd, struct udata *udata)
{
	return irdma_respond_with_id(pd, udata);
}

static int irdma_create_ah(const struct ah *ah, struct udata *udata)
{
	return irdma_respond_with_id(&ah->object, udata);
}

/* How a work queue is laid out. The provider has worked out the same before it announced the memory. */
struct irdma_layout {
	uint32_t wqe_quanta; /* for the longest WQE, rounded up to a power of two */
	uint32_t quanta;
};

/* Before release 48 the provider passes the size of its ring, in such WQEs, in place of the program's. */
static struct irdma_layout irdma_lay_out(const struct context *context, uint32_t *max_wr,
					 uint32_t fragments, uint32_t inline_data,
					 uint32_t reserved)
{
	uint32_t wrs = min(*max_wr, IRDMA_MAX_QUANTA + 1U);
	struct irdma_layout layout = { .wqe_quanta = 1 };

	while (fragments >= 2 * layout.wqe_quanta ||
	       inline_data >
		       IRDMA_INLINE_IN_FIRST + (layout.wqe_quanta - 1) * IRDMA_INLINE_IN_OTHERS)
		layout.wqe_quanta *= 2;
	if (!to_irdma(context)->has_raw_sizes) {
		layout.quanta = wrs * layout.wqe_quanta;
		return layout;
	}
	layout.quanta = IRDMA_MIN_WQES * layout.wqe_quanta;
	while (layout.quanta < wrs * layout.wqe_quanta + reserved)
		layout.quanta *= 2;
	*max_wr = (layout.quanta - reserved) / layout.wqe_quanta;
	return layout;
}

static bool irdma_layout_fits(struct irdma_layout layout, uint32_t reserved, uint32_t pages)
{
	return layout.quanta > reserved && layout.quanta <= IRDMA_MAX_QUANTA &&
	       !(layout.quanta & (layout.quanta - 1)) &&
	       (layout.quanta * sizeof(struct irdma_quantum) + IRDMA_PAGE - 1) / IRDMA_PAGE ==
		       pages;
}

/* An SQ has room for one more fragment than was asked, whose place immediate data may take. */
static int irdma_create_qp(struct qp *qp, struct udata *udata)
{
	const uint32_t quantum = sizeof(struct irdma_quantum);
	struct irdma_qp *irdma = to_irdma(qp);
	struct qp_cap *cap = &qp->cap;
	struct irdma_layout sq =
		irdma_lay_out(qp->object.context, &cap->max_send_wr, cap->max_send_sge + 1,
			      cap->max_inline_data, IRDMA_SQ_RESERVED);
	struct irdma_layout rq = irdma_lay_out(qp->object.context, &cap->max_recv_wr,
					       cap->max_recv_sge, 0, IRDMA_RQ_RESERVED);
	struct irdma_qp_response response = {
		.qp_id = qp->qpn,
		.actual_sq_size = sq.quanta / sq.wqe_quanta,
		.actual_rq_size = rq.quanta / rq.wqe_quanta,
		.qp_caps = IRDMA_CAP_ROCE | IRDMA_CAP_PUSH_MODE | IRDMA_CAP_SEND_WITH_IMM |
			   (qp->type == IB_QPT_RC ? IRDMA_CAP_WRITE_WITH_IMM : 0),
	};
	struct irdma_qp_command command;
	struct irdma_region region;

	udata_read(udata, &command, sizeof(command));
	if (!irdma_take_region(&qp->object, IRDMA_REG_QP, command.user_wqe_bufs, &region))
		return ENODATA;
	if (!irdma_layout_fits(sq, IRDMA_SQ_RESERVED, region.command.sq_pages) ||
	    !irdma_layout_fits(rq, IRDMA_RQ_RESERVED, region.command.rq_pages))
		return refuse(qp_node(qp), EINVAL,
			      "QP: a queue is too long, or disagrees with sq_pages or rq_pages");
	irdma->sq.ring = (struct dma_ring){ region.start, sq.quanta, quantum };
	irdma->rq.ring =
		(struct dma_ring){ region.start + (size_t)region.command.sq_pages * IRDMA_PAGE,
				   response.actual_rq_size, rq.wqe_quanta * quantum };
	irdma->completion_context = command.user_compl_ctx;
	udata_write(udata, &response, sizeof(response));
	return 0;
}

/* The provider never empties its rings, so to Linux RESET is another name for the error state. */
static int irdma_modify_qp(struct qp *qp, const struct qp_attr *attr, uint32_t mask,
			   struct udata *udata)
{
	enum ib_qp_state from = qp->attr.qp_state, to = mask & IB_QP_STATE ? attr->qp_state : from;
	const struct irdma_modify_response no_push_page = { 0 };
	struct irdma_modify_command command;

	if (from == IB_QPS_RESET && to == IB_QPS_INIT && to_irdma(qp)->has_started)
		return refuse(qp_node(qp), EINVAL,
			      "QP %#x: the card can't use it again after RESET", qp->qpn);
	to_irdma(qp)->has_started |= to != IB_QPS_RESET;
	udata_read(udata, &command, sizeof(command));
	if (from == IB_QPS_ERR && command.sq_flush)
		irdma_reflush(qp, true);
	if (from == IB_QPS_ERR && command.rq_flush)
		irdma_reflush(qp, false);
	udata_write(udata, &no_push_page, sizeof(no_push_page));
	return 0;
}

/* The core resets a QP as it first leaves RESET too, and what was posted by then waits for RTS. */
static uint32_t irdma_reset_qp(struct qp *qp)
{
	return qp->requester.head;
}

const struct nic vshim_irdma_nic = {
	.card = &vshim_irdma_card,
	.rings_in_memory = true,
	.checks_queue_depths = true,
	.context_size = sizeof(struct irdma_context),
	.cq_size = sizeof(struct irdma_cq),
	.qp_size = sizeof(struct irdma_qp),
	.alloc_ucontext = irdma_alloc_ucontext,
	.dealloc_ucontext = irdma_dealloc_ucontext,
	.alloc_pd = irdma_alloc_pd,
	.reg_mr = irdma_reg_mr,
	.dereg_mr = irdma_dereg_mr,
	.registers_queue = irdma_registers_queue,
	.create_ah = irdma_create_ah,
	.create_cq = irdma_create_cq,
	.resize_cq = irdma_resize_cq,
	.post_cqe = irdma_post_cqe,
	.unpolled_cqes = irdma_unpolled_cqes,
	.take_cq_event = irdma_take_cq_event,
	.create_qp = irdma_create_qp,
	.modify_qp = irdma_modify_qp,
	.reset_qp = irdma_reset_qp,
	.sq_tail = irdma_sq_tail,
	.read_send_wqe = irdma_read_send_wqe,
	.take_recv_wqe = irdma_take_recv_wqe,
	.loaded_with_owner = sizeof(__le64) - 1,
	.show_qp = irdma_show_qp,
	.show_cq = irdma_show_cq,
};

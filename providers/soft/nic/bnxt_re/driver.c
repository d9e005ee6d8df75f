// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/* What Linux's bnxt_re does for its provider. It offers no page that needs an ioctl: pacing, push or toggle. */
#include <rdma/bnxt_re-abi.h>

#include "memory/pages.h"
#include "nic/bnxt_re/cq.h"
#include "nic/bnxt_re/doorbell.h"
#include "nic/bnxt_re/ordering.h"
#include "nic/bnxt_re/wq.h"
#include "nic/nics.h"

enum { BNXT_RE_HAS_CHIP_ID = 1, BNXT_RE_HAS_WQE_MODE = 2 };

/* struct bnxt_re_uctx_resp, which ends before comp_mask in headers before Linux 5.1. */
struct bnxt_re_context_response {
	__u32 dev_id, max_qp, pg_size, cqe_sz, max_cqd, reserved;
	__aligned_u64 comp_mask;
	__u32 chip_id0, chip_id1, wqe_mode, padding;
};

/* The provider maps the shared page from offset 0, so that is the arena's first block. */
static int bnxt_re_alloc_ucontext(struct context *context, struct udata *udata)
{
	const struct card *card = &vshim_bnxt_re_card;
	struct bnxt_re_context *bnxt_re = to_bnxt_re(context);
	struct bnxt_re_context_response response = {
		.dev_id = context->device,
		.max_qp = card->max_qp,
		.pg_size = (uint32_t)page_size(),
		.cqe_sz = sizeof(struct bnxt_re_cqe),
		.max_cqd = card->max_cqe,
		.comp_mask = BNXT_RE_HAS_CHIP_ID | BNXT_RE_HAS_WQE_MODE,
		.chip_id0 = card->pci_device,
	};

	if (!bnxt_re->shared_page)
		bnxt_re->shared_page = arena_alloc(&context->arena, response.pg_size);
	if (bnxt_re->shared_page && !bnxt_re->doorbell_page)
		bnxt_re->doorbell_page = arena_alloc(&context->arena, response.pg_size);
	if (!bnxt_re->doorbell_page)
		return ENOMEM;
	udata_write(udata, &response, sizeof(response));
	return 0;
}

static void bnxt_re_dealloc_ucontext(struct context *context)
{
	arena_free(&context->arena, to_bnxt_re(context)->shared_page);
	arena_free(&context->arena, to_bnxt_re(context)->doorbell_page);
}

static int bnxt_re_alloc_pd(const struct object *pd, struct udata *udata)
{
	const struct context *context = pd->context;
	struct bnxt_re_pd_resp response = { .pdid = pd->handle,
					    .dbr = to_bnxt_re(context)->doorbell_page->offset };

	udata_write(udata, &response, sizeof(response));
	return 0;
}

/* The response has no room for the AH's number, so the provider reads that from the shared page. */
static int bnxt_re_create_ah(const struct ah *ah, struct udata *udata)
{
	const struct context *context = ah->object.context;

	(void)udata;
	memcpy((uint8_t *)to_bnxt_re(context)->shared_page->start + BNXT_RE_AVID_OFFT,
	       &ah->object.handle, sizeof(ah->object.handle));
	return 0;
}

static int bnxt_re_create_qp(struct qp *qp, struct udata *udata)
{
	const uint32_t stride = sizeof(struct bnxt_re_wqe);
	struct bnxt_re_qp_resp response = { .qpid = qp->qpn };
	struct bnxt_re_qp *bnxt_re = to_bnxt_re(qp);
	const struct dma_ring *sq = &bnxt_re->sq.ring;
	struct bnxt_re_qp_req command;
	int error;

	udata_read(udata, &command, sizeof(command));
	error = bnxt_re_pin_ring(&bnxt_re->sq.ring, command.qpsva,
				 qp->cap.max_send_wr + BNXT_RE_RESERVED_WQES, stride);
	if (!error && qp->type == IB_QPT_RC)
		error = bnxt_re_pin_ring(&bnxt_re->psn_search,
					 command.qpsva + (uint64_t)sq->count * stride,
					 sq->count - 1, sizeof(struct bnxt_re_psn_search));
	if (!error && !qp->srq)
		error = bnxt_re_pin_ring(&bnxt_re->rq.ring, command.qprva, qp->cap.max_recv_wr,
					 stride);
	if (!error)
		error = pinned_set_rings(&qp->object, dma_pages(sq, &bnxt_re->psn_search) +
							      dma_pages(&bnxt_re->rq.ring, NULL));
	if (error)
		return error;
	bnxt_re->qp_handle = command.qp_handle;
	if (qp->cap.max_inline_data)
		qp->cap.max_inline_data = sizeof(bnxt_re->wqe.data);
	udata_write(udata, &response, sizeof(response));
	return 0;
}

/* The provider starts both queues again from 0. */
static uint32_t bnxt_re_reset_qp(struct qp *qp)
{
	struct bnxt_re_qp *bnxt_re = to_bnxt_re(qp);

	bnxt_re->sq = (struct bnxt_re_wq){ .ring = bnxt_re->sq.ring };
	bnxt_re->rq = (struct bnxt_re_wq){ .ring = bnxt_re->rq.ring };
	return 0;
}

static int bnxt_re_create_srq(struct srq *srq, struct udata *udata)
{
	struct bnxt_re_srq_resp response = { .srqid = srq->object.handle };
	struct bnxt_re_srq_req command;
	int error;

	udata_read(udata, &command, sizeof(command));
	error = bnxt_re_pin_ring(&to_bnxt_re(srq)->wq.ring, command.srqva, srq->max_wr,
				 sizeof(struct bnxt_re_wqe));
	if (!error)
		error = pinned_set_rings(&srq->object, dma_pages(&to_bnxt_re(srq)->wq.ring, NULL));
	if (!error)
		udata_write(udata, &response, sizeof(response));
	return error;
}

const struct nic vshim_bnxt_re_nic = {
	.card = &vshim_bnxt_re_card,
	.rings_in_memory = true,
	.read_doorbell = bnxt_re_read_doorbell,
	.context_size = sizeof(struct bnxt_re_context),
	.cq_size = sizeof(struct bnxt_re_cq),
	.qp_size = sizeof(struct bnxt_re_qp),
	.srq_size = sizeof(struct bnxt_re_srq),
	.alloc_ucontext = bnxt_re_alloc_ucontext,
	.dealloc_ucontext = bnxt_re_dealloc_ucontext,
	.alloc_pd = bnxt_re_alloc_pd,
	.create_ah = bnxt_re_create_ah,
	.create_cq = bnxt_re_create_cq,
	.resize_cq = bnxt_re_resize_cq,
	.post_cqe = bnxt_re_post_cqe,
	.unpolled_cqes = bnxt_re_unpolled_cqes,
	.take_cq_event = bnxt_re_take_cq_event,
	.create_qp = bnxt_re_create_qp,
	.enter_error = bnxt_re_enter_error,
	.reset_qp = bnxt_re_reset_qp,
	.sq_tail = bnxt_re_sq_tail,
	.read_send_wqe = bnxt_re_read_send_wqe,
	.take_recv_wqe = bnxt_re_take_recv_wqe,
	.create_srq = bnxt_re_create_srq,
	.take_srq_wqe = bnxt_re_take_srq_wqe,
	.show_qp = bnxt_re_show_qp,
	.show_srq = bnxt_re_show_srq,
	.check_mmio = bnxt_re_check_mmio,
};

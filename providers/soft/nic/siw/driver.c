// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/* What Linux's siw does for its provider. The doorbell is a POST_SEND command with no WRs. */
#include "nic/nics.h"
#include "nic/siw/queues.h"

/* One for the SQ's limit, and one that keeps the limit from being the slot before a new WQE. */
enum { SIW_SPARE_SLOTS = 2 };

struct siw_context {
	struct context context;
	struct arena_block
		*unmappable; /* the block at SIW_NO_MAPPING, which is kept from every ring */
};

static int siw_alloc_ucontext(struct context *context, struct udata *udata)
{
	struct siw_context_response response = { .dev_id =
							 context->node->nic->card->vendor_part_id };

	udata_write(udata, &response, sizeof(response));
	return 0;
}

static void siw_dealloc_ucontext(struct context *context)
{
	arena_free(&context->arena, to_siw(context)->unmappable);
}

static int siw_reg_mr(const struct mr *mr, struct udata *udata)
{
	struct siw_mr_response response = { .stag = mr->key };

	udata_write(udata, &response, sizeof(response));
	return 0;
}

static struct arena_block *siw_alloc_block(struct context *context, uint32_t size)
{
	struct arena_block *block = arena_alloc(&context->arena, size);

	if (!block || block->offset != SIW_NO_MAPPING)
		return block;
	to_siw(context)->unmappable = block;
	return arena_alloc(&context->arena, size);
}

/* No entries make no ring. */
static int siw_create_ring(struct siw_ring *ring, const struct object *owner, uint32_t entries,
			   uint32_t stride, uint32_t trailer)
{
	if (!entries)
		return 0;
	for (ring->count = 1; ring->count < entries;)
		ring->count *= 2;
	ring->stride = stride;
	ring->block = siw_alloc_block(owner->context, ring->count * stride + trailer);
	if (!ring->block)
		return ENOMEM;
	allow_races(ring->block->start, ring->block->size);
	return 0;
}

static uint64_t siw_offset(const struct siw_ring *ring)
{
	return ring->block ? ring->block->offset : 0;
}

static void siw_destroy_ring(const struct siw_ring *ring, const struct object *owner)
{
	arena_free(&owner->context->arena, ring->block);
}

static int siw_create_cq(struct cq *cq, uint32_t cqe, struct udata *udata)
{
	struct siw_ring *ring = &to_siw(cq)->ring;
	int error = siw_create_ring(ring, &cq->object, cqe, sizeof(struct siw_cqe),
				    sizeof(struct siw_cq_control));
	struct siw_cq_response response = { cq->object.handle, ring->count, siw_offset(ring) };

	cq->cqe = ring->count;
	udata_write(udata, &response, sizeof(response));
	return error;
}

static void siw_destroy_cq(struct cq *cq)
{
	siw_destroy_ring(&to_siw(cq)->ring, &cq->object);
}

/* As in Linux, qp->cap stays as it was asked for, though the rings and their slots may hold more. */
static int siw_create_qp(struct qp *qp, struct udata *udata)
{
	struct siw_ring *sq = &to_siw(qp)->sq, *rq = &to_siw(qp)->rq;
	struct siw_qp_response response;
	int error;

	if (!qp->cap.max_send_wr)
		return refuse(qp_node(qp), EINVAL, "QP: max_send_wr can't be 0 on siw");
	error = siw_create_ring(sq, &qp->object, qp->cap.max_send_wr + SIW_SPARE_SLOTS,
				sizeof(struct siw_sqe), 0);
	if (!error)
		error = siw_create_ring(rq, &qp->object, qp->cap.max_recv_wr,
					sizeof(struct siw_rqe), 0);
	if (error)
		return error;
	siw_free_sq_slots(qp);
	response = (struct siw_qp_response){ .qp_id = qp->qpn,
					     .num_sqe = sq->count,
					     .num_rqe = rq->count,
					     .sq_offset = siw_offset(sq),
					     .rq_offset = siw_offset(rq) };
	udata_write(udata, &response, sizeof(response));
	return 0;
}

static void siw_enter_error(struct qp *qp)
{
	to_siw(qp)->is_flushed = true;
}

static void siw_destroy_qp(struct qp *qp)
{
	siw_destroy_ring(&to_siw(qp)->sq, &qp->object);
	siw_destroy_ring(&to_siw(qp)->rq, &qp->object);
}

static int siw_create_srq(struct srq *srq, struct udata *udata)
{
	struct siw_ring *ring = &to_siw(srq)->ring;
	int error = siw_create_ring(ring, &srq->object, srq->max_wr, sizeof(struct siw_rqe), 0);
	struct siw_srq_response response = { .num_rqe = ring->count, .offset = siw_offset(ring) };

	srq->max_wr = ring->count;
	udata_write(udata, &response, sizeof(response));
	return error;
}

static void siw_destroy_srq(struct srq *srq)
{
	siw_destroy_ring(&to_siw(srq)->ring, &srq->object);
}

/* It has no reset_qp, as nothing empties an iWARP QP's queues but a flush. */
const struct nic vshim_siw_nic = {
	.card = &vshim_siw_card,
	.context_size = sizeof(struct siw_context),
	.cq_size = sizeof(struct siw_cq),
	.qp_size = sizeof(struct siw_qp),
	.srq_size = sizeof(struct siw_srq),
	.alloc_ucontext = siw_alloc_ucontext,
	.dealloc_ucontext = siw_dealloc_ucontext,
	.reg_mr = siw_reg_mr,
	.create_cq = siw_create_cq,
	.destroy_cq = siw_destroy_cq,
	.post_cqe = siw_post_cqe,
	.unpolled_cqes = siw_unpolled_cqes,
	.keeps_stale_cqes = true,
	.take_cq_event = siw_take_cq_event,
	.create_qp = siw_create_qp,
	.destroy_qp = siw_destroy_qp,
	.enter_error = siw_enter_error,
	.sq_tail = siw_sq_tail,
	.read_send_wqe = siw_read_send_wqe,
	.retire_send_wqes = siw_retire_send_wqes,
	.free_sq_slots = siw_free_sq_slots,
	.take_recv_wqe = siw_take_recv_wqe,
	.create_srq = siw_create_srq,
	.destroy_srq = siw_destroy_srq,
	.take_srq_wqe = siw_take_srq_wqe,
};

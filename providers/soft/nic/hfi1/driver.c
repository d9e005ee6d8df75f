// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/*
 * What Linux's rdmavt does for the providers of hfi1 and qib, which differ only in their names. The driver's
 * part of a response is the offset at which to map the queue.
 */
#include "nic/hfi1/sq.h"
#include "nic/nics.h"

static int hfi1_offer_ring(const struct hfi1_ring *ring, int error, struct udata *udata)
{
	if (!error)
		udata_write(udata, &ring->block->offset, sizeof(ring->block->offset));
	return error;
}

static int hfi1_create_cq(struct cq *cq, uint32_t cqe, struct udata *udata)
{
	struct hfi1_ring *ring = &to_hfi1(cq)->ring;

	cq->cqe = cqe;
	return hfi1_offer_ring(
		ring, hfi1_ring_create(ring, &cq->object, cqe, sizeof(struct ib_uverbs_wc)), udata);
}

static int hfi1_resize_cq(struct cq *cq, uint32_t cqe, struct udata *udata)
{
	struct hfi1_ring *ring = &to_hfi1(cq)->ring;
	int error = hfi1_ring_resize(ring, cqe);

	cq->cqe = ring->slots - 1;
	return hfi1_offer_ring(ring, error, udata);
}

static void hfi1_destroy_cq(struct cq *cq)
{
	hfi1_ring_destroy(&to_hfi1(cq)->ring);
}

static bool hfi1_post_cqe(struct cq *cq, const struct cqe *cqe)
{
	struct ib_uverbs_wc wc = { .wr_id = cqe->wr_id,
				   .status = cqe->status,
				   .opcode = cqe->opcode,
				   .byte_len = cqe->byte_len,
				   .ex.imm_data = htobe32(cqe->imm),
				   .qp_num = cqe->qp_num,
				   .src_qp = cqe->src_qp,
				   .wc_flags = cqe->flags,
				   .slid = cqe->slid,
				   .sl = cqe->sl,
				   .port_num = PORT_NUM };

	return hfi1_ring_put_cqe(&to_hfi1(cq)->ring, &wc);
}

static uint32_t hfi1_unpolled_cqes(struct cq *cq)
{
	struct hfi1_ring *ring = &to_hfi1(cq)->ring;
	uint32_t count = hfi1_ring_count(ring);

	return count < ring->slots ? count : 0;
}

static int hfi1_create_rq(struct hfi1_ring *ring, const struct object *owner, uint32_t max_wr,
			  uint32_t max_sge, struct udata *udata)
{
	size_t slot_size = sizeof(struct hfi1_recv_wqe) + max_sge * sizeof(struct ib_uverbs_sge);

	return hfi1_offer_ring(ring, hfi1_ring_create(ring, owner, max_wr, slot_size), udata);
}

/* The queues hold just what was asked. Any max_inline_data is accepted, and none is granted. */
static int hfi1_create_qp(struct qp *qp, struct udata *udata)
{
	struct qp_cap *cap = &qp->cap;
	int error;

	if (!qp->srq &&
	    !(cap->max_send_wr | cap->max_send_sge | cap->max_recv_wr | cap->max_recv_sge))
		return refuse(qp_node(qp), EINVAL, "QP: its capacities can't all be 0");
	cap->max_inline_data = 0;
	error = hfi1_create_sq(qp);
	if (error || qp->srq)
		return error;
	return hfi1_create_rq(&to_hfi1(qp)->rq, &qp->object, cap->max_recv_wr, cap->max_recv_sge,
			      udata);
}

static void hfi1_destroy_qp(struct qp *qp)
{
	hfi1_destroy_sq(qp);
	hfi1_ring_destroy(&to_hfi1(qp)->rq);
}

static uint32_t hfi1_reset_qp(struct qp *qp)
{
	if (!qp->srq)
		hfi1_ring_discard_wqes(&to_hfi1(qp)->rq);
	return hfi1_sq_tail(qp);
}

static bool hfi1_take_recv_wqe(struct qp *qp, struct recv_wqe *wqe)
{
	return hfi1_ring_take_wqe(&to_hfi1(qp)->rq, wqe);
}

static int hfi1_create_srq(struct srq *srq, struct udata *udata)
{
	return hfi1_create_rq(&to_hfi1(srq)->ring, &srq->object, srq->max_wr, srq->max_sge, udata);
}

/* The command has no response, so the provider says where it wants the new offset. */
static int hfi1_resize_srq(struct srq *srq, uint32_t max_wr, struct udata *udata)
{
	struct hfi1_ring *ring = &to_hfi1(srq)->ring;
	uint64_t offset_addr;
	int error;

	udata_read(udata, &offset_addr, sizeof(offset_addr));
	error = offset_addr ? hfi1_ring_resize(ring, max_wr) : EINVAL;
	srq->max_wr = ring->slots - 1;
	return hfi1_offer_ring(
		ring, error,
		&(struct udata){ .out = u64_to_ptr(offset_addr), .out_size = sizeof(uint64_t) });
}

static void hfi1_destroy_srq(struct srq *srq)
{
	hfi1_ring_destroy(&to_hfi1(srq)->ring);
}

static uint32_t hfi1_take_srq_wqe(struct srq *srq, struct recv_wqe *wqe)
{
	return hfi1_ring_take_wqe(&to_hfi1(srq)->ring, wqe);
}

/* clang-format off */
#define HFI1_RDMAVT_OPERATIONS \
	.context_size = sizeof(struct context), \
	.cq_size = sizeof(struct hfi1_cq), \
	.qp_size = sizeof(struct hfi1_qp), \
	.srq_size = sizeof(struct hfi1_srq), \
	.create_cq = hfi1_create_cq, \
	.resize_cq = hfi1_resize_cq, \
	.destroy_cq = hfi1_destroy_cq, \
	.post_cqe = hfi1_post_cqe, \
	.unpolled_cqes = hfi1_unpolled_cqes, \
	.keeps_stale_cqes = true, \
	.create_qp = hfi1_create_qp, \
	.destroy_qp = hfi1_destroy_qp, \
	.reset_qp = hfi1_reset_qp, \
	.post_send = hfi1_post_send, \
	.sq_tail = hfi1_sq_tail, \
	.read_send_wqe = hfi1_read_send_wqe, \
	.take_recv_wqe = hfi1_take_recv_wqe, \
	.create_srq = hfi1_create_srq, \
	.resize_srq = hfi1_resize_srq, \
	.destroy_srq = hfi1_destroy_srq, \
	.take_srq_wqe = hfi1_take_srq_wqe
/* clang-format on */

const struct nic vshim_hfi1_nic = { .card = &vshim_hfi1_card, HFI1_RDMAVT_OPERATIONS };
const struct nic vshim_qib_nic = { .card = &vshim_qib_card, HFI1_RDMAVT_OPERATIONS };

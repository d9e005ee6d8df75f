// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/* What Linux's efa does for its provider. */
#include "nic/efa/abi.h"
#include "nic/efa/ah.h"
#include "nic/efa/cq.h"
#include "nic/efa/rq.h"
#include "nic/efa/sq.h"
#include "nic/nics.h"

/* The provider rings after so many WQEs at most, and makes no SQ smaller. */
enum { EFA_MAX_TX_BATCH = 16, EFA_MIN_SEND_WQES = 16 };

static int efa_alloc_ucontext(struct context *context, struct udata *udata)
{
	const struct efa_context_response response = {
		.cmds_supp_udata_mask = EFA_UDATA_QUERY_DEVICE | EFA_UDATA_CREATE_AH,
		.sub_cqs_per_cq = 1,
		.inline_buf_size = (uint16_t)context->node->nic->card->max_inline_data,
		.max_llq_size = EFA_MAX_SEND_WQES * sizeof(struct efa_send_wqe),
		.max_tx_batch = EFA_MAX_TX_BATCH,
		.min_sq_wr = EFA_MIN_SEND_WQES,
	};

	udata_write(udata, &response, sizeof(response));
	return 0;
}

static void efa_dealloc_ucontext(struct context *context)
{
	table_release(&to_efa(context)->peers);
}

static int efa_query_device(const struct context *context, struct udata *udata)
{
	const struct card *card = context->node->nic->card;
	const struct efa_device_response response = {
		.max_sq_wr = card->max_qp_wr,
		.max_rq_wr = EFA_MAX_RECV_DESCS,
		.max_sq_sge = (uint16_t)card->max_sge,
		.max_rq_sge = (uint16_t)card->max_recv_sge,
		.max_rdma_size = card->max_rdma_size,
		.device_caps = EFA_CAP_RDMA_READ | EFA_CAP_RDMA_WRITE | EFA_CAP_RNR_RETRY |
			       EFA_CAP_CQ_NOTIFICATIONS | EFA_CAP_CQ_WITH_SGID,
	};

	udata_write(udata, &response, sizeof(response));
	return 0;
}

static int efa_reg_mr(const struct mr *mr, struct udata *udata)
{
	const uint32_t known =
		IB_ACCESS_LOCAL_WRITE | IB_ACCESS_REMOTE_READ | IB_ACCESS_REMOTE_WRITE;

	(void)udata;
	if (mr->access & ~known)
		return refuse(object_node(&mr->object), EOPNOTSUPP,
			      "MR: the card lacks the access flags %#x", mr->access & ~known);
	return 0;
}

static enum ib_qp_type efa_qp_type(const struct udata *udata)
{
	struct efa_qp_command command;

	udata_read(udata, &command, sizeof(command));
	return command.driver_qp_type == EFA_DRIVER_QP_SRD ? IB_QPT_SRD : 0;
}

static int efa_create_qp(struct qp *qp, struct udata *udata)
{
	struct efa_qp *efa = to_efa(qp);
	struct efa_qp_response response;
	struct efa_qp_command command;
	uint32_t descs;
	int error;

	udata_read(udata, &command, sizeof(command));
	descs = command.rq_ring_size / sizeof(struct efa_recv_desc);
	if (command.comp_mask || command.flags)
		return refuse(qp_node(qp), EOPNOTSUPP, "QP: the model lacks efa's flags %#x",
			      command.flags);
	if (qp->cap.max_send_wr > qp->nic->card->max_qp_wr)
		return refuse(qp_node(qp), EINVAL, "QP: its SQ may have %u WRs",
			      qp->nic->card->max_qp_wr);
	if (command.sq_ring_size != qp->cap.max_send_wr * sizeof(struct efa_send_wqe))
		return refuse(qp_node(qp), EOPNOTSUPP,
			      "QP: sq_ring_size must be 64 bytes for each send WR");
	if (descs > EFA_MAX_RECV_DESCS ||
	    descs < (uint64_t)qp->cap.max_recv_wr * qp->cap.max_recv_sge)
		return refuse(qp_node(qp), EINVAL,
			      "QP: rq_ring_size must hold each receive SGE, and at most %d",
			      EFA_MAX_RECV_DESCS);
	error = efa_ring_create(&efa->sq, &qp->object, qp->cap.max_send_wr,
				sizeof(struct efa_send_wqe));
	if (!error)
		error = efa_ring_create(&efa->rq, &qp->object, descs, sizeof(struct efa_recv_desc));
	if (error)
		return error;
	response = (struct efa_qp_response){ .rq_mmap_key = efa_slots_key(&efa->rq),
					     .rq_mmap_size = command.rq_ring_size,
					     .rq_db_mmap_key = efa_doorbell_key(&efa->rq),
					     .sq_db_mmap_key = efa_doorbell_key(&efa->sq),
					     .llq_desc_mmap_key = efa_slots_key(&efa->sq) };
	udata_write(udata, &response, sizeof(response));
	return 0;
}

static void efa_destroy_qp(struct qp *qp)
{
	efa_ring_destroy(&to_efa(qp)->sq, &qp->object);
	efa_ring_destroy(&to_efa(qp)->rq, &qp->object);
}

/* The provider starts both queues again from 0, and keeps the phase that its SQ had reached. */
static uint32_t efa_reset_qp(struct qp *qp)
{
	struct efa_qp *efa = to_efa(qp);

	efa->first_phase = efa_sq_phase(efa, efa_sq_tail(qp));
	efa->rq_head = 0;
	efa->has_malformed = false;
	STORE(*efa->sq.doorbell, 0, RELAXED);
	STORE(*efa->rq.doorbell, 0, RELAXED);
	return 0;
}

static void efa_show_ring(struct dma_view *view, const char *name, const struct efa_ring *ring,
			  uint32_t unread)
{
	dma_show_ring(view, name, &ring->slots, unread,
		      (uint16_t)(efa_read_doorbell(ring) - unread));
}

/* The card takes only so many WQEs between doorbells, so the next batch must not overtake the doorbell. */
static void efa_show_qp(const struct qp *qp, struct dma_view *view)
{
	const struct efa_qp *efa = to_efa(qp);

	efa_show_ring(view, "a receive WQE", &efa->rq, efa->rq_head);
	efa_show_ring(view, "a send WQE", &efa->sq, qp->requester.unstarted);
	view->see(view, DMA_DOORBELL, "the SQ's doorbell", efa->sq.doorbell,
		  sizeof(*efa->sq.doorbell));
}

const struct nic vshim_efa_nic = {
	.card = &vshim_efa_card,
	.rings_in_memory = true,
	.checks_queue_depths = true,
	.context_size = sizeof(struct efa_context),
	.cq_size = sizeof(struct efa_cq),
	.qp_size = sizeof(struct efa_qp),
	.alloc_ucontext = efa_alloc_ucontext,
	.dealloc_ucontext = efa_dealloc_ucontext,
	.query_device = efa_query_device,
	.reg_mr = efa_reg_mr,
	.create_ah = efa_create_ah,
	.destroy_ah = efa_destroy_ah,
	.create_cq = efa_create_cq,
	.destroy_cq = efa_destroy_cq,
	.post_cqe = efa_post_cqe,
	.unpolled_cqes = efa_unpolled_cqes,
	.keeps_stale_cqes = true,
	.take_cq_event = efa_take_cq_event,
	.confirm_arming = efa_confirm_arming,
	.qp_type = efa_qp_type,
	.create_qp = efa_create_qp,
	.destroy_qp = efa_destroy_qp,
	.reset_qp = efa_reset_qp,
	.sq_tail = efa_sq_tail,
	.read_send_wqe = efa_read_send_wqe,
	.advance_send_wqe = efa_advance_send_wqe,
	.take_recv_wqe = efa_take_recv_wqe,
	.knows_peer = efa_knows_peer,
	.show_qp = efa_show_qp,
};

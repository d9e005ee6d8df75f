// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "core/qp.h"

#include "base/undefined.h"

static struct sq_mark sq_mark_now(const struct qp *qp)
{
	return (struct sq_mark){ qp->requester.head, qp->watched.completed,
				 qp->rd_atomics_completed };
}

static void sq_free_slots(struct qp *qp, struct sq_mark mark, bool compares)
{
	/* A fence may have settled later reads already. */
	if (count_is_after(qp->polled.rd_atomics, mark.rd_atomics))
		mark.rd_atomics = qp->polled.rd_atomics;
	qp->polled = mark;
	if (qp->watched.count)
		watches_end(qp->engine, &qp->watched, mark.wqes, compares);
	if (qp->nic->free_sq_slots)
		qp->nic->free_sq_slots(qp);
}

void sq_note_polled(const struct unpolled_send *send, bool is_exact)
{
	send->qp->unpolled--;
	send->qp->watched.may_poll_unseen = false;
	sq_free_slots(send->qp, send->mark, is_exact);
}

static void sq_unlist(struct qp *qp)
{
	if (qp->unpolled)
		cq_unlist_qp(qp->send_cq, qp);
	qp->unpolled = 0;
}

/* For WQEs whose CQEs we can't follow to the program: takes every complete one for polled. */
static void sq_free_completed(struct qp *qp)
{
	sq_unlist(qp);
	sq_free_slots(qp, sq_mark_now(qp), false);
}

void qp_set_state(struct qp *qp, enum ib_qp_state state)
{
	struct engine *engine = qp->engine;

	if (state == IB_QPS_RESET) {
		sq_unlist(qp);
		watches_drop(engine, &qp->watched);
	}

	/* A thread that posts a receive either sees this count, or has posted before the flush. */
	STORE(engine->qps_in_error,
	      engine->qps_in_error + (state == IB_QPS_ERR) - (qp->attr.qp_state == IB_QPS_ERR),
	      RELAXED);
	__atomic_thread_fence(__ATOMIC_SEQ_CST);
	qp->attr.qp_state = (uint8_t)state;
	qp_show_state(qp);
}

SLOW_PATH void qp_set_error(struct qp *qp)
{
	bool is_news = qp->attr.qp_state != IB_QPS_ERR;

	/* An XRC target is only a copy, with no queue of its own and no place among the engine's QPs. */
	if (qp->xrc_role == XRC_TGT) {
		qp->attr.qp_state = IB_QPS_ERR;
		rq_flush(qp);
		return;
	}
	stream_leave(&qp->stream);
	qp_set_state(qp, IB_QPS_ERR);
	sq_flush(qp);
	rq_flush(qp);
	if (is_news && qp->nic->enter_error)
		qp->nic->enter_error(qp);
	if (is_news && qp->srq && !qp->xrc_role && !qp->nic->card->lacks_last_wqe_event)
		object_raise(&qp->object, IB_EVENT_QP_LAST_WQE_REACHED);
}

static void sq_retire(struct qp *qp)
{
	if (qp->nic->retire_send_wqes)
		qp->nic->retire_send_wqes(qp, qp->requester.head);
}

/* A provider may flush by itself, or skip a NOP's CQE, so only the CQEs of real successes are counted. */
static void sq_post_cqe(struct qp *qp, const struct send_wqe *wqe, const struct cqe *cqe)
{
	struct unpolled_send send = { qp, sq_mark_now(qp) };
	bool is_signaled = cqe->status || wqe_is_signaled(qp, wqe);

	if (cqe->status || !sq_polls_are_seen(qp) || (is_signaled && wqe->opcode == WR_NOP)) {
		/* Free the SQ slot before posting the CQE: the program may repost at once. */
		sq_free_completed(qp);
		if (is_signaled)
			cq_post(qp->send_cq, qp->engine, cqe);
	} else if (is_signaled && cq_post_listed(qp->send_cq, qp->engine, cqe, &send)) {
		qp->unpolled++;
		qp->watched.may_poll_unseen =
			qp->nic->rings_in_memory && !qp->send_cq->has_been_polled;
	} else if (is_signaled) {
		sq_free_completed(qp);
	}
}

void sq_complete(struct qp *qp, const struct send_wqe *wqe, enum ib_wc_status status)
{
	static const uint8_t wc_opcodes[WR_OPCODES] = {
		[IB_WR_RDMA_WRITE] = IB_WC_RDMA_WRITE,
		[IB_WR_RDMA_WRITE_WITH_IMM] = IB_WC_RDMA_WRITE,
		[IB_WR_RDMA_READ] = IB_WC_RDMA_READ,
		[IB_WR_ATOMIC_CMP_AND_SWP] = IB_WC_COMP_SWAP,
		[IB_WR_ATOMIC_FETCH_AND_ADD] = IB_WC_FETCH_ADD,
		[IB_WR_BIND_MW] = IB_WC_BIND_MW,
		[IB_WR_LOCAL_INV] = IB_WC_LOCAL_INV,
		[WR_ATOMIC_WRITE] = IB_WC_ATOMIC_WRITE,
	};
	const struct observer *observer = qp_node(qp)->observer;
	struct requester *requester = &qp->requester;
	struct cqe cqe = { .wr_id = wqe->wr_id,
			   .status = status,
			   .opcode =
				   wqe->opcode < WR_OPCODES ? wc_opcodes[wqe->opcode] : IB_WC_SEND,
			   .byte_len = wqe_message_length(wqe),
			   .qp = qp,
			   .qp_num = qp->qpn,
			   .is_send = true };

	if (observer->send_completes)
		observer->send_completes(wqe, &cqe);
	requester->read_bytes = requester->retries = requester->rnr_retries = 0;
	if (!status)
		qp->attr.sq_psn = sq_psn_after(qp, qp->attr.sq_psn, wqe);
	if (!status && wr_is_rd_atomic(wqe->opcode)) {
		requester->rd_atomics--;
		qp->rd_atomics_completed++;
	} else {
		cqe.byte_len = WC_UNDEFINED;
	}
	count_send_wqe(qp->counters, wqe, status);
	qp_show_psns(qp);
	watch_completed_wqe(qp->engine, &qp->watched, wqe);
	requester->head = wqe->next;
	sq_retire(qp);
	sq_post_cqe(qp, wqe, &cqe);
}

static void sq_complete_oldest(struct qp *qp, enum ib_wc_status status)
{
	struct send_wqe wqe;

	qp->nic->read_send_wqe(qp, qp->requester.head, &wqe);
	sq_complete(qp, &wqe, status);
}

SLOW_PATH void sq_fail_oldest(struct qp *qp, enum ib_wc_status status)
{
	if (qp->requester.deferred_index == qp->requester.head)
		qp->requester.deferred_status = IB_WC_SUCCESS;
	sq_complete_oldest(qp, status);
	if (qp->type == IB_QPT_SRD) {
		sq_rewind(qp);
	} else if (qp_type_is_reliable(qp->type) || qp->nic->card->errors_are_fatal) {
		qp_set_error(qp);
	} else {
		qp_set_state(qp, IB_QPS_SQE);
		sq_flush(qp);
	}
}

void sq_rewind(struct qp *qp)
{
	struct requester *requester = &qp->requester;

	requester->next = requester->head;
	requester->offset = requester->read_bytes = requester->rd_atomics = 0;
	requester->psn = qp->attr.sq_psn;
	requester->attempt = (uint16_t)(qp->engine->serial++ % ATTEMPT_RECOVERS |
					(qp->recovery ? ATTEMPT_RECOVERS : 0));
}

static void sq_restart_at(struct qp *qp, uint32_t head)
{
	timer_stop(&qp->requester.timer);
	list_del(&qp->requester.blocked);
	list_del(&qp->requester.stalled);
	qp->requester = (struct requester){ .head = head, .unstarted = head, .tail = head };
	sq_rewind(qp);
	watches_drop(qp->engine, &qp->watched);
}

SLOW_PATH void sq_flush(struct qp *qp)
{
	while (qp->requester.head != qp->nic->sq_tail(qp))
		sq_complete_oldest(qp, IB_WC_WR_FLUSH_ERR);
	sq_restart_at(qp, qp->requester.head);
}

void sq_discard(struct qp *qp)
{
	sq_restart_at(qp, qp->nic->sq_tail(qp));
	sq_retire(qp);
	sq_free_completed(qp);
}

void qp_empty_queues(struct qp *qp)
{
	sq_restart_at(qp, qp->nic->reset_qp(qp));
	sq_free_completed(qp);
	free(qp->responder.atomic_results);
	qp->responder = (struct responder){ 0 };
}

/* Returns the QP by which the model and the observer know the receive queue. */
static const struct qp *rq_owner(const struct qp *qp)
{
	return qp->xrc_role == XRC_TGT ? qp->srq->xrc_qp : qp;
}

/* A message that breaks off leaves its WQE to the next. */
bool rq_take_wqe(struct qp *qp, struct responder *responder)
{
	qp_note_reading(rq_owner(qp));
	if (!responder->has_wqe)
		responder->has_wqe = qp->srq ? srq_take_wqe(qp->srq, &responder->wqe) :
					       qp->nic->take_recv_wqe(qp, &responder->wqe);
	happens_after(u64_to_ptr(qp->object.user_handle));
	return responder->has_wqe;
}

void rq_complete(struct qp *qp, struct responder *responder, struct cqe *cqe)
{
	const struct observer *observer = qp_node(qp)->observer;

	cqe->wr_id = responder->wqe.wr_id;
	cqe->qp = rq_owner(qp);
	cqe->qp_num = qp->qpn;
	responder->has_wqe = false;
	if (observer->recv_completes)
		observer->recv_completes(cqe);
	count_recv_wqe(qp->counters, cqe->status,
		       cqe->byte_len - (qp->type == IB_QPT_UD ? IB_GRH_BYTES : 0));
	if (cqe->status)
		cqe->byte_len = WC_UNDEFINED;
	if (!(cqe->flags & (IB_WC_WITH_IMM | IB_WC_WITH_INV)))
		cqe->imm = WC_UNDEFINED;
	cq_post(qp->recv_cq, qp->engine, cqe);
}

void rq_flush(struct qp *qp)
{
	while (qp->responder.has_wqe || (qp_has_rq(qp) && rq_take_wqe(qp, &qp->responder)))
		rq_complete(qp, &qp->responder,
			    &(struct cqe){ .status = IB_WC_WR_FLUSH_ERR, .opcode = IB_WC_RECV });
}

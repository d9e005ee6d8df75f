// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/*
 * One call of the provider's may ring more than once, and only its last doorbell is left to read. That one
 * says all that the others did, except when it arms an SRQ. A function here that returns text has found the
 * doorbell malformed, and names the field.
 */
#include "nic/bnxt_re/doorbell.h"

#include "base/log.h"

static const char *bnxt_re_move_tail(struct bnxt_re_wq *wq, uint32_t index)
{
	if (index >= wq->ring.count)
		return "index is not within the ring";
	if (bnxt_re_wrap(&wq->ring, index - wq->head) < bnxt_re_wq_used(wq))
		return "index goes back, or passes WQEs that have not completed";
	wq->tail = index;
	return NULL;
}

static const char *bnxt_re_ring_qp(struct qp *qp, uint32_t type, uint32_t index)
{
	struct bnxt_re_qp *bnxt_re = to_bnxt_re(qp);

	bnxt_re->sq.head = qp->requester.head;
	if (type != BNXT_RE_DB_SQ && type != BNXT_RE_DB_RQ)
		return "type is none for a QP";
	return bnxt_re_move_tail(type == BNXT_RE_DB_SQ ? &bnxt_re->sq : &bnxt_re->rq, index);
}

/*
 * The provider arms an SRQ straight after the doorbell for its WQEs, so their number stands in for that
 * doorbell. The command that set the limit has armed the SRQ already, as it does on Linux.
 */
static const char *bnxt_re_ring_srq(struct srq *srq, uint32_t type, uint32_t index, uint32_t posted)
{
	struct bnxt_re_wq *wq = &to_bnxt_re(srq)->wq;

	if (type == BNXT_RE_DB_SRQ_ARM)
		index = bnxt_re_wrap(&wq->ring, wq->tail + posted);
	else if (type != BNXT_RE_DB_SRQ)
		return "type is none for an SRQ";
	return bnxt_re_move_tail(wq, index);
}

static bool bnxt_re_db_arms_cq(uint32_t type)
{
	return type == BNXT_RE_DB_CQ_ARMSE || type == BNXT_RE_DB_CQ_ARMALL;
}

static const char *bnxt_re_ring_cq(struct cq *cq, uint32_t type, uint32_t index)
{
	struct bnxt_re_cq *bnxt_re = to_bnxt_re(cq);
	uint32_t polled = bnxt_re_wrap(&bnxt_re->ring, index - bnxt_re->consumed);

	if (type != BNXT_RE_DB_CQ && type != BNXT_RE_DB_CQ_CUTOFF_ACK && !bnxt_re_db_arms_cq(type))
		return "type is none for a CQ";
	if (index >= bnxt_re->ring.count || polled > bnxt_re->produced - bnxt_re->consumed)
		return "index is not that of a CQE which the card has written";
	bnxt_re->consumed += polled;
	if (bnxt_re_db_arms_cq(type)) {
		cq->notify = max(cq->notify,
				 type == BNXT_RE_DB_CQ_ARMSE ? CQ_SOLICITED : CQ_NEXT_COMPLETION);
		bnxt_re->consumed_at_arming = bnxt_re->consumed;
	}
	return NULL;
}

/* A QP whose doorbell was refused would wait for ever, so it goes to the error state. */
static SLOW_PATH void bnxt_re_refuse_doorbell(struct object *queue, const char *defect)
{
	log_error("%s %#x: its doorbell is malformed: %s",
		  queue->type == OBJECT_QP ? "QP" :
		  queue->type == OBJECT_CQ ? "CQ" :
					     "SRQ",
		  bnxt_re_xid(queue), defect);
	if (queue->type == OBJECT_QP) {
		object_raise(queue, IB_EVENT_QP_FATAL);
		qp_set_error((struct qp *)queue);
	}
}

bool bnxt_re_read_doorbell(struct object *queue, uint32_t posted)
{
	const struct context *context = queue->context;
	struct bnxt_re_doorbell db = bnxt_re_peek_doorbell(context);
	const char *defect;

	if (!db.has_rung)
		return false;
	memset(to_bnxt_re(context)->doorbell_page->start, 0, sizeof(struct bnxt_re_db));
	if (db.xid != bnxt_re_xid(queue))
		defect = "xid is not the number of the queue that the program used";
	else if (queue->type == OBJECT_QP)
		defect = bnxt_re_ring_qp((struct qp *)queue, db.type, db.index);
	else if (queue->type == OBJECT_SRQ)
		defect = bnxt_re_ring_srq((struct srq *)queue, db.type, db.index, posted);
	else
		defect = bnxt_re_ring_cq((struct cq *)queue, db.type, db.index);
	if (defect)
		bnxt_re_refuse_doorbell(queue, defect);
	return !defect && bnxt_re_db_arms_cq(db.type);
}

// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "core/doorbell.h"

#include "core/requester.h"
#include "core/sq_reservation.h"

/* The wait between looks is this share of the time since the last CQE or WQE, within these bounds. */
enum { IDLE_SHARE = 16, MIN_POLL_MS = 1, MAX_POLL_MS = 16 };

void doorbells_watch(struct qp *qp)
{
	struct engine *engine = qp->engine;

	/* A shared register is read after each call that rings it, and so needs no polling. */
	if (qp->nic->read_doorbell)
		sq_unreserve(engine->node, qp->qpn);
	else if (qp->nic->rings_in_memory)
		list_move_tail(&engine->polled_qps, &qp->polled_item);
	engine->doorbells.count++;
	if (engine->polled_qps.first)
		engine_look_by(engine, clock_now() + MIN_POLL_MS * NS_PER_MS);
}

bool qp_poll_doorbells(struct qp *qp)
{
	if (!qp->nic->rings_in_memory)
		return false;
	cq_poll_arming(qp->send_cq);
	if (qp->recv_cq != qp->send_cq)
		cq_poll_arming(qp->recv_cq);
	if (qp->attr.qp_state == IB_QPS_ERR)
		rq_flush(qp);

	/* What is posted before RTS waits for it. */
	if (qp->attr.qp_state < IB_QPS_RTS || qp->nic->sq_tail(qp) == qp->requester.tail)
		return false;
	qp->engine->doorbells.count++;

	/* Another thread may find a QP's first WQE before its post returns to the wrapper. */
	qp->has_wrapped_posts |= LOAD(qp->engine->doorbells.posting_qpn, RELAXED) == qp->qpn;
	requester_post(qp);
	return true;
}

SLOW_PATH bool engine_sweep_doorbells(struct engine *engine)
{
	bool has_rung = false;

	list_for_each(struct qp, qp, &engine->polled_qps, polled_item)
		has_rung |= qp_poll_doorbells(qp);
	return has_rung;
}

int64_t doorbells_next_due(struct engine *engine)
{
	struct doorbells *doorbells = &engine->doorbells;
	uint32_t activity = doorbells->count + engine->cqes;
	int64_t now, wait;

	if (!engine->polled_qps.first)
		return NEVER;
	now = clock_now();
	if (doorbells->activity != activity)
		doorbells->idle_since = now;
	doorbells->activity = activity;
	wait = min((now - doorbells->idle_since) / IDLE_SHARE, MAX_POLL_MS * NS_PER_MS);
	return now + max(wait, MIN_POLL_MS * NS_PER_MS);
}

// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "core/xrc/responder.h"

#include "core/responder.h"
#include "core/xrc/target.h"

static struct list *xrc_bucket(const struct engine *engine, uint32_t qpn)
{
	struct xrc *xrc = engine->node->xrc;

	return &xrc->responders[engine->endpoint.index][qpn % ARRAY_SIZE(xrc->responders[0])];
}

static struct xrc_responder *xrc_responder_find(const struct engine *engine, uint32_t qpn)
{
	list_for_each(struct xrc_responder, each, xrc_bucket(engine, qpn), item)
		if (each->qp.qpn == qpn)
			return each;
	return NULL;
}

static struct xrc_responder *xrc_responder_new(struct engine *engine, uint32_t qpn)
{
	struct xrc_responder *responder = malloc_uninterrupted(sizeof(*responder));

	if (!responder)
		return NULL;
	*responder = (struct xrc_responder){
		.context.node = engine->node,
		.qp = { .object = { .context = &responder->context, .type = OBJECT_QP },
			.engine = engine,
			.nic = engine->node->nic,
			.type = IB_QPT_RC,
			.xrc_role = XRC_TGT,
			.qpn = qpn },
	};
	list_move_tail(xrc_bucket(engine, qpn), &responder->item);
	return responder;
}

/* The SRQ gives the QP its PD and its CQ. */
static void xrc_responder_bind(struct qp *qp, struct srq *srq)
{
	if (qp->srq == srq)
		return;
	rq_flush(qp);
	qp->responder.offset = 0;
	qp->srq = srq;
	qp->object.pd = srq ? srq->object.pd : NULL;
	qp->recv_cq = srq ? srq->xrc_qp->recv_cq : NULL;
}

/* Returns the responder; or NULL, having freed it, if the target has since been reset or destroyed. */
static struct xrc_responder *xrc_responder_refresh(struct xrc_responder *responder)
{
	struct qp *qp = &responder->qp;
	const struct xrc *xrc = qp_node(qp)->xrc;
	const struct xrc_target *target = xrc_target_of(xrc, qp->qpn);

	if (!xrc_slot_is_held(xrc, xrc_target_slot(qp->qpn)) ||
	    xrc_load(&target->epoch) != responder->epoch) {
		rq_flush(qp);
		xrc_responder_free(responder);
		return NULL;
	}
	xrc_target_read(target, qp);
	qp->responder.has_had_request = xrc_load(&target->has_had_request);
	qp->responder.msn = xrc_load(&target->msn);
	if (qp->attr.qp_state == IB_QPS_ERR)
		rq_flush(qp);
	return responder;
}

static struct srq *xrc_find_srq(const struct engine *engine, uint32_t qpn, uint32_t srqn)
{
	const struct xrc_target *target = xrc_target_of(engine->node->xrc, qpn);
	const struct qp *owner = qp_find(engine, srqn);

	if (!owner || owner->xrc_role != XRC_SRQ)
		return refuse(engine->node, NULL, "QP %#x: there is no XRC SRQ %#x", qpn, srqn);
	if (owner->srq->xrcd->slot != xrc_load(&target->domain))
		return refuse(engine->node, NULL, "QP %#x: SRQ %#x is of another XRC domain", qpn,
			      srqn);
	return owner->srq;
}

/* responder is NULL if the engine has none for the target yet. */
static void xrc_take_connect(struct engine *engine, struct xrc_responder *responder,
			     const struct packet *connect)
{
	const struct xrc *xrc = engine->node->xrc;
	struct xrc_target *target = xrc_target_of(xrc, connect->dest);
	uint32_t srqn = connect->key & IB_QPN_MASK, device = xrc_load(&target->device);

	if ((!responder && !xrc_slot_is_held(xrc, xrc_target_slot(connect->dest))) ||
	    xrc_load(&target->dest_qp_num) != connect->source ||
	    device >= engine->node->fabric.description.device_count)
		return;
	if (!responder && !(responder = xrc_responder_new(engine, connect->dest)))
		return;
	responder->epoch = xrc_load(&target->epoch);
	responder->context.device = (uint8_t)device;
	responder->qp.counters = engine_counters(engine, responder->context.device);
	responder->attempt = connect->attempt;
	xrc_responder_bind(&responder->qp, xrc_find_srq(engine, connect->dest, srqn));
	if (responder->qp.srq)
		xrc_store(&target->last_srqn, srqn);
}

/* Returns the PSN that the QP expects after the request, if the request succeeds. */
static uint32_t xrc_psn_after(const struct qp *qp, const struct packet *request)
{
	if (request->psn != qp->attr.rq_psn || request->mtu > IB_MTU_4096 ||
	    request->offset + request_span(request) < request->length)
		return qp->attr.rq_psn;
	return psn_after(request->psn, request->length, request->mtu);
}

static void xrc_store_progress(struct xrc_target *target, uint32_t psn, uint32_t msn)
{
	xrc_store(&target->rq_psn, psn);
	xrc_store(&target->msn, msn);
}

/*
 * With its response, the initiator may turn to another process. So the PSN is stored before the request is
 * executed, and taken back if that fails: the initiator then comes back here, or has failed too.
 */
static void xrc_execute(struct qp *qp, struct link *link, const struct packet *request,
			const uint8_t *payload)
{
	struct xrc_target *target = xrc_target_of(qp_node(qp)->xrc, qp->qpn);
	uint32_t psn = xrc_psn_after(qp, request);
	bool is_first = !qp->responder.has_had_request;

	if (psn != qp->attr.rq_psn)
		xrc_store_progress(target, psn, qp->responder.msn + 1);
	if (is_first)
		xrc_store(&target->has_had_request, true);
	responder_receive_at(qp, qp->engine, link, request, payload);
	if (psn != qp->attr.rq_psn)
		xrc_store_progress(target, qp->attr.rq_psn, qp->responder.msn);
	if (!qp->responder.has_had_request)
		xrc_store(&target->has_had_request, false);
	if (qp->attr.qp_state == IB_QPS_ERR)
		xrc_store(&target->qp_state, IB_QPS_ERR);
	if (qp->object.unposted_events)
		xrc_target_send_events(qp->engine, qp->qpn, qp->object.unposted_events);
	qp->object.unposted_events = 0;
}

SLOW_PATH void xrc_receive(struct engine *engine, struct link *link, const struct packet *packet,
			   const uint8_t *payload)
{
	const struct node *node = engine->node;
	struct xrc_responder *responder =
		node->xrc ? xrc_responder_find(engine, packet->dest) : NULL;
	struct qp *qp;

	if (responder)
		responder = xrc_responder_refresh(responder);
	qp = responder && responder->attempt == packet->attempt ? &responder->qp : NULL;
	if (packet->opcode == OPCODE_CONNECT) {
		if (packet->source == packet->dest)
			xrc_target_raise_events(node, packet->dest, (uint32_t)packet->key);
		else if (node->xrc && qpn_node(packet->source) == link->peer)
			xrc_take_connect(engine, responder, packet);
	} else if (qp && qp->attr.qp_state >= IB_QPS_RTR && qp->attr.qp_state != IB_QPS_ERR) {
		xrc_execute(qp, link, packet, payload);
	} else {
		responder_receive_at(qp, engine, link, packet, payload);
	}
}

void xrc_responders_lose_srq(const struct srq *srq)
{
	const struct engine *engine = srq->xrc_qp->engine;
	struct xrc *xrc = engine->node->xrc;

	for (size_t i = 0; i < ARRAY_SIZE(xrc->responders[0]); i++) {
		list_for_each(struct xrc_responder, each,
			      &xrc->responders[engine->endpoint.index][i], item) {
			if (each->qp.srq != srq)
				continue;
			each->qp.responder.has_wqe = false;
			xrc_responder_bind(&each->qp, NULL);
		}
	}
}

// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "core/xrc/initiator.h"

#include "core/xrc/table.h"
#include "fabric/rendezvous.h"

/* A process that is dying closes its socket and gives up its slots in either order. */
static bool xrc_target_outlives(const struct xrc *xrc, uint32_t qpn, uint32_t dead_node)
{
	uint32_t slot = xrc_target_slot(qpn), holder = xrc_slot_next_holder(xrc, slot, 0);

	return holder && (holder != dead_node || xrc_slot_next_holder(xrc, slot, holder));
}

/* Where no process can have the SRQ, this engine answers for the target, and so refuses the request. */
static struct flow *xrc_find_flow(const struct qp *qp, uint32_t srqn)
{
	struct fabric *fabric = &qp_node(qp)->fabric;
	struct endpoint *endpoint = &qp->engine->endpoint;
	const struct xrc *xrc = qp_node(qp)->xrc;
	uint32_t node = qpn_node(srqn);
	struct link *link;

	if (qp->av.dest == NO_ADDRESS || !qpn_is_xrc_target(qp->attr.dest_qp_num))
		return NULL;
	if (LOAD(xrc->file->has_mapped[node], RELAXED)) {
		link = link_if_at(fabric_link(fabric, node), qp->av.dest);
		if (link || errno != ENOENT)
			return link ? flow_get(endpoint, link, qpn_engine(srqn)) : NULL;
	}
	link = fabric_link(fabric, fabric->claims.node);
	return link && xrc_target_outlives(xrc, qp->attr.dest_qp_num, node) ?
		       flow_get(endpoint, link, endpoint->index) :
		       NULL;
}

SLOW_PATH bool xrc_route(struct qp *qp, const struct send_wqe *wqe)
{
	const struct requester *requester = &qp->requester;

	if (wqe->remote_srqn != qp->xrc_route.srqn) {
		if (requester->next != requester->head)
			return false;
		sq_rewind(qp);
	} else if (qp->flow && qp->xrc_route.attempt == requester->attempt) {
		return true;
	}
	qp->xrc_route.srqn = wqe->remote_srqn;
	qp->xrc_route.attempt = requester->attempt;
	qp->flow = xrc_find_flow(qp, wqe->remote_srqn);
	list_add_once(&qp->engine->initiators, &qp->link_item);
	flow_send(qp->flow,
		  &(struct packet){ .kind = PACKET_RC,
				    .opcode = OPCODE_CONNECT,
				    .dest = qp->attr.dest_qp_num,
				    .source = qp->qpn,
				    .attempt = requester->attempt,
				    .key = wqe->remote_srqn },
		  NULL);
	return true;
}

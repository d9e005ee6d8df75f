// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "core/dynamic.h"

#include "fabric/rendezvous.h"

static uint64_t dynamic_key(const struct qp *qp, const struct send_wqe *wqe)
{
	return qp->type == IB_QPT_DCI ? wqe->ud.dc_key : wqe->ud.remote_qkey;
}

bool dynamic_is_connected_to(const struct qp *qp, const struct send_wqe *wqe, const struct av *av)
{
	return qp->attr.dest_qp_num == wqe->ud.remote_qpn && qp->dc_key == dynamic_key(qp, wqe) &&
	       qp->av.source == av->source && qp->av.dest == av->dest;
}

void dynamic_connect(struct qp *qp, const struct send_wqe *wqe, const struct av *av)
{
	uint32_t dest = wqe->ud.remote_qpn;
	struct link *link = link_if_at(fabric_link(&qp_node(qp)->fabric, qpn_node(dest)), av->dest);

	qp->av = *av;
	qp->attr.dest_qp_num = dest;
	qp->dc_key = dynamic_key(qp, wqe);
	qp->flow = link ? flow_get(&qp->engine->endpoint, link, qpn_engine(dest)) : NULL;
	list_add_once(&qp->engine->initiators, &qp->link_item);
	if (!port_is_down(qp_node(qp)))
		flow_send(qp->flow,
			  &(struct packet){ .kind = (uint8_t)qp->type,
					    .opcode = OPCODE_CONNECT,
					    .dest = dest,
					    .source = qp->qpn,
					    .psn = qp->requester.psn,
					    .dest_address = (uint8_t)av->dest,
					    .source_address = (uint8_t)av->source,
					    .key = qp->dc_key },
			  NULL);
}

/* A connect packet that no QP can take ends the initiator's connection. */
void dynamic_disconnect(const struct qp *qp)
{
	if (qp_type_is_dynamic(qp->type))
		flow_send(qp->flow,
			  &(struct packet){ .kind = (uint8_t)qp->type,
					    .opcode = OPCODE_CONNECT,
					    .dest = qp->attr.dest_qp_num,
					    .source = qp->qpn,
					    .dest_address = (uint8_t)NO_ADDRESS,
					    .source_address = (uint8_t)qp->av.source },
			  NULL);
}

static struct list *dynamic_bucket(struct engine *engine, uint32_t source)
{
	return &engine->connections[source % ARRAY_SIZE(engine->connections)];
}

static struct dynamic_connection *dynamic_of_source(struct engine *engine, uint32_t source)
{
	list_for_each(struct dynamic_connection, each, dynamic_bucket(engine, source), item)
		if (each->source == source)
			return each;
	return NULL;
}

struct dynamic_connection *dynamic_find(const struct qp *target, const struct packet *request)
{
	struct dynamic_connection *connection = dynamic_of_source(target->engine, request->source);

	return connection && connection->target == target ? connection : NULL;
}

static void dynamic_return_wqe(struct dynamic_connection *connection, enum ib_wc_status status)
{
	if (connection->responder.has_wqe)
		rq_complete(connection->target, &connection->responder,
			    &(struct cqe){ .status = status, .opcode = IB_WC_RECV });
}

static bool dynamic_key_fits(const struct qp *target, const struct packet *connect)
{
	return connect->key == (target->type == IB_QPT_DCT ? target->dc_key : target->attr.qkey) ||
	       refuse(qp_node(target), false, "QP %#x: refuses QP %#x, whose key is %#llx",
		      target->qpn, connect->source, (unsigned long long)connect->key);
}

void dynamic_accept(struct engine *engine, const struct link *link, const struct packet *connect,
		    struct qp *target)
{
	struct dynamic_connection *connection = dynamic_of_source(engine, connect->source);

	if (target && !dynamic_key_fits(target, connect))
		target = NULL;
	if (!connection) {
		connection = target ? malloc_uninterrupted(sizeof(*connection)) : NULL;
		if (!connection)
			return;
		*connection = (struct dynamic_connection){ .source = connect->source };
		list_move_tail(dynamic_bucket(engine, connect->source), &connection->item);
	}
	if (connection->target != target)
		dynamic_return_wqe(connection, IB_WC_REM_ABORT_ERR);
	connection->link = link;
	connection->psn = connect->psn;
	connection->target = target;
	connection->responder.offset = 0;
}

static void dynamic_drop(struct engine *engine, const struct qp *target, const struct link *link,
			 enum ib_wc_status status)
{
	for (size_t i = 0; i < ARRAY_SIZE(engine->connections); i++) {
		list_for_each(struct dynamic_connection, each, &engine->connections[i], item) {
			if (target ? each->target != target : each->link != link)
				continue;
			if (status)
				dynamic_return_wqe(each, status);
			list_del(&each->item);
			free(each->responder.atomic_results);
			free(each);
		}
	}
}

void dynamic_drop_target(struct qp *target, bool discards)
{
	if (qp_type_is_dynamic(target->type))
		dynamic_drop(target->engine, target, NULL,
			     discards ? IB_WC_SUCCESS : IB_WC_WR_FLUSH_ERR);
}

void dynamic_drop_link(struct engine *engine, const struct link *link)
{
	dynamic_drop(engine, NULL, link, IB_WC_REM_ABORT_ERR);
}

// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/*
 * A REQ, a REP and a REJ stand for MPA's frames, and a DREQ for the close of the TCP connection, which needs
 * no answer. The passive side's QP sends nothing until the RTU, as its data would overtake the REP.
 */
#include "core/cm/iwarp.h"

#include "core/cm/address.h"
#include "core/iwarp_qp.h"

/* Linux's TCP waits a second for its SYN to be answered, and twice as long each further time. */
enum { SYN_TIMEOUT_MS = 1000, SYN_RETRIES = 6 };

static struct node *iwarp_node(const struct cm_id *id)
{
	return id->cm->node;
}

static void iwarp_lock(struct engine *engine)
{
	if (!engine->node->is_stopped)
		lock_acquire(&engine->lock);
}

/* Whoever releases the CM's lock then announces what the engine has sent meanwhile. */
static void iwarp_unlock(struct engine *engine)
{
	cm_engine(engine->node)->endpoint.local_work |= 1U << engine->endpoint.index;
	if (!engine->node->is_stopped)
		lock_release(&engine->lock);
}

static int iwarp_check_param(const struct cm_id *id, const struct conn_param *param)
{
	const struct card *card = iwarp_node(id)->nic->card;

	if (param->private_data_len > card->max_private_data)
		return refuse(iwarp_node(id), EINVAL,
			      "CM: the card has room for %u bytes of private data",
			      card->max_private_data);
	if (max(param->responder_resources, param->initiator_depth) > card->max_qp_rd_atom)
		return refuse(iwarp_node(id), EINVAL, "CM: an IRD or ORD can't be above %u",
			      card->max_qp_rd_atom);
	return 0;
}

/* With its engine's lock. */
static int iwarp_check_qp(const struct cm_id *id, const struct qp *qp, uint32_t qpn)
{
	if (!qp || id->is_ud ||
	    qp->object.context->device != address_device(cm_fabric(id->cm), id->address))
		return refuse(iwarp_node(id), EINVAL,
			      "CM: iWARP connects an RC QP of the cm_id's device, and %#x is none",
			      qpn);
	if (qp->stream || qp->attr.qp_state > IB_QPS_RTR)
		return refuse(iwarp_node(id), EINVAL, "CM: QP %#x has a connection, or has had one",
			      qpn);
	return 0;
}

static int iwarp_take_qp(struct cm_id *id, uint32_t qpn)
{
	struct engine *engine = &iwarp_node(id)->engines[qpn_engine(qpn)];
	struct qp *qp;
	int error;

	if (!(data_engines(engine->node) & 1U << qpn_engine(qpn)))
		return iwarp_check_qp(id, NULL, qpn);
	iwarp_lock(engine);
	qp = qp_find(engine, qpn);
	error = iwarp_check_qp(id, qp, qpn);
	if (!error) {
		id->stream = (struct stream){ .engine = engine, .qp = qp };
		qp->stream = &id->stream;
	}
	iwarp_unlock(engine);
	return error;
}

/* Calls end, unless that is NULL, for a QP that has not left already. */
static void iwarp_release_qp(struct cm_id *id, void (*end)(struct qp *qp))
{
	struct stream *stream = &id->stream;

	if (!stream->engine)
		return;
	iwarp_lock(stream->engine);
	list_del(&stream->broken);
	if (stream->qp) {
		stream->qp->stream = NULL;
		if (end)
			end(stream->qp);
	}
	iwarp_unlock(stream->engine);
	*stream = (struct stream){ 0 };
}

/* Moves the QP to RTS with what the two sides have agreed. */
static int iwarp_start_qp(struct cm_id *id, bool awaits_rtu)
{
	struct qp_attr attr = { .dest_qp_num = id->agreed.qp_num,
				.sq_psn = id->sq_psn,
				.rq_psn = id->rq_psn,
				.max_rd_atomic = id->agreed.initiator_depth,
				.max_dest_rd_atomic = id->agreed.responder_resources };
	struct av av = { .source = id->address,
			 .dest = address_find(cm_fabric(id->cm), &id->dst.ip) };
	struct stream *stream = &id->stream;
	int error;

	iwarp_lock(stream->engine);
	error = stream->qp ? iwarp_qp_start(stream->qp, id->link, &av, &attr, awaits_rtu) : EINVAL;
	iwarp_unlock(stream->engine);
	return error;
}

/* Ends a connection or an attempt, and with it the QP. */
static void iwarp_end(struct cm_id *id, struct cm_event *event)
{
	iwarp_release_qp(id, qp_set_error);
	cm_close_with(id, CM_CLOSED, event);
}

/* MPA carries the private data, the IRD and the ORD, and nothing else. */
static struct conn_param iwarp_event_param(const struct conn_param *sent, uint8_t initiator_depth,
					   uint8_t responder_resources)
{
	struct conn_param param = { .initiator_depth = initiator_depth,
				    .responder_resources = responder_resources };

	if (sent) {
		param.private_data_len = sent->private_data_len;
		memcpy(param.private_data, sent->private_data, sent->private_data_len);
	}
	return param;
}

/* reject is NULL unless the peer has sent one. */
static void iwarp_fail(struct cm_id *id, int cause, const struct conn_param *reject)
{
	explain(iwarp_node(id), "CM: ports %u and %u can't connect: %s", id->src.port, id->dst.port,
		strerror(cause));
	iwarp_end(id, &(struct cm_event){ .type = cause == ETIMEDOUT ? CM_EVENT_UNREACHABLE :
						  cause == ECONNRESET || cause == ECONNREFUSED ?
								       CM_EVENT_REJECTED :
								       CM_EVENT_CONNECT_ERROR,
					  .status = -cause,
					  .param = iwarp_event_param(reject, 0, 0) });
}

/* As in Linux, this event has the QP's IRD as initiator_depth, and its ORD as responder_resources. */
static void iwarp_established(struct cm_id *id, const struct conn_param *reply)
{
	narrate(iwarp_node(id), "CM: ports %u and %u are connected", id->src.port, id->dst.port);
	id->state = CM_ESTABLISHED;
	cm_raise(id, &(struct cm_event){ .type = CM_EVENT_ESTABLISHED,
					 .param = iwarp_event_param(reply,
								    id->agreed.responder_resources,
								    id->agreed.initiator_depth) });
}

static void iwarp_disconnected(struct cm_id *id)
{
	narrate(iwarp_node(id), "CM: ports %u and %u are disconnected", id->src.port, id->dst.port);
	iwarp_end(id, &(struct cm_event){ .type = CM_EVENT_DISCONNECTED });
}

/* The TCP connection is made within the call, so that is where a missing listener is told. */
static int iwarp_check_listener(const struct cm_id *id)
{
	uint32_t holder = cm_find_peer_node(id);
	bool is_ours = holder == iwarp_node(id)->fabric.claims.node;
	bool is_there = is_ours ? !!cm_find_listener(id->cm, id->port_space, &id->dst) : holder;

	return is_there ? 0 :
			  refuse(iwarp_node(id), ECONNREFUSED, "CM: nothing listens at port %u",
				 id->dst.port);
}

static void iwarp_try_req(struct timer *timer)
{
	struct cm_id *id = container_of(timer, struct cm_id, response_timeout);

	if (id->state != CM_REQ_SENT)
		return;
	if (id->retries > SYN_RETRIES)
		iwarp_fail(id, ETIMEDOUT, NULL);
	else if (node_is_partitioned(iwarp_node(id)))
		engine_start_timer(cm_engine(iwarp_node(id)), timer,
				   SYN_TIMEOUT_MS * NS_PER_MS << id->retries++, iwarp_try_req);
	else if (!cm_send_req(id))
		iwarp_fail(id, ECONNREFUSED, NULL);
}

int iwarp_connect(struct cm_id *id, const struct conn_param *param)
{
	struct node *node = iwarp_node(id);
	int error;

	if (id->state != CM_ROUTE_RESOLVED)
		return refuse(node, EINVAL, "CM: a connect request needs a route");
	if (port_is_down(node))
		return refuse(node, ENETUNREACH, "CM: the RDMA port is down");
	error = iwarp_check_param(id, param);
	if (!error)
		error = iwarp_take_qp(id, param->qp_num);
	if (!error)
		error = iwarp_check_listener(id);
	if (error) {
		iwarp_release_qp(id, NULL);
		return error;
	}
	id->state = CM_REQ_SENT;
	id->agreed = *param;
	id->rq_psn = cm_new_psn(node);
	if (node->observer->connect_starts &&
	    node->observer->connect_starts(node->observer->injector))
		iwarp_fail(id, ECONNRESET, NULL);
	else
		iwarp_try_req(&id->response_timeout);
	return 0;
}

static int iwarp_check_request(const struct cm_id *id)
{
	if (id->state != CM_REQ_RCVD)
		return refuse(iwarp_node(id), EINVAL, "CM: there is no connect request");
	if (!id->link || port_is_down(iwarp_node(id)))
		return refuse(iwarp_node(id), ECONNRESET,
			      "CM: the active side has given up, or the RDMA port is down");
	return 0;
}

/* The passive side takes as many reads as the active side has asked to send, and sends no more than it takes. */
int iwarp_accept(struct cm_id *id, uint64_t user_handle, const struct conn_param *param)
{
	struct conn_param reply = *param, *agreed = &id->agreed;
	int error = iwarp_check_request(id);

	if (id->state != CM_REQ_RCVD)
		return error;
	reply.initiator_depth = agreed->initiator_depth =
		min(param->initiator_depth, agreed->initiator_depth);
	reply.responder_resources = agreed->responder_resources =
		max(param->responder_resources, agreed->responder_resources);
	if (!error)
		error = iwarp_check_param(id, param);
	if (!error)
		error = iwarp_take_qp(id, param->qp_num);
	if (!error)
		error = iwarp_start_qp(id, true);
	if (error) {
		iwarp_release_qp(id, NULL);
		cm_send(id, CM_REJ, REJ_CONSUMER_DEFINED, NULL);
		id->state = CM_CLOSED;
		return error;
	}
	id->user_handle = user_handle;
	cm_send(id, CM_REP, 0, &reply);
	iwarp_established(id, NULL);
	return 0;
}

int iwarp_reject(struct cm_id *id, const struct conn_param *param)
{
	int error = param ? iwarp_check_param(id, param) : 0;

	if (error)
		return error;
	error = iwarp_check_request(id);
	if (id->state == CM_REQ_RCVD) {
		cm_send(id, CM_REJ, REJ_CONSUMER_DEFINED, param);
		id->state = CM_CLOSED;
	}
	return error;
}

/* Linux would wait in the call for a connection that is being made, and then close it. */
void iwarp_disconnect(struct cm_id *id)
{
	id->disconnects_once_connected = id->state == CM_REQ_SENT;
	if (id->state != CM_ESTABLISHED)
		return;
	iwarp_release_qp(id, iwarp_qp_close);
	cm_send(id, CM_DREQ, 0, NULL);
	iwarp_disconnected(id);
}

void iwarp_abandon(struct cm_id *id)
{
	iwarp_release_qp(id, qp_set_error);
	if (id->state == CM_REQ_RCVD)
		cm_send(id, CM_REJ, REJ_CONSUMER_DEFINED, NULL);
	else if (id->state == CM_REQ_SENT || id->state == CM_ESTABLISHED)
		cm_send(id, CM_DREQ, 0, NULL);
}

/* A connect request that is still unanswered has no event. Its answer fails. */
void iwarp_lose_peer(struct cm_id *id)
{
	cm_set_link(id, NULL);
	if (id->state == CM_ESTABLISHED)
		iwarp_disconnected(id);
	else if (id->state == CM_REQ_SENT)
		iwarp_fail(id, ECONNRESET, NULL);
}

static void iwarp_receive_rep(struct cm_id *id, const struct packet *packet,
			      const struct conn_param *reply)
{
	int error;

	id->remote_handle = packet->source;
	id->sq_psn = packet->psn;
	id->agreed = conn_param_mirror(reply);
	error = iwarp_start_qp(id, false);
	cm_send(id, error ? CM_DREQ : CM_RTU, 0, NULL);
	if (error) {
		iwarp_fail(id, error, NULL);
		return;
	}
	iwarp_established(id, reply);
	if (id->disconnects_once_connected)
		iwarp_disconnect(id);
}

static void iwarp_receive_rtu(struct stream *stream)
{
	iwarp_lock(stream->engine);
	if (stream->qp)
		iwarp_qp_release_sq(stream->qp);
	iwarp_unlock(stream->engine);
}

static void iwarp_receive_answer(struct cm_id *id, const struct packet *packet,
				 const struct conn_param *param)
{
	if (packet->opcode == CM_REP)
		iwarp_receive_rep(id, packet, param);
	else if (packet->opcode == CM_REJ && packet->reject_reason == REJ_INVALID_SERVICE_ID)
		iwarp_fail(id, ECONNREFUSED, NULL);
	else if (packet->opcode == CM_REJ)
		iwarp_fail(id, ECONNRESET, param);
	else if (packet->opcode == CM_TIMEOUT)
		iwarp_fail(id, ETIMEDOUT, NULL);
}

void iwarp_receive(struct cm *cm, struct link *link, const struct packet *packet,
		   const struct cm_message *message)
{
	const struct conn_param *param = &message->param;
	struct cm_id *id;

	if (packet->opcode == CM_REQ) {
		cm_receive_req(cm, link, packet, message,
			       iwarp_event_param(param, param->responder_resources,
						 param->initiator_depth));
		return;
	}
	id = cm_find_addressee(cm, link, packet);
	if (!id)
		return;
	if (packet->opcode == CM_DREQ)
		iwarp_lose_peer(id);
	else if (id->state == CM_REQ_SENT)
		iwarp_receive_answer(id, packet, param);
	else if (id->state == CM_ESTABLISHED && packet->opcode == CM_RTU)
		iwarp_receive_rtu(&id->stream);
}

static struct stream *iwarp_take_broken_stream(struct engine *engine)
{
	struct stream *stream;

	iwarp_lock(engine);
	stream = list_first(&engine->broken_streams, struct stream, broken);
	if (stream)
		list_del(&stream->broken);
	iwarp_unlock(engine);
	return stream;
}

/* An active side that is still connecting finds its QP gone when the REP comes. */
SLOW_PATH void iwarp_close_broken_streams(struct node *node)
{
	STORE(node->has_broken_streams, false, SEQ_CST);
	for_each_bit(index, data_engines(node))
		for (struct stream *stream;
		     (stream = iwarp_take_broken_stream(&node->engines[index]));) {
			struct cm_id *id = container_of(stream, struct cm_id, stream);

			if (id->state == CM_ESTABLISHED)
				iwarp_disconnect(id);
		}
}

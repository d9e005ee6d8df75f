// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/*
 * InfiniBand's CM, with its sizes of private data and its reject reasons. For UD, a REQ and its REP or REJ
 * are the whole exchange, as SIDR's are. On an iWARP link, each call goes to iwarp.c.
 */
#include "core/cm/connection.h"

#include "core/cm/iwarp.h"
#include "core/cm/message.h"

enum { SIDR_UNSUPPORTED = 1, SIDR_REJECT = 2, TIMEWAIT_MS = 1000 };

/* Linux's: a message that has no answer is sent again after 4.3 s, up to 15 times. */
enum { RESPONSE_TIMEOUT = 20, MAX_CM_RETRIES = 15 };

#define PORT_IS_DOWN "one's RDMA port is down"
#define MESSAGES_ARE_LOST "their CM messages are lost"

static bool cm_is_iwarp(const struct cm *cm)
{
	return node_link(cm->node) == LINK_IWARP;
}

static uint8_t cm_private_data_size(enum cm_message_type type, bool is_ud)
{
	static const uint8_t sizes[2][CM_MESSAGES] = {
		{ [CM_REQ] = 56, [CM_REP] = 196, [CM_REJ] = 148 },
		{ [CM_REQ] = 180, [CM_REP] = 136, [CM_REJ] = 136 },
	};

	return sizes[is_ud][type];
}

static void cm_pad_private_data(struct cm *cm, struct cm_message *message,
				enum cm_message_type type)
{
	uint8_t sent = message->param.private_data_len;
	struct observer *observer = cm->node->observer;

	message->param.private_data_len = cm_private_data_size(type, message->is_ud);
	if (sent && sent < message->param.private_data_len && observer->pads_private_data)
		observer->pads_private_data(observer);
}

static void cm_rejected(struct cm_id *id, int32_t reason, const struct conn_param *param)
{
	struct cm_event event = { .type = CM_EVENT_REJECTED, .status = reason };

	explain(id->cm->node,
		"CM: the connection between ports %u and %u is rejected, for reason %d%s",
		id->src.port, id->dst.port, reason,
		reason == REJ_INVALID_SERVICE_ID ? ": nothing listens there" : "");
	if (id->is_ud) {
		event.type = CM_EVENT_UNREACHABLE;
		event.status = reason == REJ_INVALID_SERVICE_ID ? SIDR_UNSUPPORTED : SIDR_REJECT;
	}
	if (param)
		memcpy(event.param.private_data, param->private_data, sizeof(param->private_data));
	event.param.private_data_len = cm_private_data_size(CM_REJ, id->is_ud);
	cm_close_with(id, CM_CLOSED, &event);
}

static void cm_timed_out(struct cm_id *id, const char *cause)
{
	explain(id->cm->node, "CM: ports %u and %u can't connect, as %s", id->src.port,
		id->dst.port, cause);
	cm_close_with(id, CM_CLOSED,
		      &(struct cm_event){ .type = CM_EVENT_UNREACHABLE, .status = -ETIMEDOUT });
}

/* No step of setting up a connection passes a port that is down. Returns whether that has ended it. */
static bool cm_stop_at_down_port(struct cm_id *id)
{
	if (!port_is_down(id->cm->node))
		return false;
	cm_send(id, CM_TIMEOUT, 0, NULL);
	cm_timed_out(id, PORT_IS_DOWN);
	return true;
}

static void cm_disconnected(struct cm_id *id, int32_t status)
{
	narrate(id->cm->node, "CM: ports %u and %u are disconnected", id->src.port, id->dst.port);
	cm_close_with(id, CM_TIMEWAIT,
		      &(struct cm_event){ .type = CM_EVENT_DISCONNECTED, .status = status });
}

static void cm_established(struct cm_id *id)
{
	narrate(id->cm->node, "CM: ports %u and %u are connected", id->src.port, id->dst.port);
	id->state = CM_ESTABLISHED;
	cm_raise(id, &(struct cm_event){ .type = CM_EVENT_ESTABLISHED });
}

static bool cm_message_is_lost(const struct cm_id *id)
{
	const struct node *node = id->cm->node;
	struct passage passage = { .sender = id->sender,
				   .message = id->sent.type,
				   .transmission = id->retries };

	return node_is_partitioned(node) || id->retries < id->sent.forced_losses ||
	       impairment_strikes(&node->impairment, CM_MESSAGE_IS_LOST, passage);
}

/* Whether the latest message is still to be answered. An RTU goes again whenever its REP does. */
static bool cm_awaits_answer(const struct cm_id *id)
{
	static const enum cm_state states[CM_MESSAGES] = { [CM_REQ] = CM_REQ_SENT,
							   [CM_REP] = CM_REP_SENT,
							   [CM_RTU] = CM_ESTABLISHED,
							   [CM_DREQ] = CM_DREQ_SENT };

	return id->state >= CM_REQ_SENT && id->state == states[id->sent.type];
}

/* The peer's retries run out at about the same time. */
static void cm_give_up(struct cm_id *id)
{
	if (id->state == CM_DREQ_SENT) {
		cm_disconnected(id, -ETIMEDOUT);
		cm_disconnect(id);
		return;
	}
	cm_send(id, CM_TIMEOUT, REJ_TIMEOUT, NULL);
	if (id->state != CM_ESTABLISHED)
		cm_timed_out(id, id->sent.was_lost ? MESSAGES_ARE_LOST :
						     "the listener's backlog stays full");
}

static void cm_try_send(struct cm_id *id);

/* Linux sends an RTU again only as an answer, which is no retry. */
static void cm_count_retry(const struct cm_id *id)
{
	static const uint8_t kinds[CM_MESSAGES] = { [CM_REQ] = COUNT_CM_REQ_RETRIES,
						    [CM_REP] = COUNT_CM_REP_RETRIES,
						    [CM_DREQ] = COUNT_CM_DREQ_RETRIES };

	if (kinds[id->sent.type])
		count_one(address_counters(cm_engine(id->cm->node), id->address),
			  id->is_ud ? COUNT_CM_SIDR_REQ_RETRIES : kinds[id->sent.type]);
}

static void response_timer_fires(struct timer *timer)
{
	struct cm_id *id = container_of(timer, struct cm_id, response_timeout);

	if (!cm_awaits_answer(id) || (id->state < CM_ESTABLISHED && cm_stop_at_down_port(id)))
		return;
	if (id->retries++ >= MAX_CM_RETRIES) {
		cm_give_up(id);
		return;
	}
	cm_count_retry(id);
	cm_try_send(id);
}

static void cm_await_timeout(struct cm_id *id, bool was_lost)
{
	id->sent.was_lost = was_lost;
	if (id->state == CM_REQ_SENT)
		cm_set_link(id, NULL);
	engine_start_timer(cm_engine(id->cm->node), &id->response_timeout,
			   INT64_C(4096) << RESPONSE_TIMEOUT, response_timer_fires);
}

/* A lost answer is not sent again until the peer asks again, so the peer's timer must run. */
static void cm_try_send(struct cm_id *id)
{
	static const char *const names[CM_MESSAGES] = {
		[CM_REQ] = "REQ", [CM_REP] = "REP",   [CM_RTU] = "RTU",
		[CM_REJ] = "REJ", [CM_DREQ] = "DREQ", [CM_DREP] = "DREP"
	};
	const struct cm_sent *sent = &id->sent;

	if (cm_message_is_lost(id)) {
		explain(id->cm->node, "fault: the CM loses a %s from port %u to port %u",
			names[sent->type], id->src.port, id->dst.port);
		cm_count(id->cm, TX, id->address, sent->type, id->is_ud);
		if (cm_awaits_answer(id))
			cm_await_timeout(id, true);
		else if (sent->type != CM_DREQ)
			cm_send(id, CM_DROPPED, REJ_TIMEOUT, NULL);
	} else if (sent->type != CM_REQ) {
		cm_send(id, sent->type, sent->reject_reason, &sent->param);
	} else if (!cm_send_req(id)) {
		/* The peer's kernel would have had the REQ, and answered for want of a listener. */
		cm_count(id->cm, TX, id->address, CM_REQ, id->is_ud);
		cm_count(id->cm, RX, id->address, CM_REJ, id->is_ud);
		cm_rejected(id, REJ_INVALID_SERVICE_ID, NULL);
	}
}

/* As cm_send(), for a message that may be lost. The cm_id is in the state that follows the message. */
static void cm_transmit(struct cm_id *id, enum cm_message_type type, uint8_t reject_reason,
			const struct conn_param *param)
{
	struct node *node = id->cm->node;
	const struct observer *observer = node->observer;

	id->sent = (struct cm_sent){ .type = (uint8_t)type, .reject_reason = reject_reason };
	if (param)
		id->sent.param = *param;
	if (observer->cm_message_starts)
		id->sent.forced_losses = observer->cm_message_starts(observer->injector);
	if (!id->sender)
		id->sender = ++node->impairment.cm_ids;
	id->retries = 0;
	timer_stop(&id->response_timeout);
	cm_try_send(id);
}

/* Only the REJ of a REQ may be lost. Any other stands too for those with which retries would be answered. */
static void cm_send_rej(struct cm_id *id, uint8_t reason, const struct conn_param *param)
{
	if (id->state == CM_REQ_RCVD)
		cm_transmit(id, CM_REJ, reason, param);
	else
		cm_send(id, CM_REJ, reason, param);
}

int cm_connect(struct cm_id *id, const struct conn_param *param)
{
	uint8_t room = cm_private_data_size(CM_REQ, id->is_ud);
	struct node *node = id->cm->node;

	if (cm_is_iwarp(id->cm))
		return iwarp_connect(id, param);
	if (id->state != CM_ROUTE_RESOLVED || param->private_data_len > room)
		return refuse(node, EINVAL,
			      "CM: a connect request needs a route, and has room for %u bytes",
			      room);
	if (cm_stop_at_down_port(id))
		return 0;
	id->state = CM_REQ_SENT;
	id->agreed = *param;
	id->agreed.retry_count = min(param->retry_count, 7);
	id->rq_psn = cm_new_psn(node);
	if (node->observer->connect_starts &&
	    node->observer->connect_starts(node->observer->injector))
		cm_rejected(id, REJ_CONSUMER_DEFINED, NULL);
	else
		cm_transmit(id, CM_REQ, 0, NULL);
	return 0;
}

int cm_accept(struct cm_id *id, uint64_t user_handle, const struct conn_param *given)
{
	uint8_t room = cm_private_data_size(CM_REP, id->is_ud);
	struct conn_param param = *given;

	if (cm_is_iwarp(id->cm))
		return iwarp_accept(id, user_handle, given);
	if (id->state != CM_REQ_RCVD)
		return refuse(id->cm->node, EINVAL,
			      "CM: there is no connect request, or the active side has given up");
	if (param.private_data_len > room) {
		cm_reject(id, 0, NULL);
		return refuse(id->cm->node, EINVAL, "CM: an accept has room for %u bytes", room);
	}
	id->user_handle = user_handle;
	if (cm_stop_at_down_port(id))
		return 0;
	id->qkey = param.qkey = param.qkey ? param.qkey : id->qkey;
	id->agreed.responder_resources = param.responder_resources;
	id->agreed.initiator_depth = param.initiator_depth;
	id->state = id->is_ud ? CM_CLOSED : CM_REP_SENT;
	cm_transmit(id, CM_REP, 0, &param);
	return 0;
}

int cm_establish(struct cm_id *id)
{
	if (id->state != CM_REP_RCVD)
		return EINVAL;
	if (cm_stop_at_down_port(id))
		return 0;
	id->state = CM_ESTABLISHED;
	cm_transmit(id, CM_RTU, 0, NULL);
	if (!id->link)
		cm_disconnected(id, 0);
	return 0;
}

int cm_notify_established(struct cm_id *id)
{
	if (cm_is_iwarp(id->cm))
		return id->state > CM_ROUTE_RESOLVED ? 0 : EINVAL;
	if (id->state != CM_REP_SENT)
		return id->state == CM_ESTABLISHED ? EISCONN : EINVAL;
	cm_established(id);
	return 0;
}

static bool cm_is_connecting(const struct cm_id *id)
{
	return id->state >= CM_REQ_SENT && id->state <= CM_REP_RCVD;
}

int cm_reject(struct cm_id *id, uint8_t reason, const struct conn_param *param)
{
	uint8_t room = cm_private_data_size(CM_REJ, id->is_ud);

	if (reason && reason != REJ_CONSUMER_DEFINED && reason != REJ_VENDOR_OPTION_NOT_SUPPORTED)
		return refuse(id->cm->node, EINVAL, "CM: a program can't reject for reason %u",
			      reason);
	if (cm_is_iwarp(id->cm))
		return iwarp_reject(id, param);
	if (!cm_is_connecting(id) || (param && param->private_data_len > room))
		return refuse(id->cm->node, EINVAL,
			      "CM: a reject needs a connect request, and has room for %u bytes",
			      room);
	cm_send_rej(id, reason ? reason : REJ_CONSUMER_DEFINED, param);
	id->state = CM_CLOSED;
	return 0;
}

static void timewait_timer_fires(struct timer *timer)
{
	cm_raise(container_of(timer, struct cm_id, timewait),
		 &(struct cm_event){ .type = CM_EVENT_TIMEWAIT_EXIT });
}

/* As in the kernel, this is no error once there has been a connect request. */
int cm_disconnect(struct cm_id *id)
{
	if (cm_is_iwarp(id->cm)) {
		iwarp_disconnect(id);
	} else if (id->state == CM_ESTABLISHED) {
		id->state = CM_DREQ_SENT;
		cm_transmit(id, CM_DREQ, 0, NULL);
	} else if (id->state == CM_TIMEWAIT && !id->timewait.fire) {
		engine_start_timer(cm_engine(id->cm->node), &id->timewait, TIMEWAIT_MS * NS_PER_MS,
				   timewait_timer_fires);
	}
	return id->state > CM_ROUTE_RESOLVED ? 0 : EINVAL;
}

void cm_abandon(struct cm_id *id)
{
	if (cm_is_iwarp(id->cm))
		iwarp_abandon(id);
	else if (cm_is_connecting(id))
		cm_send_rej(id, id->state == CM_REQ_SENT ? REJ_TIMEOUT : REJ_CONSUMER_DEFINED,
			    NULL);
	else if (id->state == CM_ESTABLISHED)
		cm_transmit(id, CM_DREQ, 0, NULL);
	if (id->state >= CM_REQ_SENT)
		id->state = CM_CLOSED;
	cm_set_link(id, NULL);
}

static void cm_receive_rep(struct cm_id *id, const struct packet *packet,
			   const struct cm_message *message)
{
	struct cm_event event = { .type = CM_EVENT_CONNECT_RESPONSE,
				  .param = conn_param_mirror(&message->param) };
	uint8_t retry_count = id->agreed.retry_count;

	id->remote_handle = packet->source;
	if (cm_stop_at_down_port(id))
		return;
	id->sq_psn = packet->psn;
	id->agreed = event.param;
	id->agreed.retry_count = retry_count;
	event.param.retry_count = 0;
	id->state = id->is_ud ? CM_CLOSED : CM_REP_RCVD;
	if (id->is_ud) {
		event.type = CM_EVENT_ESTABLISHED;
		event.ah_attr = cm_ah_attr(id, &id->dst.ip);
		id->qkey = message->param.qkey;
	}
	cm_raise(id, &event);
}

static void cm_receive_for(struct cm_id *id, const struct packet *packet,
			   const struct cm_message *message)
{
	bool can_fail = cm_is_connecting(id) || id->state == CM_ESTABLISHED;
	bool is_loss = packet->reject_reason == REJ_TIMEOUT;
	enum cm_message_type type = packet->opcode;
	enum cm_state state = id->state;

	if (type == CM_REP && state == CM_REQ_SENT) {
		cm_receive_rep(id, packet, message);
	} else if (type == CM_RTU && state == CM_REP_SENT) {
		if (!cm_stop_at_down_port(id))
			cm_established(id);
	} else if (type == CM_DROPPED && cm_awaits_answer(id)) {
		cm_await_timeout(id, is_loss);
	} else if (type == CM_REJ && can_fail) {
		cm_rejected(id, packet->reject_reason, &message->param);
	} else if (type == CM_TIMEOUT && (is_loss ? cm_is_connecting(id) : can_fail)) {
		cm_timed_out(id, is_loss ? MESSAGES_ARE_LOST : PORT_IS_DOWN);
	} else if (type == CM_DREQ && state >= CM_REP_SENT && state <= CM_DREQ_SENT) {
		cm_transmit(id, CM_DREP, 0, NULL);
		cm_disconnected(id, 0);
	} else if (type == CM_DREP && state == CM_DREQ_SENT) {
		cm_disconnected(id, 0);
	}
	if (state == CM_DREQ_SENT)
		cm_disconnect(id);
}

bool cm_is_disconnect(const struct packet *packet)
{
	return packet->opcode == CM_DREQ || packet->opcode == CM_DREP;
}

/* An answer arrives, as what it answers went before the partition. The sender has judged our own messages. */
static bool cm_is_cut_off(const struct cm *cm, const struct link *link, enum cm_message_type type)
{
	return node_is_partitioned(cm->node) && !link_is_local(link) &&
	       (type == CM_REQ || type == CM_RTU || type == CM_DREQ);
}

void cm_receive(struct cm *cm, struct link *link, const struct packet *packet,
		const uint8_t *payload)
{
	struct cm_message message;
	struct cm_id *id;

	if (!cm_read_message(&message, packet, payload)) {
		link_fail(link, "it sent a malformed CM message");
		return;
	}
	id = cm_find_addressee(cm, link, packet);
	cm_count(cm, RX, id ? id->address : packet->dest_address, packet->opcode, message.is_ud);
	if (cm_is_iwarp(cm)) {
		iwarp_receive(cm, link, packet, &message);
		return;
	}
	if (cm_is_cut_off(cm, link, packet->opcode)) {
		cm_answer(cm, link, packet, &message, CM_DROPPED, REJ_TIMEOUT);
		return;
	}
	cm_pad_private_data(cm, &message, packet->opcode);
	if (packet->opcode == CM_REQ)
		cm_receive_req(cm, link, packet, &message, conn_param_mirror(&message.param));
	else if (id)
		cm_receive_for(id, packet, &message);
	else if (packet->opcode == CM_DREQ)
		cm_answer(cm, link, packet, &message, CM_DREP, 0);
}

/* An active side that has had its REP learns of the loss when it establishes. */
void cm_lose_link(struct link *link)
{
	list_for_each(struct cm_id, id, &link->cm_ids, link_item) {
		enum cm_state state = id->state;

		cm_set_link(id, NULL);
		if (cm_is_iwarp(id->cm))
			iwarp_lose_peer(id);
		else if (state == CM_ESTABLISHED || state == CM_DREQ_SENT)
			cm_disconnected(id, 0);
		else if (state >= CM_REQ_SENT && state < CM_REP_RCVD)
			cm_rejected(id, REJ_CONSUMER_DEFINED, NULL);
		if (state == CM_DREQ_SENT)
			cm_disconnect(id);
	}
}

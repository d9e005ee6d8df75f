// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "core/cm/message.h"

#include "core/capture.h"
#include "core/cm/address.h"
#include "core/cm/mad.h"
#include "fabric/rendezvous.h"

static void cm_message_convert(struct cm_message *message)
{
	message->src.port = htole16(message->src.port);
	message->dst.port = htole16(message->dst.port);
	message->param.qp_num = htole32(message->param.qp_num);
	message->param.qkey = htole32(message->param.qkey);
}

bool cm_read_message(struct cm_message *message, const struct packet *packet,
		     const uint8_t *payload)
{
	if (packet->size != sizeof(*message) || packet->opcode >= CM_MESSAGES)
		return false;
	memcpy(message, payload, sizeof(*message));
	cm_message_convert(message);
	message->is_ud = !!message->is_ud;
	return true;
}

/* Each message is one MAD. SIDR has its own request, and a reply that may refuse. */
void cm_count(const struct cm *cm, enum direction way, uint16_t address, enum cm_message_type type,
	      bool is_ud)
{
	struct counter_row *row = address_counters(cm_engine(cm->node), address);
	uint32_t kind = COUNT_TX_CM_REQ + type;

	if (type > CM_DREP || node_link(cm->node) == LINK_IWARP)
		return;
	if (is_ud)
		kind = type == CM_REQ ? COUNT_TX_CM_SIDR_REQ : COUNT_TX_CM_SIDR_REP;
	count_one(row, way + kind);
	count_one(row, way + COUNT_TX_MADS);
	count_packets(row, way, address_sends_ipv6(cm->node, address), 1, DETH_BYTES + MAD_BYTES);
}

void cm_set_link(struct cm_id *id, struct link *link)
{
	list_del(&id->link_item);
	id->link = link;
	if (link)
		list_move_tail(&link->cm_ids, &id->link_item);
}

/* The two nodes are those of the sender and of its peer. */
static void cm_capture(const struct cm_id *id, enum cm_message_type type, uint8_t reject_reason,
		       const struct conn_param *param, uint32_t node, uint32_t peer)
{
	static const uint8_t attributes[CM_MESSAGES] = {
		[CM_REQ] = MAD_REQ, [CM_REP] = MAD_REP,	  [CM_RTU] = MAD_RTU,
		[CM_REJ] = MAD_REJ, [CM_DREQ] = MAD_DREQ, [CM_DREP] = MAD_DREP
	};

	if (is_captured(id->cm->node) && attributes[type])
		mad_capture(&(struct mad_message){ id, param, node, peer, attributes[type],
						   reject_reason });
}

void cm_send(const struct cm_id *id, enum cm_message_type type, uint8_t reject_reason,
	     const struct conn_param *param)
{
	struct cm_message message = { .src = id->src,
				      .dst = id->dst,
				      .param = param ? *param : (struct conn_param){ 0 },
				      .port_space = (uint8_t)id->port_space,
				      .is_ud = id->is_ud };
	struct packet packet = { .kind = PACKET_CM,
				 .opcode = (uint8_t)type,
				 .reject_reason = reject_reason,
				 .size = sizeof(message),
				 .dest = id->remote_handle,
				 .source = id->handle,
				 .psn = id->rq_psn,
				 .attempt = id->comm_id,
				 .dest_address =
					 (uint8_t)address_find(cm_fabric(id->cm), &id->dst.ip) };
	struct node *node = id->cm->node;
	struct flow *flow;

	message.param.tos = id->tos;
	message.param.path_mtu = cm_path_mtu(id);
	if (!id->link)
		return;
	cm_count(id->cm, TX, id->address, type, id->is_ud);
	flow = flow_get(&cm_engine(node)->endpoint, id->link, CM_ENDPOINT);
	cm_capture(id, type, reject_reason, &message.param, node->fabric.claims.node,
		   id->link->peer);
	cm_message_convert(&message);
	flow_send(flow, &packet, &message);
}

/* What stands for the cm_id that a message from `src` to `dst` has not found. */
static struct cm_id cm_absent_id(struct cm *cm, const struct cm_addr *src,
				 const struct cm_addr *dst)
{
	return (struct cm_id){ .cm = cm,
			       .src = *dst,
			       .dst = *src,
			       .address = address_find(cm_fabric(cm), &dst->ip),
			       .path_mtu = node_active_mtu(cm->node) };
}

void cm_answer(struct cm *cm, struct link *link, const struct packet *packet,
	       const struct cm_message *message, enum cm_message_type type, uint8_t reject_reason)
{
	struct cm_id id = cm_absent_id(cm, &message->src, &message->dst);

	id.link = link;
	id.handle = packet->dest;
	id.remote_handle = packet->source;
	id.comm_id = packet->attempt;
	id.port_space = message->port_space;
	id.is_ud = message->is_ud;
	cm_send(&id, type, reject_reason, NULL);
}

void cm_close_with(struct cm_id *id, enum cm_state state, struct cm_event *event)
{
	id->state = state;
	cm_set_link(id, NULL);
	cm_raise(id, event);
}

uint32_t cm_new_psn(struct node *node)
{
	return (cm_engine(node)->serial++ * 40503 + node->fabric.claims.node * 7919) & IB_PSN_MASK;
}

/* Where no process has the port, the REQ would still go, and the kernel there would reject it. */
static void cm_capture_unheard_req(const struct cm_id *id)
{
	struct cm_id peer = cm_absent_id(id->cm, &id->src, &id->dst);
	uint32_t node = id->cm->node->fabric.claims.node;

	peer.remote_handle = id->handle;
	peer.comm_id = id->comm_id;
	peer.port_space = id->port_space;
	peer.is_ud = id->is_ud;
	cm_capture(id, CM_REQ, 0, &id->agreed, node, 0);
	cm_capture(&peer, CM_REJ, REJ_INVALID_SERVICE_ID, &(struct conn_param){ 0 }, 0, node);
}

bool cm_send_req(struct cm_id *id)
{
	struct node *node = id->cm->node;

	id->comm_id = (uint16_t)cm_engine(node)->serial++;
	cm_set_link(id, fabric_live_link(&node->fabric, cm_find_peer_node(id)));
	cm_send(id, CM_REQ, 0, &id->agreed);
	if (!id->link)
		cm_capture_unheard_req(id);
	return id->link;
}

struct conn_param conn_param_mirror(const struct conn_param *theirs)
{
	struct conn_param ours = *theirs;

	ours.responder_resources = theirs->initiator_depth;
	ours.initiator_depth = theirs->responder_resources;
	ours.retry_count = min(theirs->retry_count, 7);
	ours.rnr_retry_count = min(theirs->rnr_retry_count, 7);
	return ours;
}

static bool cm_backlog_is_full(const struct cm_id *listener)
{
	uint32_t unread = 0;

	for (const struct list_item *item = listener->requests.first; item; item = item->next)
		unread++;
	return unread >= listener->backlog;
}

/* Linux drops a REQ, so that its sender tries again. SIDR and iWARP reject. */
static void cm_refuse_over_backlog(const struct cm_id *listener, struct link *link,
				   const struct packet *packet, const struct cm_message *message)
{
	struct cm *cm = listener->cm;
	bool rejects = listener->is_ud || node_link(cm->node) == LINK_IWARP;

	explain(cm->node, "CM: port %u %s a connect request, as its backlog of %u is full",
		listener->src.port, rejects ? "rejects" : "drops", listener->backlog);
	cm_answer(cm, link, packet, message, rejects ? CM_REJ : CM_DROPPED, REJ_CONSUMER_DEFINED);
}

void cm_receive_req(struct cm *cm, struct link *link, const struct packet *packet,
		    const struct cm_message *message, struct conn_param shown)
{
	struct cm_id *listener = cm_find_listener_for(cm, link, message->port_space, &message->src,
						      &message->dst),
		     *id;

	if (port_is_down(cm->node)) {
		cm_answer(cm, link, packet, message, CM_TIMEOUT, 0);
		return;
	}
	if (listener && cm_backlog_is_full(listener)) {
		cm_refuse_over_backlog(listener, link, packet, message);
		return;
	}
	id = listener && listener->is_ud == message->is_ud ?
		     cm_id_new(cm, listener->port_space, listener->is_ud) :
		     NULL;
	if (!id) {
		cm_answer(cm, link, packet, message, CM_REJ,
			  listener ? REJ_NO_RESOURCES : REJ_INVALID_SERVICE_ID);
		return;
	}
	cm_set_link(id, link);
	id->remote_handle = packet->source;
	id->comm_id = packet->attempt;
	id->state = CM_REQ_RCVD;
	id->src = message->dst;
	id->dst = message->src;
	id->address = address_find_own(cm_fabric(cm), &id->src.ip);
	id->is_uc = listener->is_uc;
	id->tos = message->param.tos;
	id->path_mtu = min(message->param.path_mtu, (uint8_t)IB_MTU_4096);
	id->sq_psn = packet->psn;
	id->rq_psn = cm_new_psn(cm->node);
	id->agreed = conn_param_mirror(&message->param);
	list_move_tail(&cm->passive[packet->source & MAX_CM_IDS], &id->index_item);
	list_move_tail(&listener->requests, &id->owner_item);
	cm_show(id);
	cm_raise(listener, &(struct cm_event){ .type = CM_EVENT_CONNECT_REQUEST,
					       .handle = id->handle,
					       .param = shown });
}

/* An active side that gives up does not know the passive side's handle yet. */
struct cm_id *cm_find_addressee(const struct cm *cm, const struct link *link,
				const struct packet *packet)
{
	struct cm_id *id = table_get(&cm->ids, packet->dest);

	if (!packet->dest)
		list_for_each(struct cm_id, each, &cm->passive[packet->source & MAX_CM_IDS],
			      index_item)
			if (each->link == link && each->comm_id == packet->attempt)
				id = each;
	return id && id->link == link && id->comm_id == packet->attempt ? id : NULL;
}

// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/*
 * The steps are the specification's: check the packet, the QP's state, the PSN, the length, the rkey and
 * the receive WQE; execute; acknowledge; complete. The ACK goes before the CQE, as the program may exit
 * once it has the CQE.
 */
#include "core/responder.h"

#include "core/dynamic.h"
#include "core/grh.h"
#include "core/mtu.h"
#include "core/multicast.h"
#include "core/sequence.h"
#include "fabric/addresses.h"

/*
 * This and the next return false, which ends the message. UC just drops what it can't execute, and the
 * target of a dynamic connection goes on for its other initiators.
 */
static SLOW_PATH bool send_nak(const struct request *request, enum aeth_syndrome syndrome)
{
	struct qp *qp = request->qp;

	acknowledge(request, syndrome);
	if (qp->type == IB_QPT_RC) {
		object_raise(&qp->object, syndrome == AETH_NAK_REMOTE_ACCESS ?
						  IB_EVENT_QP_ACCESS_ERR :
						  IB_EVENT_QP_REQ_ERR);
		qp_set_error(qp);
	}
	return false;
}

static SLOW_PATH bool fail_recv_wqe(const struct request *request, enum ib_wc_status status)
{
	struct qp *qp = request->qp;

	acknowledge(request, status == IB_WC_LOC_LEN_ERR ? AETH_NAK_INVALID_REQUEST :
							   AETH_NAK_REMOTE_OPERATION);
	rq_complete(qp, request->responder,
		    &(struct cqe){ .status = status, .opcode = IB_WC_RECV });
	if (qp->type == IB_QPT_RC || qp->nic->card->errors_are_fatal ||
	    (status != IB_WC_LOC_LEN_ERR && !qp_type_is_dynamic(qp->type)))
		qp_set_error(qp);
	return false;
}

/* On iWARP this ends the connection. */
static SLOW_PATH bool send_rnr_nak(const struct request *request)
{
	explain(request->engine->node, "QP %#x: a %s of %u bytes finds no receive WR",
		request->qp->qpn, wr_name(request->packet->opcode), request->packet->length);
	count_one(request->qp->counters, COUNT_OUT_OF_BUFFER);
	acknowledge(request, AETH_RNR_NAK);
	request->responder->has_sent_nak = true;
	if (request->qp->stream)
		qp_set_error(request->qp);
	return false;
}

static bool check_recv_wqe(const struct request *request)
{
	return rq_take_wqe(request->qp, request->responder) || send_rnr_nak(request);
}

/* Sets the range to this segment of the memory that the message names. An empty message needs no rkey. */
static bool check_rkey(const struct request *request, const struct accessor *who,
		       struct mr_range *range)
{
	const struct packet *packet = request->packet;
	const struct qp *qp = request->qp;
	enum ib_access right = who->right;

	*range = (struct mr_range){ 0 };
	if (!(qp->attr.qp_access_flags & right) ||
	    (right != IB_ACCESS_REMOTE_WRITE && !qp->attr.max_dest_rd_atomic)) {
		explain(qp_node(qp),
			"QP %#x: its qp_access_flags or max_dest_rd_atomic allow no %s", qp->qpn,
			who->operation);
		return send_nak(request, AETH_NAK_INVALID_REQUEST);
	}
	if (qp->nic->knows_peer && !qp->nic->knows_peer(qp, packet_source(request->link, packet))) {
		explain(qp_node(qp), "QP %#x: its PD has no AH for QP %#x, which a %s needs",
			qp->qpn, packet->source, who->operation);
		return send_nak(request, AETH_NAK_REMOTE_OPERATION);
	}
	if (packet->length && !mr_get(who, packet->rkey, packet->va, packet->length, range))
		return send_nak(request, AETH_NAK_REMOTE_ACCESS);
	range->offset += packet->offset;
	return true;
}

static bool check_length(const struct request *request)
{
	const struct packet *packet = request->packet;
	uint8_t mtu = request->qp->attr.path_mtu;

	if (link_drops(request->engine->node, packet->mtu, packet->length)) {
		mtu_report_too_long(request->qp, packet);
		count_one(request->qp->counters, COUNT_RX_DROPS);
		acknowledge(request, AETH_DROPPED);
		return false;
	}
	if (packet->mtu == mtu || packet->length <= mtu_bytes(min(packet->mtu, mtu)))
		return true;
	mtu_report_mismatch(request->qp, packet);
	return send_nak(request, AETH_NAK_INVALID_REQUEST);
}

/* Every request on XRC names an SRQ, which must be of the target's domain. */
static bool check_xrc_srq(const struct request *request)
{
	return !request->qp->xrc_role || request->qp->srq ||
	       send_nak(request, AETH_NAK_INVALID_REQUEST);
}

/* A DC target has no max_dest_rd_atomic, and SRD has no limit. */
static bool check_rd_atomic_depth(const struct request *request)
{
	const struct packet *packet = request->packet;
	const struct qp *qp = request->qp;

	if (qp->type != IB_QPT_RC || packet->offset ||
	    packet->rd_atomic_depth <= qp->attr.max_dest_rd_atomic)
		return true;
	explain(qp_node(qp),
		"QP %#x: QP %#x has %u reads and atomics outstanding, as each counts until polled, and max_dest_rd_atomic is %u",
		qp->qpn, packet->source, packet->rd_atomic_depth, qp->attr.max_dest_rd_atomic);
	return send_nak(request, AETH_NAK_INVALID_REQUEST);
}

/*
 * A program may watch its memory for a write or an atomic, and take that for a reply. One from this process
 * counts only at a QP that waits for a reply, or each write would be news of itself.
 */
static void note_possible_reply(const struct request *request)
{
	if (!link_is_local(request->link) || request->qp->watched.count)
		note_news(&request->engine->node->news);
}

static bool scatter_to_recv_wqe(const struct request *request, uint32_t offset, const uint8_t *from,
				uint32_t size)
{
	const struct qp *qp = request->qp;
	struct accessor who = { qp->engine, qp->srq ? qp->srq->object.pd : qp->object.pd, qp->qpn,
				"receive", IB_ACCESS_LOCAL_WRITE };
	enum ib_wc_status status =
		sg_scatter(&who, &request->responder->wqe.sg_list, offset, from, size);

	return !status || fail_recv_wqe(request, status);
}

static bool execute_write(const struct request *request)
{
	struct accessor who =
		qp_accessor(request->qp, request->packet->opcode, IB_ACCESS_REMOTE_WRITE);
	const struct packet *packet = request->packet;
	struct mr_range range;
	bool is_ready;

	if (!check_rkey(request, &who, &range))
		return false;
	is_ready = packet->opcode != IB_WR_RDMA_WRITE_WITH_IMM || check_recv_wqe(request);
	if (is_ready && range.mr) {
		note_possible_reply(request);
		mr_write(&who, &range, request->payload, packet->size);
	}
	mr_put(&range);
	return is_ready;
}

static bool execute_read(const struct request *request)
{
	struct accessor who =
		qp_accessor(request->qp, request->packet->opcode, IB_ACCESS_REMOTE_READ);
	struct packet response;
	struct flow *flow = response_flow(request);
	struct mr_range range;
	uint8_t *payload;

	if (!check_rkey(request, &who, &range))
		return false;
	response_init(&response, request, AETH_ACK,
		      segment_size(request->packet->length, request->packet->offset));
	payload = flow ? flow_reserve(flow, response.size, FULL_QUEUE) : NULL;
	if (payload && range.mr)
		mr_read(&who, &range, payload, response.size);
	if (payload) {
		response_capture(request, &response, payload);
		flow_commit(flow, &response);
	}
	mr_put(&range);
	return true;
}

static void send_atomic_result(const struct request *request, uint64_t result)
{
	uint64_t value = htole64(result);
	struct packet response;

	response_init(&response, request, AETH_ACK, sizeof(value));
	response_capture(request, &response, &value);
	flow_send(response_flow(request), &response, &value);
}

static SLOW_PATH bool refuse_misaligned(const struct request *request)
{
	explain(request->engine->node, "QP %#x: an atomic's address is no multiple of 8",
		request->qp->qpn);
	return send_nak(request, AETH_NAK_INVALID_REQUEST);
}

static SLOW_PATH bool execute_atomic(const struct request *request)
{
	struct accessor who =
		qp_accessor(request->qp, request->packet->opcode, IB_ACCESS_REMOTE_ATOMIC);
	bool adds = request->packet->opcode == IB_WR_ATOMIC_FETCH_AND_ADD, is_aligned;
	uint64_t operands[2], value;
	struct mr_range range;

	if (!request->qp->nic->card->has_atomics)
		return send_nak(request, AETH_NAK_INVALID_REQUEST);
	if (!check_rkey(request, &who, &range))
		return false;
	note_possible_reply(request);
	memcpy(operands, request->payload, sizeof(operands));
	value = le64toh(operands[0]);
	is_aligned = !(request->packet->va % IB_ATOMIC_BYTES) &&
		     mr_atomic(&who, &range, adds ? UMEM_FETCH_ADD : UMEM_COMPARE_SWAP, &value,
			       le64toh(operands[1]));
	mr_put(&range);
	if (!is_aligned)
		return refuse_misaligned(request);
	if (request->packet->attempt & ATTEMPT_RECOVERS)
		save_atomic_result(request, value);
	send_atomic_result(request, value);
	return true;
}

/* It needs a write's rights, and its bytes keep their order between CPUs as a write's do. */
static SLOW_PATH bool execute_atomic_write(const struct request *request)
{
	struct accessor who = qp_accessor(request->qp, WR_ATOMIC_WRITE, IB_ACCESS_REMOTE_WRITE);
	struct mr_range range;
	bool is_aligned;
	uint64_t value;

	if (!request->qp->nic->card->has_atomic_write)
		return send_nak(request, AETH_NAK_INVALID_REQUEST);
	if (!check_rkey(request, &who, &range))
		return false;
	note_possible_reply(request);
	memcpy(&value, request->payload, sizeof(value));
	is_aligned = !(request->packet->va % IB_ATOMIC_BYTES) &&
		     mr_atomic(&who, &range, UMEM_SWAP, &value, 0);
	mr_put(&range);
	return is_aligned || refuse_misaligned(request);
}

static bool execute_segment(const struct request *request)
{
	const struct packet *packet = request->packet;

	if (wr_is_send(packet->opcode))
		return check_recv_wqe(request) &&
		       scatter_to_recv_wqe(request, packet->offset, request->payload, packet->size);
	if (wr_is_write(packet->opcode))
		return execute_write(request);
	if (packet->opcode == WR_ATOMIC_WRITE)
		return execute_atomic_write(request);
	if (!check_rd_atomic_depth(request))
		return false;
	return packet->opcode == IB_WR_RDMA_READ ? execute_read(request) : execute_atomic(request);
}

static struct cqe recv_cqe(const struct request *request)
{
	const struct packet *packet = request->packet;
	bool has_imm = packet->opcode == IB_WR_SEND_WITH_IMM ||
		       packet->opcode == IB_WR_RDMA_WRITE_WITH_IMM;

	return (struct cqe){
		.opcode = wr_is_send(packet->opcode) ? IB_WC_RECV : IB_WC_RECV_RDMA_WITH_IMM,
		.byte_len = packet->length,
		.imm = packet->imm,
		.flags = has_imm			       ? IB_WC_WITH_IMM :
			 packet->opcode == IB_WR_SEND_WITH_INV ? IB_WC_WITH_INV :
								 0,
		.src_qp = qp_type_is_dynamic(packet->kind) ? packet->source : 0,
		.source_address = packet_source(request->link, packet),
		.slid = address_lid(request->link->fabric, packet_source(request->link, packet)),
		.sl = request->qp->av.attr.sl,
		.is_solicited = packet->flags & PACKET_SOLICITED,
	};
}

static void complete_message(const struct request *request)
{
	const struct packet *packet = request->packet;
	struct node *node = request->engine->node;
	struct cqe cqe = recv_cqe(request);
	struct qp *qp = request->qp;

	if (packet->opcode == IB_WR_SEND_WITH_INV) {
		struct accessor who = qp_accessor(qp, packet->opcode, IB_ACCESS_LOCAL_READ);

		if (!mw_invalidate(&who, packet->imm)) {
			fail_recv_wqe(request, IB_WC_LOC_PROT_ERR);
			return;
		}
	}
	*request->psn = psn_after(packet->psn, packet->length, packet->mtu);
	request->responder->msn++;
	qp_show_psns(qp);
	if (!wr_is_rd_atomic(packet->opcode))
		acknowledge(request, AETH_ACK);
	note_payload(node, AS_RESPONDER, packet->length);
	if (wr_is_send(packet->opcode) || packet->opcode == IB_WR_RDMA_WRITE_WITH_IMM)
		rq_complete(qp, request->responder, &cqe);
	else if (node->observer->request_executes)
		node->observer->request_executes(packet);
}

/* Only a read is executed again. An atomic gets its first result, and a send or write just its ACK. */
static SLOW_PATH void receive_duplicate(const struct request *request)
{
	const struct packet *packet = request->packet;
	uint64_t result;

	if (!check_xrc_srq(request))
		return;
	if (packet->opcode == IB_WR_RDMA_READ)
		execute_read(request);
	else if (wr_is_atomic(packet->opcode) && find_atomic_result(request, &result))
		send_atomic_result(request, result);
	else if (wr_is_atomic(packet->opcode))
		acknowledge(request, AETH_LOST);
	else if (packet->offset + packet->size == packet->length)
		acknowledge(request, AETH_ACK);
}

static void receive_connected(const struct request *request)
{
	const struct packet *packet = request->packet;
	struct qp *qp = request->qp;
	struct responder *responder = request->responder;
	uint32_t end = packet->offset + request_span(packet);
	enum sequence sequence = check_psn(request);

	if (sequence == SEQUENCE_DUPLICATE)
		receive_duplicate(request);
	if (sequence != SEQUENCE_EXPECTED)
		return;
	if (qp->attr.qp_state == IB_QPS_RTR && !responder->has_had_request &&
	    !qp_type_is_dynamic(qp->type))
		object_raise(&qp->object, IB_EVENT_COMM_EST);
	responder->has_had_request = true;
	responder->offset = 0;
	if (!check_length(request) || !check_xrc_srq(request) || !execute_segment(request))
		return;
	responder->length = packet->length;
	responder->opcode = packet->opcode;
	if (end < packet->length)
		responder->offset = end;
	else
		complete_message(request);
}

static SLOW_PATH void receive_datagram(const struct request *request, const struct gid *dgid)
{
	const struct packet *packet = request->packet;
	struct node *node = request->engine->node;
	struct gid sgid = address_gid(&node->fabric, packet_source(request->link, packet));
	struct cqe cqe = recv_cqe(request);
	uint8_t grh[IB_GRH_BYTES];

	if (packet->length > port_max_datagram(node)) {
		mtu_report_too_long(request->qp, packet);
		count_one(request->qp->counters, COUNT_RX_DROPS);
		return;
	}
	if (packet->qkey != request->qp->attr.qkey) {
		explain(node, "QP %#x: drops a datagram whose Q_Key is %#x", request->qp->qpn,
			packet->qkey);
		count_one(request->qp->counters, COUNT_RX_DROPS);
		return;
	}
	grh_write(grh, packet, &sgid, dgid);
	if (!check_recv_wqe(request) || !scatter_to_recv_wqe(request, 0, grh, IB_GRH_BYTES) ||
	    !scatter_to_recv_wqe(request, IB_GRH_BYTES, request->payload, packet->length))
		return;
	note_payload(node, AS_RESPONDER, packet->length);
	cqe.byte_len += IB_GRH_BYTES;
	cqe.flags |= route_header(packet->grh) == HEADER_NONE ? 0 : IB_WC_GRH;
	cqe.sl = route_sl(packet->grh);
	cqe.src_qp = packet->source;
	cqe.is_ipv4 = route_header(packet->grh) == HEADER_IP && gid_is_ipv4(dgid);
	rq_complete(request->qp, request->responder, &cqe);
}

static bool check_qp_state(const struct qp *qp, const struct packet *packet)
{
	enum ib_qp_type type = packet->kind == PACKET_DC ? IB_QPT_DCT : packet->kind;

	return qp && qp->type == type && qp_takes_requests(qp) && qp->attr.qp_state >= IB_QPS_RTR &&
	       qp->attr.qp_state != IB_QPS_ERR && !port_is_down(qp_node(qp));
}

static void receive_multicast(struct request *request)
{
	const struct counter_row *counted = NULL;
	struct gid mgid;

	memcpy(&mgid, request->payload, sizeof(mgid));
	request->payload += sizeof(mgid);
	list_for_each(struct mcast_attachment, each, &request->engine->mcast_attachments,
		      in_engine) {
		request->qp = each->qp;
		request->responder = &each->qp->responder;
		if (!gid_equals(&each->mgid, &mgid) ||
		    each->mlid != route_dlid(request->packet->grh) ||
		    !check_qp_state(each->qp, request->packet))
			continue;
		if (!counted || counted != each->qp->counters)
			count_request_over(each->qp->counters, RX,
					   node_link(qp_node(each->qp)) == LINK_ROCE &&
						   !gid_is_ipv4(&mgid),
					   request->packet);
		counted = each->qp->counters;
		receive_datagram(request, &mgid);
	}
}

static bool check_packet(const struct card *card, const struct link *link,
			 const struct packet *packet)
{
	uint32_t segment = segment_size(packet->length, packet->offset);

	if (packet->kind < PACKET_RC || packet->kind > PACKET_DC ||
	    qpn_node(packet->source) != link->peer || packet->source_address >= MAX_ADDRESSES)
		return false;
	if (packet->opcode == OPCODE_CONNECT)
		return qp_type_is_dynamic(packet->kind) && !packet->size;
	if (!qp_type_has(packet->kind, packet->opcode) || wr_is_local(packet->opcode))
		return false;
	if (packet->kind == PACKET_UD)
		return !packet->offset && packet->length <= card_max_datagram(card) &&
		       packet->size ==
			       segment +
				       (packet->dest == IB_MULTICAST_QPN ? sizeof(struct gid) : 0);
	if (packet->mtu < IB_MTU_256 || packet->mtu > IB_MTU_4096 || packet->length > MAX_MESSAGE ||
	    (!segment && (packet->length || packet->offset)))
		return false;
	if (wr_is_atomic(packet->opcode) || packet->opcode == WR_ATOMIC_WRITE)
		return packet->length == IB_ATOMIC_BYTES && !packet->offset &&
		       packet->size == (wr_is_atomic(packet->opcode) ? 2U : 1U) * IB_ATOMIC_BYTES;
	if (packet->opcode == IB_WR_RDMA_READ)
		return !packet->size;
	return packet->size == segment ||
	       (packet->attempt & ATTEMPT_RECOVERS && packet->size && packet->size < segment);
}

/* A connected QP takes packets only along the path of its own AV, by which its responses go back. */
static bool check_path(const struct qp *qp, const struct link *link, const struct packet *packet)
{
	if (packet->kind > PACKET_UC ||
	    (packet_source(link, packet) == qp->av.dest &&
	     packet_dest(link, packet) == qp->av.source) ||
	    node_link(qp_node(qp)) == LINK_IWARP)
		return true;
	return refuse(qp_node(qp), false, "QP %#x: its address vector does not lead back to QP %#x",
		      qp->qpn, packet->source);
}

static bool check_addressee(const struct request *request)
{
	const struct packet *packet = request->packet;

	return check_qp_state(request->qp, packet) &&
	       device_has_slot(request->link->fabric, request->qp->object.context->device,
			       packet->dest_address) &&
	       check_path(request->qp, request->link, packet);
}

/* Returns false if the request is of a dynamic connection that does not exist. */
static bool find_responder(struct request *request)
{
	struct qp *qp = request->qp;
	struct dynamic_connection *connection =
		qp_type_is_dynamic(qp->type) ? dynamic_find(qp, request->packet) : NULL;

	request->responder = connection ? &connection->responder : &qp->responder;
	request->psn = connection ? &connection->psn : &qp->attr.rq_psn;
	return connection || !qp_type_is_dynamic(qp->type);
}

static SLOW_PATH void explain_drop(const struct request *request)
{
	const struct packet *packet = request->packet;
	const struct node *node = request->engine->node;
	const char *name = wr_name(packet->opcode);
	const struct qp *qp = request->qp;

	if (!qp || qp->attr.qp_state != IB_QPS_ERR)
		explain(node, "QP %#x: is not there, or not ready, for a %s from QP %#x",
			packet->dest, name, packet->source);
	else
		explain(node, "QP %#x: is in the error state, and so drops a %s from QP %#x",
			packet->dest, name, packet->source);
}

/* The requester has judged a request of this process's own. */
static bool request_is_cut_off(const struct request *request)
{
	const struct node *node = request->engine->node;

	return node_is_partitioned(node) && !link_is_local(request->link) &&
	       node_link(node) != LINK_IWARP && request->packet->opcode != OPCODE_CONNECT;
}

/* To a requester that recovers, a port that is down is one more loss. */
static SLOW_PATH void drop_request(const struct request *request)
{
	const struct packet *packet = request->packet;

	if (!packet->offset)
		explain_drop(request);
	count_dropped_request(request->engine, packet);
	acknowledge(request,
		    packet->attempt & ATTEMPT_RECOVERS && port_is_down(request->engine->node) ?
			    AETH_LOST :
			    AETH_DROPPED);
}

void responder_receive_at(struct qp *qp, struct engine *engine, struct link *link,
			  const struct packet *packet, const uint8_t *payload)
{
	struct request request = { engine, link, packet, payload, qp, NULL, NULL };

	if (!check_packet(engine->node->nic->card, link, packet)) {
		link_fail(link, "it sent a malformed request");
	} else if (request_is_cut_off(&request)) {
		acknowledge(&request, AETH_LOST);
	} else if (packet->kind == PACKET_UD && packet->dest == IB_MULTICAST_QPN) {
		receive_multicast(&request);
	} else if (packet->opcode == OPCODE_CONNECT) {
		count_one(address_counters(engine, packet->dest_address), COUNT_RX_CONNECTS);
		dynamic_accept(engine, link, packet, check_addressee(&request) ? request.qp : NULL);
	} else if (!check_addressee(&request) || !find_responder(&request)) {
		drop_request(&request);
	} else if (packet->kind == PACKET_UD) {
		struct gid dgid = address_gid(link->fabric, packet_dest(link, packet));

		count_request(request.qp->counters, RX, engine->node, packet);
		receive_datagram(&request, &dgid);
	} else {
		count_request(request.qp->counters, RX, engine->node, packet);
		receive_connected(&request);
	}
}

void responder_receive(struct engine *engine, struct link *link, const struct packet *packet,
		       const uint8_t *payload)
{
	responder_receive_at(qp_find(engine, packet->dest), engine, link, packet, payload);
}

// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "core/capture.h"

/* The AETH's syndromes. An ACK's credit count is the one that says there is no end-to-end flow control. */
enum {
	SYNDROME_ACK = 0x1f,
	SYNDROME_RNR_NAK = 0x20,
	SYNDROME_PSN_SEQUENCE = 0x60,
	SYNDROME_INVALID_REQUEST,
	SYNDROME_REMOTE_ACCESS,
	SYNDROME_REMOTE_OPERATION,
	RNR_TIMER_MASK = 0x1f,
};

struct tap_port capture_port(struct node *node, uint16_t address)
{
	struct fabric *fabric = &node->fabric;
	struct tap_port port = { .gid = address_gid(fabric, address),
				 .lid = address_lid(fabric, address) };

	device_mac(address_machine(address), address_device(fabric, address), port.mac);
	return port;
}

void capture_send(struct node *node, const struct link *link, struct captures_told *told,
		  struct tap_record record, const void *payload, uint32_t size)
{
	tap_send(&node->fabric.tap, link ? &link->captures : NULL, told, record, payload, size);
}

static uint8_t bth_transport_of(const struct packet *request)
{
	switch (request->kind) {
	case PACKET_RC:
		return qpn_is_xrc_target(request->dest) ? BTH_XRC : BTH_RC;
	case PACKET_UC:
		return BTH_UC;
	case PACKET_UD:
		return BTH_UD;
	default:
		return BTH_VENDOR;
	}
}

/* As the packet leaves its port, before any router has lowered its hop limit. */
static struct tap_record record_along(struct node *node, const struct av *av,
				      const struct packet *packet)
{
	struct tap_record record = { .source_qp = packet->source,
				     .dest_qp = packet->dest,
				     .psn = packet->psn,
				     .flow_label = av->attr.flow_label,
				     .from = capture_port(node, av->source),
				     .has_grh = av->header != HEADER_NONE,
				     .hop_limit = av->attr.hop_limit,
				     .traffic_class = av->attr.traffic_class,
				     .sl = av->attr.sl };

	if (av->dest != NO_ADDRESS) {
		record.to = capture_port(node, av->dest);
		record.hop_limit += node->fabric.description.routers;
	}
	record.to.gid = av->attr.dgid;
	record.to.lid = av->attr.dlid;
	return record;
}

/*
 * The core asks for a read segment by segment. On a wire one request asks for all that is left, and its response
 * starts with a First packet. Returns the offset at which that request starts.
 */
static uint32_t read_start(struct captured_read *read, const struct packet *request)
{
	if (!request->offset || request->offset != read->next || request->psn != read->psn ||
	    request->attempt != read->attempt)
		*read = (struct captured_read){ .psn = request->psn,
						.start = request->offset,
						.attempt = request->attempt };
	read->next = request->offset + segment_size(request->length, request->offset);
	return read->start;
}

static uint64_t load_le64(const void *bytes)
{
	uint64_t number;

	memcpy(&number, bytes, sizeof(number));
	return le64toh(number);
}

SLOW_PATH void capture_request(struct qp *qp, const struct link *link, const struct av *av,
			       const struct packet *packet, const uint8_t *payload)
{
	static const uint8_t operations[WR_OPCODES] = {
		[IB_WR_RDMA_WRITE] = BTH_WRITE_ONLY,
		[IB_WR_RDMA_WRITE_WITH_IMM] = BTH_WRITE_ONLY_IMM,
		[IB_WR_SEND] = BTH_SEND_ONLY,
		[IB_WR_SEND_WITH_IMM] = BTH_SEND_ONLY_IMM,
		[IB_WR_SEND_WITH_INV] = BTH_SEND_ONLY_INV,
		[IB_WR_RDMA_READ] = BTH_READ_REQUEST,
		[IB_WR_ATOMIC_CMP_AND_SWP] = BTH_COMPARE_SWAP,
		[IB_WR_ATOMIC_FETCH_AND_ADD] = BTH_FETCH_ADD,
		[WR_ATOMIC_WRITE] = BTH_ATOMIC_WRITE,
	};
	struct tap_record record = record_along(qp_node(qp), av, packet);
	bool is_datagram = packet->kind == PACKET_UD;
	uint32_t size = 0;

	record.opcode = bth_transport_of(packet) | operations[packet->opcode];
	record.mtu = is_datagram ? IB_MTU_4096 : packet->mtu;
	record.solicited = packet->flags & PACKET_SOLICITED;
	record.length = packet->length;
	record.va = packet->va;
	record.key = packet->rkey;
	record.imm = packet->imm;
	record.srq = qp->xrc_route.srqn;
	if (packet->opcode == IB_WR_RDMA_READ) {
		if (read_start(&qp->captured.request, packet) != packet->offset)
			return;
		record.psn += packet->offset / mtu_bytes(packet->mtu);
		record.va += packet->offset;
		record.length -= packet->offset;
	} else if (packet->opcode == IB_WR_ATOMIC_CMP_AND_SWP) {
		record.compare = load_le64(payload);
		record.swap_add = load_le64(payload + IB_ATOMIC_BYTES);
	} else if (packet->opcode == IB_WR_ATOMIC_FETCH_AND_ADD) {
		record.swap_add = load_le64(payload);
	} else {
		record.offset = packet->offset;
		size = is_datagram ? packet->length : packet->size;
	}
	capture_send(qp_node(qp), link, is_datagram ? &qp->captured.told : NULL, record, payload,
		     size);
}

/* Returns 0 for a response that stands for silence. */
static uint8_t syndrome_of(const struct packet *response)
{
	switch (response->syndrome) {
	case AETH_ACK:
		return SYNDROME_ACK;
	case AETH_RNR_NAK:
		return SYNDROME_RNR_NAK | (response->rnr_timer & RNR_TIMER_MASK);
	case AETH_NAK_PSN_SEQUENCE:
		return SYNDROME_PSN_SEQUENCE;
	case AETH_NAK_INVALID_REQUEST:
		return SYNDROME_INVALID_REQUEST;
	case AETH_NAK_REMOTE_ACCESS:
		return SYNDROME_REMOTE_ACCESS;
	case AETH_NAK_REMOTE_OPERATION:
		return SYNDROME_REMOTE_OPERATION;
	default:
		return 0;
	}
}

/* Returns an offset in the packet that a NAK names. Of a send that is too long, that is the one that overflows. */
static uint32_t refused_offset(const struct responder *responder, const struct packet *response)
{
	uint64_t room = 0;

	if (response->syndrome != AETH_NAK_INVALID_REQUEST || !wr_is_send(response->opcode) ||
	    !responder->has_wqe)
		return response->offset;
	for (uint32_t i = 0; i < responder->wqe.sg_list.count; i++)
		room += responder->wqe.sg_list.sges[i].length;
	return room < response->length ? (uint32_t)room : response->offset;
}

/* A read or an atomic is answered before it is complete, and its response's MSN counts it already. */
SLOW_PATH void capture_response(struct qp *qp, const struct link *link,
				const struct packet *request, const struct packet *response,
				const void *payload)
{
	uint8_t operation = BTH_ACKNOWLEDGE, syndrome = syndrome_of(response);
	uint32_t size = 0, start;
	struct tap_record record;

	if (!syndrome || bth_transport_of(request) == BTH_VENDOR)
		return;
	record = record_along(qp_node(qp), &qp->av, response);
	record.source_qp = qp->qpn;
	record.mtu = request->mtu;
	record.syndrome = syndrome;
	record.msn = qp->responder.msn;
	if (syndrome != SYNDROME_ACK) {
		record.psn += refused_offset(&qp->responder, response) / mtu_bytes(request->mtu);
	} else if (request->opcode == IB_WR_RDMA_READ) {
		start = read_start(&qp->captured.response, request);
		operation = BTH_READ_RESPONSE_ONLY;
		record.psn += start / mtu_bytes(request->mtu);
		record.length = request->length - start;
		record.offset = request->offset - start;
		size = response->size;
	} else if (wr_is_atomic(request->opcode)) {
		operation = BTH_ATOMIC_ACKNOWLEDGE;
		record.swap_add = load_le64(payload);
	} else {
		record.psn = psn_after(request->psn, request->length, request->mtu) - 1;
	}
	record.msn += operation != BTH_ACKNOWLEDGE && request->psn == qp->attr.rq_psn;
	record.opcode = bth_transport_of(request) | operation;
	capture_send(qp_node(qp), link, NULL, record, payload, size);
}

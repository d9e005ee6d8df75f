// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "core/response.h"

struct flow *response_flow(const struct request *request)
{
	const struct qp *qp = request->qp;
	uint32_t source = request->packet->source;

	if (qp && qp->flow && qp->flow->tx->link == request->link && source == qp->attr.dest_qp_num)
		return qp->flow;
	return flow_get(&request->engine->endpoint, request->link, qpn_engine(source));
}

/* The source tells the requester which engine has answered, though an XRC target's number names none. */
void response_init(struct packet *response, const struct request *request,
		   enum aeth_syndrome syndrome, uint32_t size)
{
	const struct packet *packet = request->packet;

	*response = (struct packet){ .kind = PACKET_RESPONSE,
				     .opcode = packet->opcode,
				     .syndrome = (uint8_t)syndrome,
				     .size = size,
				     .dest = packet->source,
				     .source = qpn_at_engine(packet->dest,
							     request->engine->endpoint.index),
				     .psn = packet->psn,
				     .length = packet->length,
				     .offset = packet->offset,
				     .rnr_timer = request->qp ? request->qp->attr.min_rnr_timer : 0,
				     .attempt = packet->attempt };
	if (request->qp)
		count_response(request->qp->counters, TX, request->engine->node, response,
			       packet->dest_address, packet->mtu);
}

/*
 * Messages of one segment, to one responder, span so few PSNs that a second copy of their ACK can be told. On an impaired
 * network each ACK has its own fate, and on iWARP its WQE has mostly completed already.
 */
static bool ack_may_coalesce(const struct request *request)
{
	const struct packet *packet = request->packet;

	return packet->kind == PACKET_RC && packet->length <= MAX_PAYLOAD &&
	       !(packet->attempt & ATTEMPT_RECOVERS) && !request->qp->stream;
}

void acknowledge(const struct request *request, enum aeth_syndrome syndrome)
{
	struct packet response;

	if (!qp_type_is_reliable(request->packet->kind))
		return;
	response_init(&response, request, syndrome, 0);
	response_capture(request, &response, NULL);
	if (syndrome != AETH_ACK || !ack_may_coalesce(request)) {
		flow_send(response_flow(request), &response, NULL);
		return;
	}
	response.syndrome = AETH_COALESCED;
	flow_acknowledge(response_flow(request), &response,
			 request->packet->flags & PACKET_ACK_REQUEST);
}

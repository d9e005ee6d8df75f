// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "core/sequence.h"

/* More than any card's max_qp_rd_atom, so every outstanding atomic has its result here. */
enum { SAVED_ATOMICS = UINT8_MAX + 1 };

struct atomic_results {
	uint8_t next;
	uint32_t count;
	uint32_t psns[SAVED_ATOMICS];
	uint64_t results[SAVED_ATOMICS];
};

static bool request_continues_message(const struct request *request)
{
	const struct responder *responder = request->responder;
	const struct packet *packet = request->packet;

	return packet->length == responder->length && packet->opcode == responder->opcode;
}

static bool request_is_next(const struct request *request)
{
	const struct packet *packet = request->packet;
	const struct qp *qp = request->qp;

	return packet->offset ? packet->offset == request->responder->offset &&
					request_continues_message(request) :
				qp->type == IB_QPT_UC || packet->psn == *request->psn;
}

/* After one NAK, of this kind or for want of a receive, there is silence until the expected request comes. */
static void send_sequence_nak(const struct request *request)
{
	struct responder *responder = request->responder;
	struct packet nak;

	if (responder->has_sent_nak)
		return;
	responder->has_sent_nak = true;
	count_one(request->qp->counters, COUNT_OUT_OF_SEQUENCE);
	narrate(qp_node(request->qp), "QP %#x: sends a PSN sequence NAK", request->qp->qpn);
	response_init(&nak, request, AETH_NAK_PSN_SEQUENCE, 0);
	nak.opcode = IB_WR_SEND;
	nak.psn = *request->psn;
	nak.offset = responder->offset;
	nak.length = responder->offset + 1;
	response_capture(request, &nak, NULL);
	flow_send(response_flow(request), &nak, NULL);
}

/* A message that has not ended may go on from any earlier packet, as writing its bytes again does no harm. */
static SLOW_PATH enum sequence check_lossy_psn(const struct request *request)
{
	const struct packet *packet = request->packet;
	struct responder *responder = request->responder;
	int32_t ahead = psn_diff(packet->psn, *request->psn);

	if (ahead < 0) {
		narrate(qp_node(request->qp), "QP %#x: gets a duplicate of a %s", request->qp->qpn,
			wr_name(packet->opcode));
		count_one(request->qp->counters, COUNT_DUPLICATE_REQUESTS);
		return SEQUENCE_DUPLICATE;
	}
	if (!ahead && (!packet->offset || (packet->offset <= responder->offset &&
					   request_continues_message(request)))) {
		responder->has_sent_nak = false;
		return SEQUENCE_EXPECTED;
	}
	send_sequence_nak(request);
	acknowledge(request, AETH_LOST);
	return SEQUENCE_BROKEN;
}

enum sequence check_psn(const struct request *request)
{
	const struct packet *packet = request->packet;
	const struct qp *qp = request->qp;
	bool is_from_peer = qp->type != IB_QPT_RC || packet->source == qp->attr.dest_qp_num;

	if (is_from_peer && packet->attempt & ATTEMPT_RECOVERS && qp->type != IB_QPT_UC)
		return check_lossy_psn(request);
	if (is_from_peer && request_is_next(request))
		return SEQUENCE_EXPECTED;
	if (!packet->offset)
		explain(qp_node(qp),
			"QP %#x: ignores PSN %#x of QP %#x, as it expects PSN %#x of QP %#x",
			qp->qpn, packet->psn, packet->source, *request->psn, qp->attr.dest_qp_num);
	count_by(qp->counters, COUNT_OUT_OF_SEQUENCE, !packet->offset);
	acknowledge(request, AETH_DROPPED);
	return SEQUENCE_BROKEN;
}

/* With no memory for the result a duplicate goes unanswered, and the requester's retries run out. */
SLOW_PATH void save_atomic_result(const struct request *request, uint64_t result)
{
	struct atomic_results *saved = request->responder->atomic_results;

	if (!saved) {
		saved = request->responder->atomic_results = malloc_uninterrupted(sizeof(*saved));
		if (!saved)
			return;
		saved->count = saved->next = 0;
	}
	saved->psns[saved->next] = request->packet->psn;
	saved->results[saved->next++] = result;
	saved->count += saved->count < SAVED_ATOMICS;
}

bool find_atomic_result(const struct request *request, uint64_t *result)
{
	const struct atomic_results *saved = request->responder->atomic_results;

	for (uint32_t age = 1; saved && age <= saved->count; age++) {
		uint8_t at = (uint8_t)(saved->next - age);

		if (saved->psns[at] == request->packet->psn) {
			*result = saved->results[at];
			return true;
		}
	}
	return false;
}

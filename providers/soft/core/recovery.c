// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "core/recovery.h"

enum { WINDOW_PACKETS = 64 };

/* Added to a count of transmissions, so that these rolls are independent of the packet's ordinary ones. */
enum { ROLL_PAST_GAP = 1 << 16, ROLL_NAK = 1 << 24 };

int recovery_create(struct qp *qp)
{
	struct impairment *impairment = &qp_node(qp)->impairment;

	if (!impairment->is_on)
		return 0;
	qp->recovery = calloc(1, sizeof(*qp->recovery));
	if (!qp->recovery)
		return ENOMEM;
	qp->recovery->qp = qp;
	qp->recovery->sender = ++impairment->qps;
	return 0;
}

static void send_late_datagrams(struct timer *timer)
{
	struct recovery *recovery = container_of(timer, struct recovery, timer);

	timer_stop(timer);
	if (recovery->late_datagrams.count)
		late_packets_send(&recovery->late_datagrams, &recovery->qp->engine->endpoint);
}

/* A QP that is connected anew meets new losses, or a program's recovery would fail as its first try did. */
void recovery_reset(struct qp *qp)
{
	struct recovery *recovery = qp->recovery;

	if (!recovery)
		return;
	send_late_datagrams(&recovery->timer);
	recovery->eras += recovery->era.has_begun;
	recovery->era = (struct recovery_era){ 0 };
}

void recovery_destroy(struct qp *qp)
{
	recovery_reset(qp);
	free(qp->recovery);
}

static void recovery_begin_attempt(const struct qp *qp, uint32_t acked_bytes, uint32_t sent_until)
{
	qp->recovery->attempt = (struct recovery_attempt){ .number = qp->requester.attempt,
							   .acked_bytes = acked_bytes,
							   .sent_until = sent_until };
	if (qp->type != IB_QPT_UD)
		timer_stop(&qp->recovery->timer);
}

struct recovery_attempt *recovery_attempt(const struct qp *qp)
{
	if (qp->recovery->attempt.number != qp->requester.attempt)
		recovery_begin_attempt(qp, 0, qp->attr.sq_psn);
	return &qp->recovery->attempt;
}

void recovery_rewind(struct qp *qp)
{
	const struct recovery_attempt *attempt = recovery_attempt(qp);
	struct requester *requester = &qp->requester;
	uint32_t read_bytes = requester->read_bytes;

	sq_rewind(qp);
	recovery_begin_attempt(qp, attempt->acked_bytes, attempt->sent_until);
	requester->read_bytes = read_bytes;
	requester->offset = attempt->acked_bytes;
}

void recovery_note_progress(struct qp *qp, uint32_t acked_bytes)
{
	struct recovery_attempt *attempt = recovery_attempt(qp);

	/* A gap of duplicates needs no filling. */
	if (attempt->has_gap && psn_diff(attempt->gap_psn, qp->attr.sq_psn) < 0)
		recovery_begin_attempt(qp, 0, attempt->sent_until);
	attempt->acked_bytes = acked_bytes;
	attempt->is_stalled = false;
	qp->requester.retries = 0;
	qp->recovery->era.naks = 0;
	timer_stop(&qp->recovery->timer);
}

SLOW_PATH bool recovery_holds_sq(const struct qp *qp)
{
	const struct recovery_attempt *attempt = recovery_attempt(qp);

	return attempt->is_gap_shown || attempt->lost_in_a_row >= WINDOW_PACKETS;
}

bool recovery_needs_timer(const struct qp *qp)
{
	const struct recovery_attempt *attempt = recovery_attempt(qp);

	return attempt->is_stalled || (attempt->has_gap && attempt->gap_psn == qp->attr.sq_psn);
}

SLOW_PATH bool recovery_has_sent_oldest(const struct qp *qp)
{
	return psn_diff(recovery_attempt(qp)->sent_until, qp->attr.sq_psn) > 0;
}

SLOW_PATH void recovery_start_wqe(struct qp *qp, const struct wqe_mishaps *mishaps)
{
	struct recovery_era *era = &qp->recovery->era;
	uint32_t psn = qp->requester.psn, kept = 0;

	if (!era->has_begun) {
		era->has_begun = true;
		era->first_psn = era->request.psn = psn;
		recovery_begin_attempt(qp, 0, psn);
	}
	for (uint32_t i = 0; i < era->marked_count; i++)
		if (psn_diff(era->marked[i].psn, qp->attr.sq_psn) >= 0 && era->marked[i].psn != psn)
			era->marked[kept++] = era->marked[i];
	if ((mishaps->lost_requests || mishaps->lost_responses || mishaps->late_ms) &&
	    kept < MAX_MARKED_WQES)
		era->marked[kept++] = (struct marked_wqe){ psn, *mishaps };
	era->marked_count = kept;
}

/* They befall a WQE's first packet. */
static struct wqe_mishaps mishaps_at(const struct qp *qp, uint32_t psn)
{
	const struct recovery_era *era = &qp->recovery->era;

	for (uint32_t i = 0; i < era->marked_count; i++)
		if (era->marked[i].psn == psn)
			return era->marked[i].mishaps;
	return (struct wqe_mishaps){ 0 };
}

static uint32_t losses_at(const struct losses *losses, uint32_t psn)
{
	return losses->psn == psn ? losses->count : 0;
}

static void losses_add(struct losses *losses, uint32_t psn)
{
	*losses = (struct losses){ psn, losses_at(losses, psn) + 1 };
}

static uint32_t message_kind(uint32_t opcode, uint32_t length)
{
	return length * IB_WR_OPCODES + opcode;
}

static bool recovery_rolls(const struct qp *qp, enum mishap mishap, uint32_t message, uint32_t psn,
			   uint32_t transmission)
{
	const struct recovery *recovery = qp->recovery;

	return impairment_strikes(&qp_node(qp)->impairment, mishap,
				  (struct passage){ recovery->sender, recovery->eras, message,
						    (psn - recovery->era.first_psn) & IB_PSN_MASK,
						    transmission });
}

static bool recovery_is_cut_off(const struct qp *qp)
{
	return node_is_partitioned(qp_node(qp)) || port_is_down(qp_node(qp));
}

static bool request_is_lost(const struct qp *qp, uint32_t message, uint32_t psn)
{
	const struct losses *first = &qp->recovery->era.request;
	uint32_t losses = losses_at(first, psn);

	if (recovery_is_cut_off(qp))
		return true;
	if (recovery_attempt(qp)->has_gap)
		return recovery_rolls(qp, REQUEST_IS_LOST, message, psn,
				      ROLL_PAST_GAP + first->count);
	return psn_diff(psn, first->psn) >= 0 &&
	       (losses < mishaps_at(qp, psn).lost_requests ||
		recovery_rolls(qp, REQUEST_IS_LOST, message, psn, losses));
}

uint32_t recovery_late_ms(const struct qp *qp, const struct send_wqe *wqe)
{
	uint32_t psn = qp->requester.psn, marked_ms = mishaps_at(qp, psn).late_ms;

	if (marked_ms ||
	    !recovery_rolls(qp, REQUEST_IS_LATE, message_kind(wqe->opcode, wqe->length), psn, 0))
		return marked_ms;
	return qp_node(qp)->impairment.late_ms;
}

/* TCP repairs any other loss within a round trip, as later segments show the gap. */
bool recovery_stream_loses(struct qp *qp, const struct send_wqe *wqe)
{
	struct losses *first = &qp->recovery->era.request;
	uint32_t psn = qp->requester.psn;

	if (node_is_partitioned(qp_node(qp)))
		return true;
	if (qp->requester.offset ||
	    !request_is_lost(qp, message_kind(wqe->opcode, wqe->length), psn)) {
		*first = (struct losses){ sq_psn_after(qp, psn, wqe), 0 };
		return false;
	}
	explain(qp_node(qp), "fault: QP %#x loses the last TCP segment of a %s", qp->qpn,
		wr_name(wqe->opcode));
	losses_add(first, psn);
	return true;
}

/* SRD's WQEs change places instead: see core/srd.h. */
static uint32_t request_late_ms(const struct qp *qp, const struct send_wqe *wqe, uint32_t psn)
{
	const struct losses *first = &qp->recovery->era.request;

	if (qp->type == IB_QPT_SRD || qp->requester.offset || recovery_attempt(qp)->has_gap ||
	    psn_diff(psn, first->psn) < 0 || losses_at(first, psn))
		return 0;
	return recovery_late_ms(qp, wqe);
}

static uint32_t request_psn(const struct qp *qp, const struct packet *request)
{
	return qp->type == IB_QPT_UD ? request->psn :
				       psn_at(request->psn, request->offset, request->mtu);
}

/* A read is one request on a wire, though here each of its segments is asked for. */
SLOW_PATH void recovery_judge_request(struct qp *qp, const struct send_wqe *wqe,
				      struct packet *request)
{
	uint32_t message = message_kind(wqe->opcode, wqe->length), psn = request_psn(qp, request);
	bool is_read_part = request->opcode == IB_WR_RDMA_READ && request->offset;
	struct recovery *recovery = qp->recovery;
	uint32_t mtu = mtu_bytes(request->mtu), size = mtu;

	if (is_read_part ? recovery_is_cut_off(qp) : request_is_lost(qp, message, psn))
		recovery->fate = FATE_LOST;
	else
		recovery->fate = (recovery->late_ms = request_late_ms(qp, wqe, psn)) ? FATE_LATE :
										       FATE_ARRIVES;
	if (qp->type == IB_QPT_UD || wr_is_rd_atomic(request->opcode))
		return;
	while (recovery->fate == FATE_ARRIVES && !recovery_attempt(qp)->has_gap &&
	       size < request->size &&
	       !request_is_lost(qp, message, psn_at(psn, size, request->mtu)))
		size += mtu;
	request->size = min(request->size, size);
}

SLOW_PATH bool recovery_withholds(struct qp *qp, const struct flow *flow,
				  const struct packet *request, const void *payload)
{
	struct recovery *recovery = qp->recovery;

	if (recovery->fate == FATE_LATE && qp->type == IB_QPT_UD &&
	    !late_packets_add(&recovery->late_datagrams, flow, request, payload))
		recovery->fate = FATE_ARRIVES;
	return recovery->fate != FATE_ARRIVES;
}

static void recovery_note_unreliable(struct qp *qp, const struct packet *request)
{
	struct recovery *recovery = qp->recovery;

	recovery->era.request = (struct losses){ request->psn, 0 };
	if (recovery->fate == FATE_ARRIVES)
		send_late_datagrams(&recovery->timer);
	else if (recovery->late_datagrams.count && !timer_is_running(&recovery->timer))
		engine_start_timer(qp->engine, &recovery->timer, recovery->late_ms * NS_PER_MS,
				   send_late_datagrams);
}

static void recovery_open_gap(struct qp *qp, const struct packet *request, uint32_t psn)
{
	struct recovery_attempt *attempt = recovery_attempt(qp);
	struct recovery *recovery = qp->recovery;

	attempt->has_gap = true;
	attempt->gap_psn = request->psn;
	attempt->late_ms = recovery->fate == FATE_LATE ? recovery->late_ms : 0;
	if (recovery_is_cut_off(qp))
		return;

	/* A responder acknowledges a long message now and then, which gives the requester its retries back. */
	if (request->offset && request->psn == qp->attr.sq_psn &&
	    !losses_at(&recovery->era.request, psn))
		qp->requester.retries = 0;
	losses_add(&recovery->era.request, psn);
}

static void recovery_note_arrival(struct qp *qp, const struct packet *request, uint32_t psn)
{
	uint32_t end = psn_after(psn, request_span(request), request->mtu);
	struct recovery_attempt *attempt = recovery_attempt(qp);
	struct losses *first = &qp->recovery->era.request;

	if (psn_diff(end, attempt->sent_until) > 0)
		attempt->sent_until = end;
	if (attempt->has_gap)
		attempt->is_gap_shown = true;
	else if (psn_diff(end, first->psn) > 0)
		*first = (struct losses){ end, 0 };
}

SLOW_PATH void recovery_note_request(struct qp *qp, const struct packet *request)
{
	struct recovery_attempt *attempt = recovery_attempt(qp);
	uint32_t psn = request_psn(qp, request);
	enum fate fate = qp->recovery->fate;

	if (fate != FATE_ARRIVES && !attempt->has_gap && !recovery_is_cut_off(qp))
		explain(qp_node(qp), "fault: QP %#x's packet %u, of a %s, is %s", qp->qpn,
			((psn - qp->recovery->era.first_psn) & IB_PSN_MASK) + 1,
			wr_name(request->opcode), fate == FATE_LOST ? "lost" : "late");
	if (!qp_type_is_reliable(qp->type)) {
		recovery_note_unreliable(qp, request);
	} else if (fate == FATE_ARRIVES) {
		recovery_note_arrival(qp, request, psn);
	} else {
		if (!attempt->has_gap)
			recovery_open_gap(qp, request, psn);
		attempt->lost_in_a_row++;
	}
}

/* An ACK has the PSN of its message's last packet, but counts here as the answer to the first. */
static uint32_t response_psn(const struct qp *qp, const struct packet *response, uint32_t at)
{
	return response->opcode == IB_WR_RDMA_READ ?
		       psn_at(response->psn, response->offset + at, qp->attr.path_mtu) :
		       response->psn;
}

static bool ack_is_lost(const struct qp *qp, const struct packet *ack, uint32_t at)
{
	uint32_t psn = response_psn(qp, ack, at),
		 losses = losses_at(&qp->recovery->era.response, psn);

	return losses < mishaps_at(qp, psn).lost_responses ||
	       recovery_rolls(qp, RESPONSE_IS_LOST, message_kind(ack->opcode, ack->length), psn,
			      losses);
}

/* The target of a dynamic connection goes on after an error, and would fail the request a second time. */
static bool nak_is_lost(const struct qp *qp, const struct packet *nak)
{
	bool is_error = nak->syndrome != AETH_RNR_NAK && nak->syndrome != AETH_NAK_PSN_SEQUENCE;

	return !(is_error && qp_type_is_dynamic(qp->type)) &&
	       recovery_rolls(qp, RESPONSE_IS_LOST, nak->syndrome,
			      psn_at(nak->psn, nak->offset, qp->attr.path_mtu),
			      ROLL_NAK + qp->recovery->era.naks++);
}

struct arrival recovery_judge_response(struct qp *qp, const struct packet *response)
{
	uint32_t mtu = mtu_bytes(qp->attr.path_mtu), at = 0;
	struct arrival arrival = { .size = response->size };

	if (response->syndrome != AETH_ACK) {
		arrival.has_loss = nak_is_lost(qp, response);
	} else {
		while (!(arrival.has_loss = ack_is_lost(qp, response, at)) &&
		       at + mtu < response->size)
			at += mtu;
	}
	arrival.has_start = !arrival.has_loss || at;
	if (!arrival.has_loss)
		return arrival;
	explain(qp_node(qp), "fault: QP %#x loses %s", qp->qpn,
		response->syndrome != AETH_ACK	  ? "a NAK" :
		wr_is_rd_atomic(response->opcode) ? "a read's or an atomic's response" :
						    "an ACK");
	arrival.size = at;
	while (!arrival.has_more && (at += mtu) < response->size)
		arrival.has_more = !ack_is_lost(qp, response, at);
	return arrival;
}

void recovery_note_lost_response(struct qp *qp, const struct packet *response, uint32_t at)
{
	losses_add(&qp->recovery->era.response, response_psn(qp, response, at));
}

// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "core/completer.h"

#include "core/recovery.h"
#include "core/requester.h"

/* size is how much of the payload has arrived. */
static void completer_take_ack(struct qp *qp, const struct packet *ack, const uint8_t *payload,
			       uint32_t size)
{
	struct requester *requester = &qp->requester;
	enum ib_wc_status status = IB_WC_SUCCESS;
	bool is_whole = true;
	struct send_wqe wqe;

	qp->nic->read_send_wqe(qp, requester->head, &wqe);
	if (wr_is_rd_atomic(wqe.opcode)) {
		uint32_t length = wqe_message_length(&wqe);
		struct accessor who = sq_accessor(qp, &wqe);
		uint64_t original;

		if (ack->offset != requester->read_bytes ||
		    ack->size != segment_size(length, ack->offset))
			return;
		if (wr_is_atomic(wqe.opcode) && ack->size == sizeof(original)) {
			memcpy(&original, payload, sizeof(original));
			original = le64toh(original);
			payload = (const uint8_t *)&original;
		}
		note_news(&qp_node(qp)->news);
		status = sg_scatter(&who, &wqe.sg_list, ack->offset, payload, size);
		requester->read_bytes += size;
		is_whole = requester->read_bytes == length;
	}
	if (status) {
		sq_fail_oldest(qp, status);
	} else if (is_whole && requester->next != requester->head) {
		note_payload(qp_node(qp), AS_REQUESTER, wqe_message_length(&wqe));
		sq_complete(qp, &wqe, IB_WC_SUCCESS);
	}
}

/* For a response to the oldest WQE. */
static DATA_PATH void completer_take(struct qp *qp, const struct packet *response,
				     const uint8_t *payload)
{
	switch (response->syndrome) {
	case AETH_ACK:
		completer_take_ack(qp, response, payload, response->size);
		break;
	case AETH_RNR_NAK:
		requester_handle_rnr_nak(qp, response->rnr_timer);
		break;
	case AETH_NAK_INVALID_REQUEST:
		sq_fail_oldest(qp, IB_WC_REM_INV_REQ_ERR);
		break;
	case AETH_NAK_REMOTE_ACCESS:
		sq_fail_oldest(qp, IB_WC_REM_ACCESS_ERR);
		break;
	case AETH_NAK_REMOTE_OPERATION:
		sq_fail_oldest(qp, IB_WC_REM_OP_ERR);
		break;
	case AETH_LOST:
		requester_handle_partition(qp);
		break;
	default:
		requester_handle_ack_timeout(qp);
	}
}

static bool sq_has_outstanding(const struct qp *qp)
{
	return qp->requester.next != qp->requester.head || qp->requester.offset;
}

/*
 * A response acknowledges the sends and writes before its own WQE. Returns false if a read or atomic lies
 * before that, whose response has then been lost.
 */
static bool completer_ack_up_to(struct qp *qp, uint32_t psn)
{
	struct send_wqe wqe;

	while (qp->attr.sq_psn != psn && qp->requester.next != qp->requester.head) {
		qp->nic->read_send_wqe(qp, qp->requester.head, &wqe);
		if (wr_is_rd_atomic(wqe.opcode))
			return false;
		note_payload(qp_node(qp), AS_REQUESTER, wqe.length);
		sq_complete(qp, &wqe, IB_WC_SUCCESS);
		recovery_note_progress(qp, 0);
	}
	return true;
}

/* A read goes on from where its response broke off, whatever the responder has executed. */
static void completer_take_sequence_nak(struct qp *qp, const struct packet *nak)
{
	struct recovery_attempt *attempt = recovery_attempt(qp);
	struct send_wqe wqe;

	qp->nic->read_send_wqe(qp, qp->requester.head, &wqe);
	if (!wr_is_rd_atomic(wqe.opcode) && nak->offset < wqe.length) {
		if (nak->offset > attempt->acked_bytes)
			recovery_note_progress(qp, nak->offset);
		attempt->acked_bytes = nak->offset;
	}
	requester_retry(qp);
}

static void completer_take_lossy_ack(struct qp *qp, const struct packet *ack,
				     const uint8_t *payload, struct arrival arrival)
{
	const struct requester *requester = &qp->requester;

	if (ack->opcode == IB_WR_RDMA_READ && ack->offset != requester->read_bytes) {
		if (arrival.has_start || arrival.has_more)
			requester_retry(qp);
		return;
	}
	if (arrival.has_start) {
		completer_take_ack(qp, ack, payload, arrival.size);
		if (ack->attempt != requester->attempt)
			return;
		recovery_note_progress(qp, requester->read_bytes);
	}
	if (!arrival.has_loss)
		return;
	recovery_note_lost_response(qp, ack, arrival.size);
	recovery_attempt(qp)->is_stalled = true;
	if (arrival.has_more)
		requester_retry(qp);
}

static void count_arrival(const struct qp *qp, const struct packet *response)
{
	count_response(qp->counters, RX, qp_node(qp), response, qp->av.source, qp->attr.path_mtu);
}

/* A NAK for a PSN that was never sent comes from a QP with a wrong rq_psn, and is as good as none. */
static SLOW_PATH void completer_recover(struct qp *qp, const struct packet *response,
					const uint8_t *payload)
{
	bool is_silence = response->syndrome == AETH_LOST ||
			  (response->syndrome == AETH_DROPPED && response->psn != qp->attr.sq_psn);
	bool was_sent = psn_diff(response->psn, qp->attr.sq_psn) >= 0 &&
			psn_diff(response->psn, qp->requester.psn) <= 0;
	struct arrival arrival = { .has_start = !is_silence && was_sent };

	if (arrival.has_start && response->syndrome != AETH_DROPPED)
		arrival = recovery_judge_response(qp, response);
	if (arrival.has_start || arrival.has_more)
		count_arrival(qp, response);
	if (!arrival.has_start && !arrival.has_more) {
		recovery_attempt(qp)->is_stalled = true;
		if (response->syndrome == AETH_ACK && response->psn == qp->attr.sq_psn)
			completer_take_lossy_ack(qp, response, payload, arrival);
	} else if (!completer_ack_up_to(qp, response->psn)) {
		requester_retry(qp);
	} else if (!sq_has_outstanding(qp)) {
		return;
	} else if (response->syndrome == AETH_ACK) {
		completer_take_lossy_ack(qp, response, payload, arrival);
	} else if (response->syndrome == AETH_NAK_PSN_SEQUENCE) {
		completer_take_sequence_nak(qp, response);
	} else {
		completer_take(qp, response, payload);
	}
	requester_await_ack(qp);
}

static bool is_awaited(const struct qp *qp, const struct link *link, const struct packet *response)
{
	return qp && qp_type_is_reliable(qp->type) && qp->flow && qp->flow->tx->link == link &&
	       response->attempt == qp->requester.attempt && sq_has_outstanding(qp);
}

static void completer_take_coalesced_acks(struct qp *qp, uint32_t last_psn)
{
	struct send_wqe wqe;

	while (qp->requester.next != qp->requester.head &&
	       psn_diff(last_psn, qp->attr.sq_psn) >= 0) {
		qp->nic->read_send_wqe(qp, qp->requester.head, &wqe);
		if (wr_is_rd_atomic(wqe.opcode))
			break;
		count_arrival(qp, &(struct packet){ .syndrome = AETH_ACK });
		note_payload(qp_node(qp), AS_REQUESTER, wqe.length);
		sq_complete(qp, &wqe, IB_WC_SUCCESS);
	}
	requester_run(qp);
}

void completer_receive(struct engine *engine, struct link *link, const struct packet *response,
		       const uint8_t *payload)
{
	struct qp *qp = qp_find(engine, response->dest);
	struct flow *flow =
		response->opcode == IB_WR_RDMA_READ ?
			flow_get(&engine->endpoint, link, qpn_engine(response->source)) :
			NULL;

	if (response->syndrome == AETH_COALESCED) {
		if (is_awaited(qp, link, response))
			completer_take_coalesced_acks(qp, response->psn);
		return;
	}
	if (flow)
		flow->pending_read_bytes -= min(segment_size(response->length, response->offset),
						flow->pending_read_bytes);

	if (qp && qp->recovery && !qp->stream && is_awaited(qp, link, response)) {
		completer_recover(qp, response, payload);
		requester_run(qp);
		return;
	}
	if (qp)
		count_arrival(qp, response);

	/* On iWARP any NAK is a Terminate, though the WQE that caused it may have completed. */
	if (response->syndrome != AETH_ACK && qp && qp->stream && qp->attr.qp_state == IB_QPS_RTS &&
	    response->source == qp->attr.dest_qp_num && response->attempt == qp->requester.attempt)
		qp_set_error(qp);
	if (!is_awaited(qp, link, response) || response->psn != qp->attr.sq_psn)
		return;
	completer_take(qp, response, payload);
	requester_run(qp);
}

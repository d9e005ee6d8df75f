// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "core/completer.h"

#include "core/requester.h"

static void completer_take_ack(struct qp *qp, const struct packet *ack, const uint8_t *payload)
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
		status = sg_scatter(&who, &wqe.sg_list, ack->offset, payload, ack->size);
		requester->read_bytes += ack->size;
		is_whole = requester->read_bytes == length;
	}
	if (status) {
		sq_fail_oldest(qp, status);
	} else if (is_whole && requester->next != requester->head) {
		note_payload(qp_node(qp), AS_REQUESTER, wqe_message_length(&wqe));
		sq_complete(qp, &wqe, IB_WC_SUCCESS);
	}
}

static bool is_for_oldest_wqe(const struct qp *qp, const struct link *link,
			      const struct packet *response)
{
	return qp && qp_type_is_reliable(qp->type) && qp->flow && qp->flow->tx->link == link &&
	       response->attempt == qp->requester.attempt && response->psn == qp->attr.sq_psn &&
	       (qp->requester.next != qp->requester.head || qp->requester.offset);
}

void completer_receive(struct engine *engine, struct link *link, const struct packet *response,
		       const uint8_t *payload)
{
	struct qp *qp = qp_find(engine, response->dest);
	struct flow *flow =
		response->opcode == IB_WR_RDMA_READ ?
			flow_get(&engine->endpoint, link, qpn_engine(response->source)) :
			NULL;

	if (flow)
		flow->pending_read_bytes -= min(segment_size(response->length, response->offset),
						flow->pending_read_bytes);

	if (qp)
		count_response(qp->counters, RX, engine->node, response, qp->av.source,
			       qp->attr.path_mtu);

	/* On iWARP any NAK is a Terminate, though the WQE that caused it may have completed. */
	if (response->syndrome != AETH_ACK && qp && qp->stream && qp->attr.qp_state == IB_QPS_RTS &&
	    response->source == qp->attr.dest_qp_num && response->attempt == qp->requester.attempt)
		qp_set_error(qp);
	if (!is_for_oldest_wqe(qp, link, response))
		return;
	switch (response->syndrome) {
	case AETH_ACK:
		completer_take_ack(qp, response, payload);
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
	default:
		requester_handle_ack_timeout(qp);
	}
	requester_run(qp);
}

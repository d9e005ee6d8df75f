// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "core/transmit.h"

#include "core/capture.h"
#include "core/recovery.h"

/* Every response that follows a lost one is wasted, so on an impaired network fewer are asked for. */
enum { MAX_READ_BYTES = WIDE_SIZE, MAX_LOSSY_READ_BYTES = 4 * MAX_PAYLOAD };

enum { MAX_STREAM_MESSAGE = 256, STREAM_PSNS = 16 };

enum send_result defer_wqe_error(struct qp *qp, enum ib_wc_status status)
{
	qp->requester.deferred_status = status;
	qp->requester.deferred_index = qp->requester.next;
	if (qp->requester.next == qp->requester.head)
		sq_fail_oldest(qp, status);
	return SEND_STOPPED;
}

/*
 * How many reads and atomics a slow responder would hold, with the next. Ours may have answered some already,
 * but the program can't know that before it polls.
 */
static uint32_t rd_atomic_depth(const struct qp *qp)
{
	uint32_t unpolled = qp->rd_atomics_completed - qp->polled.rd_atomics;

	return min(qp->requester.rd_atomics + unpolled + 1, (uint32_t)qp->attr.max_rd_atomic);
}

/* An SQ that has to wait for an unsignaled WQE looks for the parked ACK. */
static uint8_t request_flags(const struct qp *qp, const struct send_wqe *wqe)
{
	bool is_in_stream = wqe->length <= MAX_STREAM_MESSAGE &&
			    psn_diff(qp->requester.psn, qp->attr.sq_psn) >= STREAM_PSNS;

	return (wqe->flags & IB_SEND_SOLICITED ? PACKET_SOLICITED : 0) |
	       (wqe_is_signaled(qp, wqe) ? PACKET_ACK_REQUEST : 0) |
	       (is_in_stream ? PACKET_IN_STREAM : 0);
}

void request_init(struct packet *packet, const struct qp *qp, const struct send_wqe *wqe,
		  const struct av *av)
{
	bool is_atomic = wr_is_atomic(wqe->opcode);

	packet->kind = (uint8_t)qp->type;
	packet->opcode = (uint8_t)wqe->opcode;
	packet->flags = request_flags(qp, wqe);
	packet->mtu = qp->attr.path_mtu;
	packet->dest = qp->attr.dest_qp_num;
	packet->source = qp->qpn;
	packet->psn = qp->requester.psn;
	packet->length = wqe_message_length(wqe);
	packet->offset = qp->requester.offset;
	packet->size = is_atomic ? 2 * IB_ATOMIC_BYTES :
		       wqe->opcode == IB_WR_RDMA_READ ?
				   0 :
				   segment_size(packet->length, packet->offset);
	if (wr_is_rd_atomic(wqe->opcode))
		packet->rd_atomic_depth = rd_atomic_depth(qp);
	else
		packet->imm = wqe->imm;
	packet->attempt = qp->requester.attempt;
	packet->dest_address = (uint8_t)av->dest;
	packet->source_address = (uint8_t)av->source;
}

static enum ib_wc_status request_fill(const struct qp *qp, const struct send_wqe *wqe,
				      uint8_t *payload, uint32_t size)
{
	struct accessor who = sq_accessor(qp, wqe);
	uint32_t offset = qp->requester.offset,
		 inlined = offset < wqe->inline_length ? min(wqe->inline_length - offset, size) : 0;

	if (wr_is_atomic(wqe->opcode)) {
		const uint64_t operands[] = { htole64(wqe->rdma.compare_add),
					      htole64(wqe->rdma.swap) };

		memcpy(payload, operands, sizeof(operands));
		return IB_WC_SUCCESS;
	}
	if (inlined)
		memcpy(payload, wqe->inline_data + offset, inlined);
	if (inlined == size)
		return IB_WC_SUCCESS;
	return sg_gather(&who, &wqe->sg_list, offset + inlined - wqe->inline_length,
			 payload + inlined, size - inlined);
}

bool request_send(struct qp *qp, struct flow *flow, const struct send_wqe *wqe,
		  const struct packet *packet, const struct av *av, bool is_impaired)
{
	const struct gid *mgid = av && packet->dest == IB_MULTICAST_QPN ? &av->attr.dgid : NULL;
	uint32_t header = mgid ? sizeof(*mgid) : 0;
	uint32_t read_bytes =
		wqe->opcode == IB_WR_RDMA_READ ? segment_size(packet->length, packet->offset) : 0;
	uint32_t most_read_bytes =
		read_bytes && is_impaired ? MAX_LOSSY_READ_BYTES : MAX_READ_BYTES;
	bool is_datagram = qp->type == IB_QPT_UD;
	uint8_t *payload =
		flow->pending_read_bytes + read_bytes <= most_read_bytes ?
			flow_reserve(flow, packet->size, is_datagram ? FULL_DATAGRAM : FULL_WAIT) :
			NULL;
	enum ib_wc_status status;

	if (!payload) {
		flow_block(flow, &qp->requester.blocked, is_datagram);
		return false;
	}
	if (mgid)
		memcpy(payload, mgid, header);
	status = request_fill(qp, wqe, payload + header, packet->size - header);
	if (status) {
		flow_cancel(flow);
		defer_wqe_error(qp, status);
		return false;
	}
	if (is_captured(qp_node(qp)))
		capture_request(qp, flow->tx->link, av ? av : &qp->av, packet, payload + header);
	if (!is_datagram)
		count_request(qp->counters, TX, qp_node(qp), packet);
	if (is_impaired && recovery_withholds(qp, flow, packet, payload)) {
		flow_cancel(flow);
		return true;
	}
	flow_commit(flow, packet);
	flow->pending_read_bytes += read_bytes;
	qp->engine->polling.has_sent_flag = is_flag_write(packet) && !flow->tx->is_local;
	if ((!qp_type_is_reliable(qp->type) || qp->stream) && !flow->tx->is_local)
		note_payload(qp_node(qp), AS_REQUESTER, packet->size);
	return true;
}

SLOW_PATH void request_send_to_nobody(struct qp *qp, const struct send_wqe *wqe,
				      const struct packet *packet, const struct av *av)
{
	uint32_t size = qp->type == IB_QPT_UD ? packet->length : packet->size;
	uint8_t *payload = malloc_uninterrupted(size + 1);

	if (payload && !request_fill(qp, wqe, payload, size))
		capture_request(qp, NULL, av, packet, payload);
	free_uninterrupted(payload);
}

enum ib_wc_status wqe_find_av(const struct qp *qp, const struct send_wqe *wqe, struct av *av)
{
	const struct ah *ah = object_find(qp->object.context, OBJECT_AH, wqe->ud.ah_handle);

	if (ah ? ah->object.pd != qp->object.pd :
		 wqe->ud.ah_handle || av_resolve(qp->object.context, &wqe->ud.ah_attr, av))
		return refuse(qp_node(qp), IB_WC_LOC_QP_OP_ERR, "QP %#x: its PD has no such AH",
			      qp->qpn);
	if (ah)
		*av = ah->av;
	return IB_WC_SUCCESS;
}

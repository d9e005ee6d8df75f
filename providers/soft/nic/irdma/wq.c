// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/* A function here that returns text has found the WQE malformed, and names the field. */
#include "nic/irdma/wq.h"

#include "base/log.h"

_Static_assert(2 * IRDMA_CHUNK <= MAX_SGE, "a WQE's fragments must fit a struct sg_list");

static uint32_t irdma_quanta(uint64_t header)
{
	uint32_t length = irdma_get(header, IRDMA_WQE_INLINE_LENGTH);

	if (!(header & IRDMA_WQE_INLINE))
		return 1 + (irdma_get(header, IRDMA_WQE_MORE_FRAGMENTS) + 1) / 2;
	if (length <= IRDMA_INLINE_IN_FIRST)
		return 1;
	return 2 + (length - IRDMA_INLINE_IN_FIRST - 1) / IRDMA_INLINE_IN_OTHERS;
}

struct irdma_wqe irdma_wqe_at(const struct irdma_wq *wq, uint32_t index)
{
	const uint8_t *start = dma_slot(&wq->ring, index);
	uint64_t header = irdma_word(start, IRDMA_HEADER_WORD);

	return (struct irdma_wqe){ start, header, irdma_quanta(header), irdma_polarity(wq, index) };
}

/* The provider fills the end of a chunk with these if its next WQE would not fit there. */
static bool irdma_is_padding(const struct irdma_wqe *wqe, uint32_t index)
{
	return (wqe->header & ~IRDMA_VALID) == irdma_put(IRDMA_WQE_OPCODE, IRDMA_OP_NOP) &&
	       index % IRDMA_CHUNK;
}

/*
 * A context's QPs share a doorbell, which has the number of the last to post. So the valid bits tell what is
 * new, once that doorbell has rung at all. To the core, padding is the start of the WQE that follows it.
 */
uint32_t irdma_sq_tail(const struct qp *qp)
{
	struct irdma_wq *sq = &to_irdma(qp)->sq;
	uint32_t index = sq->fetched;

	while (index - qp->requester.head < sq->ring.count - IRDMA_CHUNK &&
	       irdma_is_valid(sq, index) && irdma_read_doorbell(&qp->object, IRDMA_SQ_DOORBELL)) {
		struct irdma_wqe wqe = irdma_wqe_at(sq, index);

		if (irdma_is_padding(&wqe, index))
			index++;
		else
			sq->fetched = index += min(wqe.quanta, irdma_room_in_chunk(index));
	}
	return sq->fetched;
}

static const char *irdma_read_fragment(const struct irdma_wqe *wqe, size_t word,
				       struct sg_list *list)
{
	uint64_t fields = irdma_word(wqe->start, word + 1);
	struct sge sge = { irdma_word(wqe->start, word), irdma_get(fields, IRDMA_FRAGMENT_LENGTH),
			   irdma_get(fields, IRDMA_FRAGMENT_STAG) };

	if (!!(fields & IRDMA_VALID) != wqe->polarity)
		return "the valid bit of a fragment is not its header's";
	if (sge.length)
		list->sges[list->count++] = sge;
	return NULL;
}

/* The provider fills a WQE's last quantum with an empty fragment, and counts that too. */
static const char *irdma_read_fragments(const struct irdma_wqe *wqe, struct sg_list *list)
{
	uint32_t more = irdma_get(wqe->header, IRDMA_WQE_MORE_FRAGMENTS);
	const char *defect = NULL;

	if (more % 2)
		return "its fragment count leaves half a quantum";
	if (!(wqe->header & IRDMA_WQE_IMMEDIATE))
		defect = irdma_read_fragment(wqe, 0, list);
	for (size_t i = 0; i < more && !defect; i++)
		defect = irdma_read_fragment(wqe, IRDMA_HEADER_WORD + 1 + 2 * i, list);
	return defect;
}

static const char *irdma_read_inline(const struct irdma_wqe *wqe, uint8_t *data,
				     struct send_wqe *send)
{
	uint32_t length = irdma_get(wqe->header, IRDMA_WQE_INLINE_LENGTH);
	const uint8_t *quantum = wqe->start;

	if (length > IRDMA_MAX_INLINE)
		return "its inline length is more than the card takes";
	if (wqe->header & IRDMA_WQE_MORE_FRAGMENTS)
		return "it is inline, and has a fragment count";
	memcpy(data, quantum + sizeof(__le64), IRDMA_INLINE_IN_FIRST);
	for (uint32_t done = IRDMA_INLINE_IN_FIRST; done < length; done += IRDMA_INLINE_IN_OTHERS) {
		quantum += sizeof(struct irdma_quantum);
		if (!!(quantum[IRDMA_VALID_BYTE] & IRDMA_VALID_IN_BYTE) != wqe->polarity)
			return "the valid bit of its inline data is not its header's";
		memcpy(data + done, quantum, min(length - done, IRDMA_INLINE_IN_OTHERS));
	}
	send->flags |= IB_SEND_INLINE;
	send->inline_data = data;
	send->length = send->inline_length = length;
	return NULL;
}

static const char *irdma_read_data(const struct irdma_wqe *wqe, uint8_t *inline_data,
				   struct send_wqe *send)
{
	uint64_t length = 0;
	const char *defect;

	if (wqe->header & IRDMA_WQE_INLINE)
		return irdma_read_inline(wqe, inline_data, send);
	defect = irdma_read_fragments(wqe, &send->sg_list);
	for (uint32_t i = 0; i < send->sg_list.count; i++)
		length += send->sg_list.sges[i].length;
	send->length = (uint32_t)min(length, UINT32_MAX);
	return defect;
}

/* The STag is the MW's next one. */
static const char *irdma_read_bind(const struct irdma_wqe *wqe, struct mw_bind *bind)
{
	uint64_t stags = irdma_word(wqe->start, 1);

	*bind = (struct mw_bind){
		.addr = irdma_word(wqe->start, 0),
		.length = irdma_word(wqe->start, 2),
		.mr_lkey = irdma_get(stags, IRDMA_BIND_MR_STAG),
		.mw_rkey = irdma_get(stags, IRDMA_BIND_MW_STAG),
		.new_rkey = irdma_get(stags, IRDMA_BIND_MW_STAG),
		.access = (wqe->header & IRDMA_BIND_REMOTE_READ ? IB_ACCESS_REMOTE_READ : 0) |
			  (wqe->header & IRDMA_BIND_REMOTE_WRITE ? IB_ACCESS_REMOTE_WRITE : 0) |
			  (wqe->header & IRDMA_BIND_VA_BASED ? 0 : IB_ACCESS_ZERO_BASED),
	};
	return wqe->header & IRDMA_BIND_TYPE_1 ? NULL : "its MW type is 2, which the card lacks";
}

static void irdma_read_remote(const struct irdma_wqe *wqe, enum ib_qp_type type,
			      struct send_wqe *send)
{
	uint64_t remote = irdma_word(wqe->start, IRDMA_REMOTE_WORD);
	uint32_t stag = irdma_get(wqe->header, IRDMA_WQE_REMOTE_STAG);

	send->imm = wqe->header & IRDMA_WQE_IMMEDIATE	? (uint32_t)irdma_word(wqe->start, 0) :
		    send->opcode == IB_WR_SEND_WITH_INV ? stag :
							  0;
	if (type == IB_QPT_UD) {
		send->ud.remote_qpn = irdma_get(remote, IRDMA_REMOTE_QPN);
		send->ud.remote_qkey = irdma_get(remote, IRDMA_REMOTE_QKEY);
		send->ud.ah_handle = irdma_get(wqe->header, IRDMA_WQE_AH);
	} else if (!wr_is_send(send->opcode)) {
		send->rdma.remote_addr = remote;
		send->rdma.rkey = stag;
	}
}

static uint32_t irdma_wr_opcode(uint32_t opcode, bool has_imm)
{
	switch (opcode) {
	case IRDMA_OP_WRITE:
	case IRDMA_OP_WRITE_SOLICITED:
		return has_imm ? IB_WR_RDMA_WRITE_WITH_IMM : IB_WR_RDMA_WRITE;
	case IRDMA_OP_SEND:
	case IRDMA_OP_SEND_SOLICITED:
		return has_imm ? IB_WR_SEND_WITH_IMM : IB_WR_SEND;
	case IRDMA_OP_SEND_INV:
	case IRDMA_OP_SEND_SOLICITED_INV:
		return IB_WR_SEND_WITH_INV;
	case IRDMA_OP_READ:
		return IB_WR_RDMA_READ;
	case IRDMA_OP_BIND_MW:
		return IB_WR_BIND_MW;
	case IRDMA_OP_LOCAL_INV:
		return IB_WR_LOCAL_INV;
	case IRDMA_OP_NOP:
		return WR_NOP;
	default:
		return WR_UNKNOWN;
	}
}

static const char *irdma_decode(struct irdma_qp *qp, const struct irdma_wqe *wqe,
				struct send_wqe *send)
{
	uint32_t opcode = irdma_get(wqe->header, IRDMA_WQE_OPCODE);
	bool has_imm = wqe->header & IRDMA_WQE_IMMEDIATE;
	bool is_solicited = opcode == IRDMA_OP_WRITE_SOLICITED ||
			    opcode == IRDMA_OP_SEND_SOLICITED ||
			    opcode == IRDMA_OP_SEND_SOLICITED_INV;

	send->opcode = irdma_wr_opcode(opcode, has_imm);
	send->flags =
		(wqe->header & IRDMA_WQE_SIGNALED ? IB_SEND_SIGNALED : 0) |
		(wqe->header & (IRDMA_WQE_READ_FENCE | IRDMA_WQE_LOCAL_FENCE) ? IB_SEND_FENCE : 0) |
		(is_solicited ? IB_SEND_SOLICITED : 0);
	if (send->opcode == WR_UNKNOWN)
		return "its opcode is none that the card has";
	if (has_imm && send->opcode != IB_WR_SEND_WITH_IMM &&
	    send->opcode != IB_WR_RDMA_WRITE_WITH_IMM)
		return "it has immediate data, which only a send or a write can";

	/* The provider leaves it to the card to refuse what the transport lacks, and the core does so. */
	if (send->opcode == WR_NOP || !qp_type_has(qp->qp.type, send->opcode))
		return NULL;
	if (send->opcode == IB_WR_BIND_MW)
		return irdma_read_bind(wqe, &send->bind);
	if (send->opcode == IB_WR_LOCAL_INV) {
		send->imm = irdma_get(irdma_word(wqe->start, 1), IRDMA_FRAGMENT_STAG);
		return NULL;
	}
	irdma_read_remote(wqe, qp->qp.type, send);
	return irdma_read_data(wqe, qp->inline_data, send);
}

/* Finds the WQE that starts at that index, or after the padding there, and sets its wr_id and next. */
static const char *irdma_fetch(const struct irdma_qp *qp, uint32_t index, struct irdma_wqe *wqe,
			       struct send_wqe *send)
{
	uint32_t doorbell = irdma_read_doorbell(&qp->qp.object, IRDMA_SQ_DOORBELL);
	const struct irdma_wq *sq = &qp->sq;

	*wqe = irdma_wqe_at(sq, index);
	while (irdma_is_padding(wqe, index) && sq->fetched - index > 1)
		*wqe = irdma_wqe_at(sq, ++index);
	send->wr_id = index;
	send->next = index + min(min(wqe->quanta, irdma_room_in_chunk(index)), sq->fetched - index);
	if (doorbell > IB_QPN_MASK || qpn_node(doorbell) != qpn_node(qp->qp.qpn))
		return "the doorbell has no QP's number in little-endian order";
	if (wqe->quanta > irdma_room_in_chunk(index))
		return "its fragment count or inline length takes it into the next chunk";
	if (!!(wqe->header & IRDMA_VALID) != wqe->polarity || wqe->quanta > sq->fetched - index)
		return "its header has changed since its valid bit was set";
	return NULL;
}

/* Only a queue's first fault is reported. In error, the provider reuses slots that the core still reads. */
static void irdma_report(struct irdma_qp *qp, struct irdma_wq *wq, uint64_t index,
			 const char *defect)
{
	if (!wq->has_reported && qp->qp.attr.qp_state != IB_QPS_ERR)
		log_error("QP %#x: %s WQE %u is malformed: %s", qp->qp.qpn,
			  wq == &qp->sq ? "send" : "receive",
			  (uint32_t)index & (wq->ring.count - 1), defect);
	wq->has_reported = true;
}

void irdma_read_send_wqe(const struct qp *qp, uint32_t index, struct send_wqe *wqe)
{
	struct irdma_qp *irdma = to_irdma(qp);
	struct irdma_wqe in_ring;
	const char *defect;

	send_wqe_clear(wqe);
	defect = irdma_fetch(irdma, index, &in_ring, wqe);
	if (!defect)
		defect = irdma_decode(irdma, &in_ring, wqe);
	if (!defect)
		return;
	irdma_report(irdma, &irdma->sq, wqe->wr_id, defect);
	wqe->opcode = WR_UNKNOWN;
	wqe->length = wqe->inline_length = 0;
}

static const char *irdma_decode_recv(const struct irdma_wq *rq, struct sg_list *list)
{
	struct irdma_wqe wqe = irdma_wqe_at(rq, rq->fetched);

	if (wqe.header & ~(IRDMA_VALID | IRDMA_WQE_MORE_FRAGMENTS))
		return "its header has a field of a send's";
	if (wqe.quanta * sizeof(struct irdma_quantum) > rq->ring.stride)
		return "its fragment count takes it into the next slot";
	return irdma_read_fragments(&wqe, list);
}

/* An RQ has no doorbell. A malformed WQE gets an SGE with no valid lkey, so a protection error. */
bool irdma_take_recv_wqe(struct qp *qp, struct recv_wqe *wqe)
{
	struct irdma_wq *rq = &to_irdma(qp)->rq;
	const char *defect;

	if (!irdma_is_valid(rq, rq->fetched))
		return false;
	wqe->wr_id = rq->fetched;
	wqe->sg_list.count = 0;
	defect = irdma_decode_recv(rq, &wqe->sg_list);
	if (defect) {
		irdma_report(to_irdma(qp), rq, rq->fetched, defect);
		wqe->sg_list.count = 1;
		wqe->sg_list.sges[0] = (struct sge){ .length = UINT32_MAX };
	}
	rq->fetched++;
	return true;
}

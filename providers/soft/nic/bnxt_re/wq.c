// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/* A function here that returns text has found the WQE malformed, and names the field. */
#include "nic/bnxt_re/wq.h"

#include "base/log.h"

uint32_t bnxt_re_sq_tail(const struct qp *qp)
{
	return to_bnxt_re(qp)->sq.tail;
}

static const char *bnxt_re_check_size(const struct bnxt_re_wqe *in)
{
	if (in->wqe_size < BNXT_RE_HEADER_SLOTS || in->wqe_size > sizeof(*in) / BNXT_RE_SLOT)
		return "wqe_size is less than its header, or more than 128 bytes";
	return NULL;
}

/* Returns the bytes of all the SGEs. */
static uint64_t bnxt_re_read_sges(const struct bnxt_re_wqe *in, struct sg_list *list)
{
	uint64_t length = 0;

	list->count = in->wqe_size - BNXT_RE_HEADER_SLOTS;
	for (uint32_t i = 0; i < list->count; i++) {
		const struct bnxt_re_sge *sge = &in->sges[i];

		list->sges[i] =
			(struct sge){ le64toh(sge->va), le32toh(sge->size), le32toh(sge->l_key) };
		length += list->sges[i].length;
	}
	return length;
}

/* An atomic has no length of its own. */
static const char *bnxt_re_read_data(const struct bnxt_re_wqe *in, struct send_wqe *wqe)
{
	uint32_t length = le32toh(in->send.length);
	uint64_t sum;

	if (in->flags & BNXT_RE_WQE_INLINE && !wr_is_rd_atomic(wqe->opcode)) {
		if (length > (uint32_t)(in->wqe_size - BNXT_RE_HEADER_SLOTS) * BNXT_RE_SLOT)
			return "its inline length reaches past wqe_size";
		wqe->length = wqe->inline_length = length;
		wqe->inline_data = in->data;
		return NULL;
	}

	/* The core refuses a read or an atomic that is inline. */
	if (in->flags & BNXT_RE_WQE_INLINE) {
		wqe->length = IB_ATOMIC_BYTES;
		return NULL;
	}
	sum = bnxt_re_read_sges(in, &wqe->sg_list);
	wqe->length = (uint32_t)min(sum, UINT32_MAX);
	if (!wr_is_atomic(wqe->opcode) && length != (uint32_t)sum)
		return "length is not the sum of its SGEs";
	return NULL;
}

static const char *bnxt_re_read_destination(const struct qp *qp, const struct bnxt_re_wqe *in,
					    struct send_wqe *wqe)
{
	if (qp->type == IB_QPT_UD) {
		wqe->ud.remote_qpn = le32toh(in->send.dst_qp);
		wqe->ud.remote_qkey = le32toh(in->send.q_key);
		wqe->ud.ah_handle = le32toh(in->send.avid);
		if (!wqe->ud.ah_handle || wqe->ud.ah_handle > MAX_OBJECTS)
			return "avid is no AH's number";
	} else if (wr_is_atomic(wqe->opcode)) {
		wqe->rdma.remote_addr = le64toh(in->atomic.remote_va);
		wqe->rdma.rkey = wqe->imm;
		wqe->rdma.swap = le64toh(in->atomic.swap_data);
		wqe->rdma.compare_add = wqe->opcode == IB_WR_ATOMIC_CMP_AND_SWP ?
						le64toh(in->atomic.cmp_data) :
						wqe->rdma.swap;
	} else {
		wqe->rdma.remote_addr = le64toh(in->rdma.remote_va);
		wqe->rdma.rkey = le32toh(in->rdma.remote_key);
	}
	return NULL;
}

/* The core refuses a message that is too long, whose packets the provider can't count. */
static const char *bnxt_re_check_psns(const struct bnxt_re_qp *qp, uint32_t index,
				      const struct send_wqe *wqe)
{
	const struct bnxt_re_psn_search *entry = dma_slot(&qp->psn_search, index);
	uint32_t start = le32toh(entry->start_psn), next = le32toh(entry->next_psn) & IB_PSN_MASK;

	if (wqe->length <= MAX_MESSAGE &&
	    next != psn_after(start, wqe->length, qp->qp.attr.path_mtu))
		return "next_psn in the PSN search table does not follow from start_psn and its length";
	return NULL;
}

static uint32_t bnxt_re_wr_opcode(uint8_t wqe_type)
{
	switch (wqe_type) {
	case BNXT_RE_WQE_SEND:
		return IB_WR_SEND;
	case BNXT_RE_WQE_SEND_IMM:
		return IB_WR_SEND_WITH_IMM;
	case BNXT_RE_WQE_SEND_INVALIDATE:
		return IB_WR_SEND_WITH_INV;
	case BNXT_RE_WQE_WRITE:
		return IB_WR_RDMA_WRITE;
	case BNXT_RE_WQE_WRITE_IMM:
		return IB_WR_RDMA_WRITE_WITH_IMM;
	case BNXT_RE_WQE_READ:
		return IB_WR_RDMA_READ;
	case BNXT_RE_WQE_ATOMIC_CS:
		return IB_WR_ATOMIC_CMP_AND_SWP;
	case BNXT_RE_WQE_ATOMIC_FA:
		return IB_WR_ATOMIC_FETCH_AND_ADD;
	default:
		return WR_UNKNOWN;
	}
}

static uint32_t bnxt_re_send_flags(uint8_t flags)
{
	return (flags & BNXT_RE_WQE_SIGNALED ? IB_SEND_SIGNALED : 0) |
	       (flags & (BNXT_RE_WQE_READ_FENCE | BNXT_RE_WQE_FULL_FENCE) ? IB_SEND_FENCE : 0) |
	       (flags & BNXT_RE_WQE_SOLICITED ? IB_SEND_SOLICITED : 0) |
	       (flags & BNXT_RE_WQE_INLINE ? IB_SEND_INLINE : 0);
}

static const char *bnxt_re_decode(struct bnxt_re_qp *qp, uint32_t index, struct send_wqe *wqe)
{
	const struct bnxt_re_wqe *in =
		memcpy(&qp->wqe, dma_slot(&qp->sq.ring, index), sizeof(qp->wqe));
	const char *defect = bnxt_re_check_size(in);

	wqe->opcode = bnxt_re_wr_opcode(in->wqe_type);
	wqe->flags = bnxt_re_send_flags(in->flags);
	wqe->imm = le32toh(in->imm_or_key);
	if (defect)
		return defect;
	if (wqe->opcode == WR_UNKNOWN)
		return "wqe_type is none that the model has";
	if (in->flags >= 2 * BNXT_RE_WQE_INLINE)
		return "flags has a bit that the card lacks";

	/* From release 47 the provider leaves it to the card to refuse what the transport lacks. */
	if (!qp_type_has(qp->qp.type, wqe->opcode))
		return NULL;
	defect = bnxt_re_read_destination(&qp->qp, in, wqe);
	if (!defect)
		defect = bnxt_re_read_data(in, wqe);
	if (!defect && qp->qp.type == IB_QPT_RC)
		defect = bnxt_re_check_psns(qp, index, wqe);
	return defect;
}

/* A malformed WQE ends its QP's work, so only the first is reported. A card does not read what it flushes. */
void bnxt_re_read_send_wqe(const struct qp *qp, uint32_t index, struct send_wqe *wqe)
{
	struct bnxt_re_qp *bnxt_re = to_bnxt_re(qp);
	const char *defect;

	send_wqe_clear(wqe);
	wqe->wr_id = index;
	wqe->next = bnxt_re_wrap(&bnxt_re->sq.ring, index + 1);
	defect = bnxt_re_decode(bnxt_re, index, wqe);
	if (!defect)
		return;
	if (!bnxt_re->sq.has_reported && qp->attr.qp_state != IB_QPS_ERR)
		log_error("QP %#x: send WQE %u is malformed: %s", qp->qpn, index, defect);
	bnxt_re->sq.has_reported = true;
	wqe->opcode = WR_UNKNOWN;
	wqe->length = wqe->inline_length = 0;
}

/* A malformed WQE gets no SGEs, so the message that takes it fails. Returns its defect, once for each queue. */
static const char *bnxt_re_take(struct bnxt_re_wq *wq, struct recv_wqe *wqe)
{
	struct bnxt_re_wqe in = *(const struct bnxt_re_wqe *)dma_slot(&wq->ring, wq->head);
	const char *defect = bnxt_re_check_size(&in);

	wq->head = bnxt_re_wrap(&wq->ring, wq->head + 1);
	wqe->wr_id = bnxt_re_wrap(&wq->ring, le32toh(in.wr_id));
	if (in.wqe_type != BNXT_RE_WQE_RECV)
		defect = "wqe_type is not a receive's";
	else if (wqe->wr_id != le32toh(in.wr_id))
		defect = "wr_id is not within the ring";
	if (!defect) {
		bnxt_re_read_sges(&in, &wqe->sg_list);
		return NULL;
	}
	wqe->wr_id |= BNXT_RE_MALFORMED;
	wqe->sg_list.count = 0;
	if (wq->has_reported)
		return NULL;
	wq->has_reported = true;
	return defect;
}

bool bnxt_re_take_recv_wqe(struct qp *qp, struct recv_wqe *wqe)
{
	struct bnxt_re_wq *rq = &to_bnxt_re(qp)->rq;
	uint32_t index = rq->head;
	const char *defect;

	if (index == rq->tail)
		return false;
	defect = bnxt_re_take(rq, wqe);
	if (defect && qp->attr.qp_state != IB_QPS_ERR)
		log_error("QP %#x: receive WQE %u is malformed: %s", qp->qpn, index, defect);
	return true;
}

uint32_t bnxt_re_take_srq_wqe(struct srq *srq, struct recv_wqe *wqe)
{
	struct bnxt_re_wq *wq = &to_bnxt_re(srq)->wq;
	uint32_t index = wq->head, count = bnxt_re_wq_used(wq);
	const char *defect = count ? bnxt_re_take(wq, wqe) : NULL;

	if (defect)
		log_error("SRQ %#x: receive WQE %u is malformed: %s", srq->object.handle, index,
			  defect);
	return count;
}

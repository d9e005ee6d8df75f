// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "nic/siw/queues.h"

#include "base/log.h"

_Static_assert(offsetof(struct siw_sqe, flags) == offsetof(struct siw_rqe, flags),
	       "both kinds of WQE are found and freed alike");

static __u16 *siw_wqe_flags(const struct siw_ring *ring, uint32_t index)
{
	return &((struct siw_rqe *)siw_slot(ring, index))->flags;
}

/* Looks at the slots before limit, and returns how many WQEs are posted. */
static uint32_t siw_find_tail(struct siw_ring *ring, uint32_t limit)
{
	while (ring->tail != limit && LOAD(*siw_wqe_flags(ring, ring->tail), SEQ_CST) & SIW_VALID)
		ring->tail++;
	return ring->tail - ring->head;
}

static void siw_free_oldest(struct siw_ring *ring)
{
	__atomic_store_n(siw_wqe_flags(ring, ring->head++), 0, __ATOMIC_SEQ_CST);
}

uint32_t siw_sq_tail(const struct qp *qp)
{
	if (!to_siw(qp)->is_flushed)
		siw_find_tail(&to_siw(qp)->sq, to_siw(qp)->sq_limit);
	return to_siw(qp)->sq.tail;
}

/*
 * The provider rings no doorbell while the slot before its new WQE is in use. It writes that WQE before it
 * looks, and we free the slot before we look, so one of us sees the other.
 */
void siw_retire_send_wqes(struct qp *qp, uint32_t index)
{
	struct siw_ring *sq = &to_siw(qp)->sq;

	while (sq->head != index && sq->head != sq->tail)
		siw_free_oldest(sq);
	if (qp->attr.qp_state == IB_QPS_RTS)
		qp->requester.tail = siw_sq_tail(qp);
}

/*
 * A complete WQE can't keep its slot, as that would silence the doorbell. So the ring is longer than max_send_wr,
 * and the slot at the limit only seems to be in use, which makes the provider return ENOMEM there.
 */
void siw_free_sq_slots(struct qp *qp)
{
	struct siw_qp *siw = to_siw(qp);
	uint32_t old = siw->sq_limit;

	siw->sq_limit = qp->polled.index + qp->cap.max_send_wr;
	if (siw->sq_limit == old)
		return;
	__atomic_store_n(siw_wqe_flags(&siw->sq, siw->sq_limit), SIW_VALID, __ATOMIC_SEQ_CST);
	__atomic_store_n(siw_wqe_flags(&siw->sq, old), 0, __ATOMIC_SEQ_CST);
}

static uint32_t siw_read_sges(const struct siw_sge *sges, uint32_t count, struct sg_list *list)
{
	uint64_t length = 0;

	list->count = count;
	for (uint32_t i = 0; i < count; i++) {
		list->sges[i] = (struct sge){ sges[i].laddr, sges[i].length, sges[i].lkey };
		length += list->sges[i].length;
	}
	return (uint32_t)min(length, UINT32_MAX);
}

/* This and the next return what is wrong with the WQE, or NULL. */
static const char *siw_read_data(const struct siw_sqe *slot, struct send_wqe *wqe)
{
	bool is_read = wqe->opcode == IB_WR_RDMA_READ;
	uint32_t count = LOAD(slot->num_sge, RELAXED), length;

	if (!(wqe->flags & IB_SEND_INLINE)) {
		if (count > (is_read ? 1 : SIW_SGES))
			return "num_sge is above max_sge, or for a read above max_sge_rd";
		wqe->length = siw_read_sges(slot->sge, count, &wqe->sg_list);
		return NULL;
	}
	length = LOAD(slot->sge[0].length, RELAXED);
	if (is_read)
		return "its flags say that a read is inline";
	if (length > SIW_INLINE_BYTES)
		return "the length of its inline data is above 80";
	wqe->length = wqe->inline_length = length;
	wqe->inline_data = (const uint8_t *)&slot->sge[1];
	return NULL;
}

static const char *siw_decode(const struct siw_sqe *slot, struct send_wqe *wqe)
{
	const uint32_t known = SIW_VALID | SIW_INLINE | SIW_SIGNALED | SIW_SOLICITED | SIW_FENCE;
	uint32_t flags = LOAD(slot->flags, RELAXED), opcode = LOAD(slot->opcode, RELAXED);

	if (!(flags & SIW_VALID) || flags & ~known)
		return "its flags lack the valid bit, or have one that no provider sets";
	if (opcode == SIW_SEND_WITH_INV)
		return "its opcode is a send with invalidate, which the model lacks";
	if (opcode != SIW_WRITE && opcode != SIW_READ && opcode != SIW_SEND)
		return "its opcode is no send, write or read";
	if (opcode == SIW_READ && flags & SIW_FENCE)
		return "its flags ask for a fence, which siw can't put before a read";
	wqe->opcode = opcode == SIW_SEND  ? IB_WR_SEND :
		      opcode == SIW_WRITE ? IB_WR_RDMA_WRITE :
					    IB_WR_RDMA_READ;
	wqe->flags = (flags & SIW_INLINE ? IB_SEND_INLINE : 0U) |
		     (flags & SIW_SIGNALED ? IB_SEND_SIGNALED : 0U) |
		     (flags & SIW_SOLICITED ? IB_SEND_SOLICITED : 0U) |
		     (flags & SIW_FENCE ? IB_SEND_FENCE : 0U);
	wqe->rdma.remote_addr = slot->raddr;
	wqe->rdma.rkey = slot->rkey;
	return siw_read_data(slot, wqe);
}

/* The core reads a WQE several times, and the QP's first malformed one is its last. */
static SLOW_PATH void siw_report(const struct qp *qp, const char *queue, uint32_t index,
				 const char *what)
{
	if (!to_siw(qp)->has_reported)
		log_error("QP %#x: %s WQE %u is malformed: %s", qp->qpn, queue, index, what);
	to_siw(qp)->has_reported = true;
}

void siw_read_send_wqe(const struct qp *qp, uint32_t index, struct send_wqe *wqe)
{
	const struct siw_sqe *slot = siw_slot(&to_siw(qp)->sq, index);
	const char *fault;

	wqe->wr_id = slot->id;
	wqe->next = index + 1;
	wqe->flags = wqe->length = wqe->imm = wqe->inline_length = wqe->sg_list.count = 0;
	fault = siw_decode(slot, wqe);
	if (!fault)
		return;
	wqe->opcode = WR_UNKNOWN;
	siw_report(qp, "send", index, fault);
}

/* Returns how many WQEs the ring had. A malformed one is left with no SGEs, and *fault says why. */
static uint32_t siw_take_rqe(struct siw_ring *ring, struct recv_wqe *wqe, const char **fault)
{
	uint32_t posted = siw_find_tail(ring, ring->head + ring->count), count;
	const struct siw_rqe *slot;

	*fault = NULL;
	if (!posted)
		return 0;
	slot = siw_slot(ring, ring->head);
	count = LOAD(slot->num_sge, RELAXED);
	if (LOAD(slot->flags, RELAXED) != SIW_VALID)
		*fault = "its flags are not the valid bit alone";
	else if (count > SIW_SGES)
		*fault = "num_sge is above max_sge";
	wqe->wr_id = slot->id;
	siw_read_sges(slot->sge, *fault ? 0 : count, &wqe->sg_list);
	siw_free_oldest(ring);
	return posted;
}

bool siw_take_recv_wqe(struct qp *qp, struct recv_wqe *wqe)
{
	struct siw_ring *rq = &to_siw(qp)->rq;
	const char *fault = NULL;
	bool is_posted = !to_siw(qp)->is_flushed && siw_take_rqe(rq, wqe, &fault);

	if (fault)
		siw_report(qp, "receive", rq->head - 1, fault);
	return is_posted;
}

uint32_t siw_take_srq_wqe(struct srq *srq, struct recv_wqe *wqe)
{
	struct siw_ring *ring = &to_siw(srq)->ring;
	const char *fault;
	uint32_t posted = siw_take_rqe(ring, wqe, &fault);

	if (fault)
		log_error("SRQ %u: WQE %u is malformed: %s", srq->object.handle, ring->head - 1,
			  fault);
	return posted;
}

/* Linux tells a protection error as such only for a read's sink. */
static enum siw_status siw_status(const struct cqe *cqe)
{
	if (!cqe->status || cqe->status == IB_WC_WR_FLUSH_ERR)
		return cqe->status ? SIW_WR_FLUSH_ERR : SIW_SUCCESS;
	if (!cqe->is_send)
		return cqe->status == IB_WC_LOC_LEN_ERR ? SIW_LOC_LEN_ERR : SIW_GENERAL_ERR;
	return cqe->opcode == IB_WC_RDMA_READ && cqe->status == IB_WC_LOC_PROT_ERR ?
		       SIW_LOC_PROT_ERR :
		       SIW_LOC_QP_OP_ERR;
}

static enum siw_opcode siw_opcode(const struct cqe *cqe)
{
	if (!cqe->is_send)
		return SIW_RECEIVE;
	return cqe->opcode == IB_WC_RDMA_WRITE ? SIW_WRITE :
	       cqe->opcode == IB_WC_RDMA_READ  ? SIW_READ :
						 SIW_SEND;
}

static struct siw_cq_control *siw_cq_control(const struct siw_ring *ring)
{
	return (void *)((struct siw_cqe *)ring->block->start + ring->count);
}

/* The program arms and then polls, and we publish and then read its arming, so no CQE is missed by both. */
bool siw_post_cqe(struct cq *cq, const struct cqe *cqe)
{
	struct siw_ring *ring = &to_siw(cq)->ring;
	struct siw_cq_control *control = siw_cq_control(ring);
	struct siw_cqe *slot = siw_slot(ring, ring->tail);
	uint32_t wanted =
		SIW_ARMED_NEXT | (cqe->is_solicited || cqe->status ? SIW_ARMED_SOLICITED : 0U);

	if (LOAD(slot->flags, ACQUIRE))
		return false;
	slot->id = cqe->wr_id;
	slot->opcode = (__u8)siw_opcode(cqe);
	slot->status = (__u16)siw_status(cqe);
	slot->bytes = cqe->byte_len;
	slot->qp_id = cqe->qp_num;
	__atomic_store_n(&slot->flags, SIW_VALID, __ATOMIC_SEQ_CST);
	ring->tail++;
	if (LOAD(control->arming, SEQ_CST) & wanted) {
		__atomic_store_n(&control->arming, 0, __ATOMIC_SEQ_CST);
		to_siw(cq)->event_is_due = true;
	}
	return true;
}

uint32_t siw_unpolled_cqes(struct cq *cq)
{
	const struct siw_ring *ring = &to_siw(cq)->ring;
	uint32_t count = 0;

	while (count < ring->count &&
	       LOAD(((struct siw_cqe *)siw_slot(ring, ring->tail - 1 - count))->flags, ACQUIRE))
		count++;
	return count;
}

bool siw_take_cq_event(struct cq *cq)
{
	uint32_t arming = LOAD(siw_cq_control(&to_siw(cq)->ring)->arming, RELAXED);
	bool is_due = to_siw(cq)->event_is_due;

	cq->notify = arming & SIW_ARMED_NEXT ? CQ_NEXT_COMPLETION :
		     arming		     ? CQ_SOLICITED :
					       CQ_NOT_ARMED;
	to_siw(cq)->event_is_due = false;
	return is_due;
}

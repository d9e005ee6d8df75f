// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/* A valid bit announces the rest of its WQE. A doorbell announces the WQEs' headers, or a CQ's arming. */
#include "nic/irdma/ordering.h"

#include "nic/irdma/wq.h"

/*
 * Returns whether the doorbell has been rung for that number since the last call. The provider rings with a
 * plain store, which has no hook, so only emptying the register lets the next ring be told from this one.
 */
static bool irdma_take_doorbell(const struct object *object, enum irdma_doorbell doorbell,
				uint32_t number)
{
	struct irdma_context *context = irdma_context_of(object);
	__le32 *word = irdma_register(context, doorbell), value = htole32(number);

	if (LOAD(*word, ACQUIRE) != value)
		return false;
	STORE(context->taken[doorbell], value, RELAXED);
	return __atomic_compare_exchange_n(word, &value, 0, false, __ATOMIC_ACQ_REL,
					   __ATOMIC_RELAXED);
}

/* Shows all but the header, of a WQE that has room for that many bytes. */
static void irdma_show_body(struct dma_view *view, const char *name, const struct irdma_wqe *wqe,
			    size_t room)
{
	const size_t quantum = sizeof(struct irdma_quantum);

	view->see(view, DMA_POSTED, name, wqe->start, IRDMA_HEADER_WORD * sizeof(__le64));
	view->see(view, DMA_POSTED, name, wqe->start + quantum,
		  min(wqe->quanta * quantum, room) - quantum);
}

static void irdma_show_sq(struct dma_view *view, const struct irdma_wq *sq, uint32_t first,
			  bool has_rung)
{
	dma_show_ring(view, "the SQ", &sq->ring, 0, 0);
	for (uint32_t index = first; index - first < sq->ring.count && irdma_is_valid(sq, index);) {
		struct irdma_wqe wqe = irdma_wqe_at(sq, index);

		irdma_show_body(view, "a send WQE", &wqe,
				irdma_room_in_chunk(index) * sizeof(struct irdma_quantum));
		if (has_rung)
			view->see(view, DMA_POSTED, "a send WQE's header",
				  wqe.start + IRDMA_HEADER_WORD * sizeof(__le64), sizeof(__le64));
		index += wqe.quanta;
	}
}

/*
 * An RQ may hold thousands of WQEs, but each was the newest when the provider converted the words of the next.
 * The valid ones come first, so the newest is found by halving.
 */
static void irdma_show_rq(struct dma_view *view, const struct irdma_wq *rq)
{
	uint32_t posted = 0;
	struct irdma_wqe newest;

	dma_show_ring(view, "the RQ", &rq->ring, 0, 0);
	for (uint32_t step = rq->ring.count / 2; step; step /= 2)
		if (irdma_is_valid(rq, rq->fetched + posted + step - 1))
			posted += step;
	if (!posted)
		return;
	newest = irdma_wqe_at(rq, rq->fetched + posted - 1);
	irdma_show_body(view, "a receive WQE", &newest, rq->ring.stride);
}

/* In error the card executes no WQE, and the provider frees slots by itself. */
void irdma_show_qp(const struct qp *qp, struct dma_view *view)
{
	bool has_rung = irdma_take_doorbell(&qp->object, IRDMA_SQ_DOORBELL, qp->qpn);

	if (qp->attr.qp_state == IB_QPS_ERR)
		return;
	irdma_show_sq(view, &to_irdma(qp)->sq, qp->requester.unstarted, has_rung);
	irdma_show_rq(view, &to_irdma(qp)->rq);
}

void irdma_show_cq(const struct cq *cq, struct dma_view *view)
{
	const char *name = "the CQ's arming";
	const __le32 *arming = &to_irdma(cq)->shadow[IRDMA_SHADOW_ARMING];

	view->see(view, DMA_RING, name, arming, sizeof(*arming));
	if (irdma_take_doorbell(&cq->object, IRDMA_CQ_DOORBELL, cq->object.handle))
		view->see(view, DMA_POSTED, name, arming, sizeof(*arming));
}

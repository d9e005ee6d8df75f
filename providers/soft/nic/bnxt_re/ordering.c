// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "nic/bnxt_re/ordering.h"

#include "memory/pages.h"

/* A card has a doorbell at once, while the model reads the register only as the provider's call returns. */
static uint32_t bnxt_re_announced(const struct object *queue, const struct bnxt_re_wq *wq,
				  enum bnxt_re_db_type type, uint32_t head)
{
	struct bnxt_re_doorbell doorbell = bnxt_re_peek_doorbell(queue->context);
	bool is_for_wq = doorbell.type == type && doorbell.xid == bnxt_re_xid(queue);

	return wq->ring.count ?
		       bnxt_re_wrap(&wq->ring, (is_for_wq ? doorbell.index : wq->tail) - head) :
		       0;
}

void bnxt_re_show_qp(const struct qp *qp, struct dma_view *view)
{
	const struct bnxt_re_qp *bnxt_re = to_bnxt_re(qp);
	const struct bnxt_re_wq *sq = &bnxt_re->sq, *rq = &bnxt_re->rq;
	uint32_t next = qp->requester.unstarted;
	uint32_t sends = bnxt_re_announced(&qp->object, sq, BNXT_RE_DB_SQ, next);

	dma_show_ring(view, "a send WQE", &sq->ring, next, sends);
	dma_show_ring(view, "an entry of the PSN search table", &bnxt_re->psn_search, next,
		      bnxt_re->psn_search.count ? sends : 0);
	dma_show_ring(view, "a receive WQE", &rq->ring, rq->head,
		      bnxt_re_announced(&qp->object, rq, BNXT_RE_DB_RQ, rq->head));
}

void bnxt_re_show_srq(const struct srq *srq, struct dma_view *view)
{
	const struct bnxt_re_wq *wq = &to_bnxt_re(srq)->wq;

	dma_show_ring(view, "an SRQ's WQE", &wq->ring, wq->head,
		      bnxt_re_announced(&srq->object, wq, BNXT_RE_DB_SRQ, wq->head));
}

/* doorbell.c checks the fields. */
const char *bnxt_re_check_mmio(struct node *node, uintptr_t address, const void *data, size_t size)
{
	(void)node;
	(void)data;
	if (size != sizeof(struct bnxt_re_db))
		return "size is not 64 bits";
	return address % page_size() ? "address is no register's" : NULL;
}

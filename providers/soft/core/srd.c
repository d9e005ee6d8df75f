// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "core/srd.h"

/* The check of barriers would take the card's stores to the SQ for the provider's. */
static bool srd_may_reorder(const struct qp *qp)
{
	return qp->nic->advance_send_wqe && !qp->requester.deferred_status &&
	       !qp_node(qp)->observer->reads_queues;
}

static uint32_t sq_index_after(const struct qp *qp, uint32_t index)
{
	struct send_wqe wqe;

	qp->nic->read_send_wqe(qp, index, &wqe);
	return wqe.next;
}

/* Each WQE that may have moved is checked again. A watch knows its WQE only by the place. */
static void srd_forget_places(struct qp *qp)
{
	struct requester *requester = &qp->requester;

	for (uint32_t at = requester->next; at != requester->unstarted && at != requester->tail;
	     at = sq_index_after(qp, at))
		requester->restarts++;
	requester->unstarted = requester->next;
	watches_drop(qp->engine, &qp->watched);
}

static bool wqes_share_peer(const struct send_wqe *one, const struct send_wqe *other)
{
	return one->ud.remote_qpn == other->ud.remote_qpn &&
	       one->ud.ah_handle == other->ud.ah_handle &&
	       gid_equals(&one->ud.ah_attr.dgid, &other->ud.ah_attr.dgid);
}

SLOW_PATH void srd_let_other_peers_pass(struct qp *qp)
{
	const struct requester *requester = &qp->requester;
	struct send_wqe blocked, wqe;
	uint32_t to = requester->head;

	if (!srd_may_reorder(qp))
		return;
	qp->nic->read_send_wqe(qp, to, &blocked);
	for (uint32_t at = blocked.next; at != requester->tail; at = wqe.next) {
		qp->nic->read_send_wqe(qp, at, &wqe);
		if (wqe.opcode == WR_UNKNOWN)
			break;
		if (wqes_share_peer(&wqe, &blocked))
			continue;
		qp->nic->advance_send_wqe(qp, at, to);
		to = sq_index_after(qp, to);
	}
	if (to != requester->head)
		srd_forget_places(qp);
}

SLOW_PATH bool srd_let_next_pass(struct qp *qp)
{
	const struct requester *requester = &qp->requester;
	struct send_wqe wqe;

	if (!srd_may_reorder(qp) || requester->unstarted == requester->tail ||
	    sq_index_after(qp, requester->next) != requester->unstarted)
		return false;
	qp->nic->read_send_wqe(qp, requester->unstarted, &wqe);
	if (wqe.opcode == WR_UNKNOWN)
		return false;
	qp->nic->advance_send_wqe(qp, requester->unstarted, requester->next);
	srd_forget_places(qp);
	return true;
}

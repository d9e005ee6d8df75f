// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "core/refusal.h"

#include "core/qp.h"

#define SLOT_RULE "a WR keeps its slot until a completion at or after it has been polled"

static bool may_mean_full(int error)
{
	return error == ENOMEM || error == ENOSPC;
}

static void explain_refused_recv(const struct qp *qp, const struct refusal *refusal)
{
	const struct node *node = qp_node(qp);

	if (qp->srq)
		explain(node, "QP %#x: has an SRQ, and so takes no receive WR", qp->qpn);
	else if (qp->attr.qp_state == IB_QPS_RESET && !may_mean_full(refusal->error))
		explain(node, "QP %#x: can't take a receive WR before INIT", qp->qpn);
	else if (refusal->num_sge > qp->cap.max_recv_sge)
		explain(node, "QP %#x: a receive WR has %u SGEs, and max_recv_sge is %u", qp->qpn,
			refusal->num_sge, qp->cap.max_recv_sge);
	else if (may_mean_full(refusal->error))
		explain(node, "QP %#x: its RQ is full, as max_recv_wr is %u", qp->qpn,
			qp->cap.max_recv_wr);
	else
		explain(node, "QP %#x: the provider refuses a receive WR with errno %d", qp->qpn,
			refusal->error);
}

/*
 * Returns whether the WR itself is at fault. Some providers grant more than the card is told, and have one
 * errno for a WR that is too big and for a full SQ.
 */
static bool explain_bad_send_wr(const struct qp *qp, const struct refusal *refusal)
{
	const char *name = wr_name(min(refusal->opcode, (uint32_t)WR_UNKNOWN));
	bool may_be_full = may_mean_full(refusal->error) && qp->polled.index != qp->requester.tail;
	const char *doubt = may_be_full ? "; or else its SQ is full" : "";
	const struct node *node = qp_node(qp);

	if (refusal->is_inline && refusal->length > qp->cap.max_inline_data)
		return refuse(node, true,
			      "QP %#x: an inline %s has %llu bytes, and max_inline_data is %u%s",
			      qp->qpn, name, (unsigned long long)refusal->length,
			      qp->cap.max_inline_data, doubt);
	if (refusal->num_sge > qp->cap.max_send_sge)
		return refuse(node, true, "QP %#x: a %s has %u SGEs, and max_send_sge is %u%s",
			      qp->qpn, name, refusal->num_sge, qp->cap.max_send_sge, doubt);
	if (may_mean_full(refusal->error))
		return false;
	if (refusal->opcode >= IB_WR_OPCODES || !qp_type_has(qp->type, refusal->opcode))
		return refuse_opcode(qp, true, min(refusal->opcode, (uint32_t)WR_UNKNOWN));
	if (wr_is_atomic(refusal->opcode) && refusal->remote_addr % IB_ATOMIC_BYTES)
		return refuse(node, true, "QP %#x: a %s's remote address %#llx is no multiple of 8",
			      qp->qpn, name, (unsigned long long)refusal->remote_addr);
	if (wr_is_atomic(refusal->opcode) && refusal->length != IB_ATOMIC_BYTES)
		return refuse(node, true, "QP %#x: a %s needs a buffer of 8 bytes, and has %llu",
			      qp->qpn, name, (unsigned long long)refusal->length);
	return false;
}

static void explain_refused_send(const struct qp *qp, const struct refusal *refusal)
{
	const struct node *node = qp_node(qp);

	if (qp->attr.qp_state < IB_QPS_RTS) {
		if (qp->nic->rings_in_memory)
			explain(node, "QP %#x: can't take a send WR before RTS", qp->qpn);
		return;
	}
	if (refusal->has_wr && explain_bad_send_wr(qp, refusal))
		return;
	if (refusal->verb == POST_WR_COMPLETE)
		explain(node,
			"QP %#x: ibv_wr_complete fails with errno %d, as for a full SQ or too big a WR: max_send_wr is %u, max_send_sge %u and max_inline_data %u",
			qp->qpn, refusal->error, qp->cap.max_send_wr, qp->cap.max_send_sge,
			qp->cap.max_inline_data);
	else if (may_mean_full(refusal->error))
		explain(node, "QP %#x: its SQ is full, as max_send_wr is %u, and " SLOT_RULE,
			qp->qpn, qp->cap.max_send_wr);
	else
		explain(node, "QP %#x: the provider refuses a send WR with errno %d", qp->qpn,
			refusal->error);
}

SLOW_PATH void qp_explain_refusal(const struct qp *qp, const struct refusal *refusal)
{
	if (refusal->verb == POST_RECV)
		explain_refused_recv(qp, refusal);
	else if (!qp->nic->post_send)
		explain_refused_send(qp, refusal);
}

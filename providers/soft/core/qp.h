/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/*
 * A QP, and how its WQEs complete or are flushed. As in the specification, requester.c sends its WQEs,
 * responder.c executes its peer's requests, and completer.c takes the responses. qp_verbs.c creates,
 * modifies and destroys it.
 */
#ifndef SOFT_CORE_QP_H
#define SOFT_CORE_QP_H

#include "core/ah.h"
#include "core/buffer_watch.h"
#include "core/cq.h"
#include "core/mr.h"
#include "core/srq.h"
#include "core/stats.h"
#include "core/stream.h"
#include "core/unfenced.h"

/* The SQ indexes are in this order: head, next, unstarted, and tail. */
struct requester {
	uint32_t head; /* the oldest WQE, whose PSN is the QP's sq_psn */
	uint32_t next, offset, psn; /* of what is sent next */
	uint32_t unstarted; /* the first WQE that has never been tried */
	uint32_t tail; /* as of the last doorbell */
	uint32_t read_bytes; /* that have come of the oldest WQE's response */
	uint32_t rd_atomics; /* that have been sent, and are not complete */
	uint32_t mcast_member; /* the last endpoint that has been sent the next WQE */
	uint32_t restarts; /* WQEs from unstarted on that SRD has tried, and then moved */
	uint16_t attempt;
	uint8_t retries, rnr_retries; /* that the oldest WQE has had */
	enum ib_wc_status
		deferred_status; /* how the WQE at deferred_index fails, once it is the oldest */
	uint32_t deferred_index;
	bool waits_for_ever, is_draining, has_sent_read;
	struct timer timer; /* nothing is sent while this runs */
	struct list_item blocked; /* among a flow's senders, while a ring is full */
	struct list_item stalled; /* among the engine's */
};

struct responder {
	uint32_t offset; /* of the segment that is expected; 0 between messages */
	uint32_t length, opcode; /* of a message that has begun */
	uint32_t msn; /* how many messages it has completed */
	bool has_wqe, has_had_request, has_sent_nak;
	struct atomic_results *atomic_results; /* see core/sequence.h; NULL, or to be freed */
	struct recv_wqe wqe;
};

/* The read that a capture last saw: see core/capture.c. */
struct captured_read {
	uint32_t psn, start, next;
	uint16_t attempt;
};

struct captured {
	struct captured_read request, response;
	struct captures_told told; /* of the datagram that is being sent */
};

/* An XRC QP is of the type RC. See core/xrc/ for each role. */
enum xrc_role { XRC_NONE, XRC_TGT, XRC_INI, XRC_SRQ };

struct qp {
	struct object object;
	struct engine *engine;
	const struct nic *nic;
	struct counter_row *counters; /* its engine's, for its device */
	enum ib_qp_type type;
	enum xrc_role xrc_role;
	uint32_t qpn;
	bool sq_sig_all;
	bool has_wrapped_posts, has_wrapped_setters; /* see uapi/wrapper.h */
	struct cq *send_cq, *recv_cq;
	struct srq *srq;
	struct qp_cap cap;
	struct qp_attr attr;
	struct av av;
	struct flow *flow; /* to its peer; NULL if that is gone, or never was */
	struct list_item
		link_item; /* among the QPs of that flow's link, or its engine's initiators */
	uint64_t dc_key; /* a DC target's own; or what an initiator last gave its target */
	struct {
		uint32_t srqn;
		uint16_t attempt;
	} xrc_route; /* of an XRC initiator's last connect packet */
	struct stream *stream; /* on iWARP, from rdma_connect() or rdma_accept() to the close */
	struct list_item polled_item;
	struct list mcast_attachments;
	struct recovery *recovery; /* NULL unless the network is impaired */
	struct requester requester;
	struct sq_mark polled; /* at its newest CQE that the program has polled */
	uint32_t unpolled; /* its entries in the send CQ's list */
	uint32_t rd_atomics_completed;
	struct watched_sq watched;
	struct responder responder;
	struct captured captured;
	struct recent_reads recent_reads;
};

INTERNAL void qp_set_state(struct qp *qp, enum ib_qp_state state);

/* Moves the QP to the error state, if it is not there, and flushes both its queues. */
INTERNAL void qp_set_error(struct qp *qp);

/* Completes the oldest send WQE. The second moves the QP to its error state too, unless it is SRD's. */
INTERNAL void sq_complete(struct qp *qp, const struct send_wqe *wqe, enum ib_wc_status status);
INTERNAL void sq_fail_oldest(struct qp *qp, enum ib_wc_status status);

/* The program has polled that CQE. Unless is_exact, it may have done so some time ago, or be about to. */
INTERNAL void sq_note_polled(const struct unpolled_send *send, bool is_exact);

/* Forgets whatever is on its way, so that the oldest WQE is sent next. */
INTERNAL void sq_rewind(struct qp *qp);

/* Each empties the SQ: the first with a CQE for each WQE, and the second with none. */
INTERNAL void sq_flush(struct qp *qp);
INTERNAL void sq_discard(struct qp *qp);

/* Forgets every WQE of both queues, and any message that has begun. */
INTERNAL void qp_empty_queues(struct qp *qp);

/* Gives the responder a receive WQE, unless it still has one. Returns false if none is posted. */
INTERNAL bool rq_take_wqe(struct qp *qp, struct responder *responder);
INTERNAL void rq_complete(struct qp *qp, struct responder *responder, struct cqe *cqe);
INTERNAL void rq_flush(struct qp *qp);

static inline struct node *qp_node(const struct qp *qp)
{
	return qp->engine->node;
}

/* Brings up to date what `rdma resource` shows of the QP. */
static inline void qp_show_psns(const struct qp *qp)
{
	struct resource *record = qp->object.entry.record;

	if (!record)
		return;
	record->qp.sq_psn = htole32(qp->attr.sq_psn);
	record->qp.rq_psn = htole32(qp->attr.rq_psn);
}

static inline void qp_show_state(const struct qp *qp)
{
	struct resource *record = qp->object.entry.record;

	if (!record)
		return;
	record->state = qp->attr.qp_state;
	record->qp.dest_qpn = htole32(qp->attr.dest_qp_num);
	record->qp.path_mig_state = qp->attr.path_mig_state;
	record->qp.has_port = qp->attr.port_num;
	qp_show_psns(qp);
}

static inline bool qp_takes_requests(const struct qp *qp)
{
	return qp->xrc_role <= XRC_TGT;
}

static inline bool qp_has_rq(const struct qp *qp)
{
	return !qp->srq && !qp->xrc_role;
}

/* As refuse(), for a WR whose opcode the QP's transport lacks. */
static inline int refuse_opcode(const struct qp *qp, int result, uint32_t opcode)
{
	if (opcode >= IB_WR_OPCODES)
		return refuse(qp_node(qp), result,
			      "QP %#x: a WR's opcode is none that the card has", qp->qpn);
	return refuse(qp_node(qp), result, "QP %#x: its transport has no %s", qp->qpn,
		      wr_name(opcode));
}

/* A program that drives the rings itself, as UCX does on mlx5, polls without us. */
static inline bool sq_polls_are_seen(const struct qp *qp)
{
	return qp->send_cq->is_wrapped && (qp->has_wrapped_posts || !qp->nic->rings_in_memory);
}

static inline bool wqe_is_signaled(const struct qp *qp, const struct send_wqe *wqe)
{
	return qp->sq_sig_all || wqe->flags & IB_SEND_SIGNALED;
}

/* For each send WQE as it starts. */
static inline void sq_check_fence(struct qp *qp, const struct send_wqe *wqe)
{
	if (recent_reads_concern(&qp->recent_reads, wqe))
		recent_reads_check(
			&qp->recent_reads,
			&(struct sq_progress){ &qp->object, qp->qpn,
					       qp->rd_atomics_completed + qp->requester.rd_atomics,
					       qp->polled.rd_atomics,
					       qp->type == IB_QPT_RC && !qp->xrc_role },
			wqe, wqe_is_signaled(qp, wqe));
}

static inline void qp_note_reading(const struct qp *qp)
{
	struct observer *observer = qp_node(qp)->observer;

	if (observer->reads_queues)
		observer->reads_queues(observer, qp);
}

static inline struct accessor qp_accessor(const struct qp *qp, uint32_t opcode,
					  enum ib_access right)
{
	return (struct accessor){ qp->engine, qp->object.pd, qp->qpn, wr_name(opcode), right };
}

static inline struct accessor sq_accessor(const struct qp *qp, const struct send_wqe *wqe)
{
	return qp_accessor(qp, wqe->opcode,
			   wr_is_rd_atomic(wqe->opcode) ? IB_ACCESS_LOCAL_WRITE :
							  IB_ACCESS_LOCAL_READ);
}

static inline uint32_t sq_psn_after(const struct qp *qp, uint32_t psn, const struct send_wqe *wqe)
{
	if (wr_is_local(wqe->opcode))
		return psn;
	return psn_after(psn, wqe_message_length(wqe),
			 qp->type == IB_QPT_UD ? IB_MTU_4096 : qp->attr.path_mtu);
}

/* How many bytes of its message a request covers. */
static inline uint32_t request_span(const struct packet *request)
{
	return wr_is_rd_atomic(request->opcode) ? segment_size(request->length, request->offset) :
						  request->size;
}

/* Returns that engine's QP of that number, or NULL. */
static inline struct qp *qp_find(const struct engine *engine, uint32_t qpn)
{
	struct qp *qp = table_get(&engine->qps, qpn_index(qpn) + 1);

	return qp && qp->qpn == qpn ? qp : NULL;
}

/* The context is only compared, so it may be stale. */
static inline struct qp *qp_find_handle(struct node *node, const struct context *context,
					uint32_t handle)
{
	struct qp *qp = qp_find(&node->engines[qpn_engine(handle)],
				handle ^ node->fabric.claims.node << QPN_NODE_SHIFT);

	return qp && qp->object.context == context ? qp : NULL;
}

#endif

// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "core/requester.h"

#include "core/capture.h"
#include "core/datagram.h"
#include "core/dynamic.h"
#include "core/mtu.h"
#include "core/recovery.h"
#include "core/srd.h"
#include "core/xrc/initiator.h"

enum { DEAD_PEER_MS = 100 };

/* No attribute sets these, and the card's own are not published. Together they make a second. */
enum { SRD_TIMEOUT = 10, SRD_RETRIES = 240 };

/* Linux's TCP doubles its wait each time, and gives up after about 15 minutes. */
enum { TCP_RTO_MIN_MS = 200, TCP_RTO_MAX_MS = 120000, TCP_RETRIES = 15 };

/* Returns 0 for a QP that waits for ever. */
static int64_t ack_timeout_ns(const struct qp *qp)
{
	uint8_t code = qp->type == IB_QPT_SRD ? SRD_TIMEOUT : qp->attr.timeout;

	return code ? INT64_C(4096) << code : 0;
}

/* Returns false if the oldest WQE has had all its retries. */
static bool requester_take_retry(struct qp *qp)
{
	return qp->requester.retries++ <
	       (qp->type == IB_QPT_SRD ? SRD_RETRIES : qp->attr.retry_cnt & 7);
}

static void requester_give_up(struct qp *qp)
{
	explain(qp_node(qp), "QP %#x: QP %#x does not answer", qp->qpn, qp->attr.dest_qp_num);
	sq_fail_oldest(qp, IB_WC_RETRY_EXC_ERR);
}

static void retry_timer_fires(struct timer *timer)
{
	requester_run(container_of(timer, struct qp, requester.timer));
}

static void ack_timer_fires(struct timer *timer)
{
	struct qp *qp = container_of(timer, struct qp, requester.timer);

	count_one(qp->counters, COUNT_ACK_TIMEOUTS);
	count_one(qp->counters, COUNT_RETRIES);
	requester_run(qp);
}

static void last_ack_timer_fires(struct timer *timer)
{
	struct qp *qp = container_of(timer, struct qp, requester.timer);

	count_one(qp->counters, COUNT_ACK_TIMEOUTS);
	requester_give_up(qp);
	requester_run(qp);
}

static SLOW_PATH void requester_pause(struct qp *qp, int64_t ns, void (*fire)(struct timer *timer))
{
	engine_start_timer(qp->engine, &qp->requester.timer, ns, fire);
}

static void requester_sit_out_timeout(struct qp *qp)
{
	int64_t timeout = ack_timeout_ns(qp);

	if (timeout)
		requester_pause(qp, timeout,
				requester_take_retry(qp) ? ack_timer_fires : last_ack_timer_fires);
	else
		qp->requester.waits_for_ever = true;
}

/*
 * Hardware would hear nothing until its timer ran out. A process that has gone is not waited for. On SRD
 * a device answers for a QP that it lacks. iWARP sends nothing again, as earlier WQEs have completed.
 */
void requester_handle_ack_timeout(struct qp *qp)
{
	sq_rewind(qp);
	if (qp->stream)
		qp_set_error(qp);
	else if (qp->type == IB_QPT_SRD && qp->av.dest != NO_ADDRESS && !port_is_down(qp_node(qp)))
		sq_fail_oldest(qp, IB_WC_REM_INV_RD_REQ_ERR);
	else if (!qp->flow || qp->type == IB_QPT_SRD)
		requester_pause(qp, DEAD_PEER_MS * NS_PER_MS, last_ack_timer_fires);
	else
		requester_sit_out_timeout(qp);
}

void requester_handle_partition(struct qp *qp)
{
	sq_rewind(qp);
	requester_sit_out_timeout(qp);
}

void requester_retry(struct qp *qp)
{
	if (!requester_take_retry(qp)) {
		requester_give_up(qp);
		return;
	}
	count_one(qp->counters, COUNT_RETRIES);
	recovery_rewind(qp);
}

/* A late packet that nothing has overtaken just arrives, which costs no retry. */
static void recovery_timer_fires(struct timer *timer)
{
	struct qp *qp = container_of(timer, struct recovery, timer)->qp;

	if (!recovery_needs_timer(qp))
		return;
	if (recovery_attempt(qp)->late_ms) {
		recovery_rewind(qp);
	} else {
		narrate(qp_node(qp), "QP %#x: its ACK timer runs out", qp->qpn);
		count_one(qp->counters, COUNT_ACK_TIMEOUTS);
		requester_retry(qp);
	}
	requester_run(qp);
}

void requester_await_ack(struct qp *qp)
{
	uint32_t late_ms = recovery_attempt(qp)->late_ms;
	int64_t timeout = late_ms ? late_ms * NS_PER_MS : ack_timeout_ns(qp);

	if (timeout && recovery_needs_timer(qp) && !timer_is_running(&qp->recovery->timer))
		engine_start_timer(qp->engine, &qp->recovery->timer, timeout, recovery_timer_fires);
}

/* From 0.02 ms, each second code doubles the wait, and those between add half. 0 is the longest. */
static int64_t rnr_timer_ns(uint32_t code)
{
	code = code % 32 ? code % 32 : 32;
	return code == 1 ? 10000 : (INT64_C(10000) * (code % 2 ? 3 : 2)) << (code / 2 - 1);
}

void requester_handle_rnr_nak(struct qp *qp, uint32_t rnr_timer)
{
	uint8_t allowed = qp->attr.rnr_retry & 7;

	if (allowed != IB_RNR_RETRY_INFINITE && qp->requester.rnr_retries++ >= allowed) {
		sq_fail_oldest(qp, IB_WC_RNR_RETRY_EXC_ERR);
		return;
	}
	if (!rnr_timer)
		explain(qp_node(qp),
			"QP %#x: waits 655 ms to send again, as its peer's min_rnr_timer is 0, which means the longest wait",
			qp->qpn);
	sq_rewind(qp);
	qp->requester.retries = 0;
	count_one(qp->counters, COUNT_RETRIES);
	if (qp->type == IB_QPT_SRD && allowed == IB_RNR_RETRY_INFINITE)
		srd_let_other_peers_pass(qp);
	requester_pause(qp, rnr_timer_ns(rnr_timer), retry_timer_fires);
}

static uint32_t wqe_max_length(const struct qp *qp, const struct send_wqe *wqe)
{
	const struct card *card = qp->nic->card;

	if (qp->type == IB_QPT_UD)
		return port_max_datagram(qp_node(qp));
	return wr_is_send(wqe->opcode) ? card->max_message :
					 max(card->max_message, card->max_rdma_size);
}

static enum ib_wc_status wqe_check(const struct qp *qp, const struct send_wqe *wqe)
{
	struct accessor who = sq_accessor(qp, wqe);
	uint32_t longest = wqe_max_length(qp, wqe);
	const struct node *node = qp_node(qp);

	if (!qp_type_has(qp->type, wqe->opcode))
		return (enum ib_wc_status)refuse_opcode(qp, IB_WC_LOC_QP_OP_ERR, wqe->opcode);
	if (wr_is_local(wqe->opcode))
		return IB_WC_SUCCESS;
	if ((wr_is_atomic(wqe->opcode) && !qp->nic->card->has_atomics) ||
	    (wqe->opcode == WR_ATOMIC_WRITE && !qp->nic->card->has_atomic_write))
		return refuse(node, IB_WC_LOC_QP_OP_ERR, "QP %#x: the card has no atomics",
			      qp->qpn);
	if (wqe->opcode == IB_WR_RDMA_READ && wqe->sg_list.count > qp->nic->card->max_sge_rd)
		return refuse(node, IB_WC_LOC_QP_OP_ERR, "QP %#x: the card's max_sge_rd is %u",
			      qp->qpn, qp->nic->card->max_sge_rd);
	if (wqe->length > longest || (wr_is_atomic(wqe->opcode) && wqe->length < IB_ATOMIC_BYTES))
		return refuse(node, IB_WC_LOC_LEN_ERR, "QP %#x: its %s can't have %u bytes",
			      qp->qpn, who.operation, wqe->length);
	if (wr_is_rd_atomic(wqe->opcode) &&
	    (wqe->flags & IB_SEND_INLINE || !qp->attr.max_rd_atomic))
		return refuse(node, IB_WC_LOC_QP_OP_ERR,
			      "QP %#x: a %s can't be inline, or go while max_rd_atomic is 0",
			      qp->qpn, who.operation);

	/*
	 * A message that goes in one packet is checked as it is gathered, and a read or atomic as its response is
	 * scattered: by then the responder has executed the request, or refused it.
	 */
	if (wr_is_rd_atomic(wqe->opcode) ||
	    (qp->flow && !port_is_down(node) && wqe->length <= MAX_PAYLOAD))
		return IB_WC_SUCCESS;
	return sg_check(&who, &wqe->sg_list, wqe->length - wqe->inline_length);
}

static void late_timer_fires(struct timer *timer)
{
	struct qp *qp = container_of(timer, struct qp, requester.timer);

	srd_let_next_pass(qp);
	requester_run(qp);
}

/* A late WQE that is the last in the SQ waits for another to be posted. Returns whether the WQE is late. */
static SLOW_PATH bool srd_wqe_is_late(struct qp *qp, const struct send_wqe *wqe)
{
	uint32_t late_ms = recovery_late_ms(qp, wqe);

	if (!late_ms)
		return false;
	explain(qp_node(qp), "fault: QP %#x's %s is late", qp->qpn, wr_name(wqe->opcode));
	if (srd_let_next_pass(qp))
		requester_pause(qp, 0, retry_timer_fires);
	else
		requester_pause(qp, late_ms * NS_PER_MS, late_timer_fires);
	return true;
}

/* A WQE may go packet by packet, and so its SGEs are checked before the first. */
static enum ib_wc_status wqe_check_impaired(const struct qp *qp, const struct send_wqe *wqe)
{
	struct accessor who = sq_accessor(qp, wqe);

	if (wr_is_local(wqe->opcode) || wr_is_rd_atomic(wqe->opcode))
		return IB_WC_SUCCESS;
	return sg_check(&who, &wqe->sg_list, wqe->length - wqe->inline_length);
}

/* Returns false if the WQE fails instead. */
static bool wqe_admit(struct qp *qp, enum ib_wc_status status)
{
	if (LOAD(qp_node(qp)->is_removed, RELAXED))
		qp_set_error(qp);
	else if (status)
		defer_wqe_error(qp, status);
	else
		return true;
	return false;
}

/* In a run that has faults. A WQE that SRD has moved starts again, but meets its faults only once. */
static SLOW_PATH bool wqe_start_with_faults(struct qp *qp, const struct send_wqe *wqe,
					    enum ib_wc_status status)
{
	const struct observer *observer = qp_node(qp)->observer;
	bool is_new = !qp->requester.restarts;
	struct injection injection = { 0 };

	if (is_new)
		injection = observer->wqe_starts(observer->injector, qp, wqe);
	else
		qp->requester.restarts--;
	if (qp->recovery)
		recovery_start_wqe(qp, &injection.mishaps);
	if (qp->recovery && !status)
		status = wqe_check_impaired(qp, wqe);
	if (!wqe_admit(qp, status ? status : injection.status))
		return false;
	if (injection.delay_ms) {
		requester_pause(qp, injection.delay_ms * NS_PER_MS, retry_timer_fires);
		return false;
	}
	return !(qp->recovery && qp->type == IB_QPT_SRD && is_new && srd_wqe_is_late(qp, wqe));
}

/* Once for each WQE, unless the WQE moves. Returns whether the WQE goes on now. */
static bool wqe_start(struct qp *qp, const struct send_wqe *wqe)
{
	enum ib_wc_status status = wqe_check(qp, wqe);

	qp->requester.unstarted = wqe->next;
	sq_check_fence(qp, wqe);
	if (wr_is_rd_atomic(wqe->opcode))
		watches_end_before_response(qp->engine);
	if (qp_node(qp)->observer->wqe_starts)
		return wqe_start_with_faults(qp, wqe, status);
	return wqe_admit(qp, status);
}

static void connected_request_init(struct packet *packet, const struct qp *qp,
				   const struct send_wqe *wqe)
{
	request_init(packet, qp, wqe, &qp->av);
	packet->va = wqe->rdma.remote_addr;
	packet->rkey = wqe->rdma.rkey;
}

/* For a QP whose peer is not there. UC sends the whole message, and RC would stop at its window's end. */
static SLOW_PATH void capture_unheard(struct qp *qp, const struct send_wqe *wqe)
{
	struct requester *requester = &qp->requester;
	uint32_t offset = requester->offset;
	struct packet packet;

	if (port_is_down(qp_node(qp)) ||
	    link_drops(qp_node(qp), qp->attr.path_mtu, wqe_message_length(wqe)))
		return;
	do {
		connected_request_init(&packet, qp, wqe);
		request_send_to_nobody(qp, wqe, &packet, &qp->av);
		requester->offset += MAX_PAYLOAD;
	} while (qp->type == IB_QPT_UC && requester->offset < packet.length);
	requester->offset = offset;
}

/* TCP hides a loss, but for the time that it takes. Returns whether the QP must wait, or has failed. */
static SLOW_PATH bool stream_awaits_tcp(struct qp *qp, const struct send_wqe *wqe)
{
	uint8_t *timeouts = &qp->requester.retries;

	if (!recovery_stream_loses(qp, wqe)) {
		*timeouts = 0;
		return false;
	}
	if (*timeouts > TCP_RETRIES) {
		explain(qp_node(qp), "QP %#x: TCP gives up", qp->qpn);
		qp_set_error(qp);
		return true;
	}
	requester_pause(qp, min(TCP_RTO_MIN_MS << *timeouts, TCP_RTO_MAX_MS) * NS_PER_MS,
			retry_timer_fires);
	++*timeouts;
	return true;
}

static bool path_is_broken(const struct qp *qp, const struct send_wqe *wqe)
{
	return !qp->flow || link_drops(qp_node(qp), qp->attr.path_mtu, wqe_message_length(wqe));
}

static SLOW_PATH enum send_result send_unheard(struct qp *qp, const struct send_wqe *wqe)
{
	bool is_oldest = qp->requester.next == qp->requester.head;

	if (is_captured(qp_node(qp)))
		capture_unheard(qp, wqe);
	if (qp->flow && is_oldest)
		count_one(qp->counters, COUNT_TX_DISCARDS);
	if (qp->type == IB_QPT_UC)
		return SEND_WQE_DONE;
	if (is_oldest)
		requester_handle_ack_timeout(qp);
	return SEND_STOPPED;
}

static enum send_result send_segment(struct qp *qp, const struct send_wqe *wqe)
{
	struct requester *requester = &qp->requester;
	struct packet packet;

	if (path_is_broken(qp, wqe) || port_is_down(qp_node(qp)))
		return send_unheard(qp, wqe);
	connected_request_init(&packet, qp, wqe);
	if (!request_send(qp, qp->flow, wqe, &packet, NULL, false))
		return SEND_STOPPED;
	requester->offset += segment_size(packet.length, packet.offset);
	return requester->offset >= packet.length ? SEND_WQE_DONE : SEND_SEGMENT_DONE;
}

/* UC's responder drops the rest of a message that lacks a packet, and a read has no rest. */
static SLOW_PATH enum send_result send_impaired(struct qp *qp, const struct send_wqe *wqe)
{
	struct packet packet;

	if (path_is_broken(qp, wqe) || (qp->stream && port_is_down(qp_node(qp))))
		return send_unheard(qp, wqe);
	if (qp->stream)
		return stream_awaits_tcp(qp, wqe) ? SEND_STOPPED : send_segment(qp, wqe);
	if (recovery_holds_sq(qp))
		return SEND_STOPPED;
	connected_request_init(&packet, qp, wqe);
	recovery_judge_request(qp, wqe, &packet);
	if (!request_send(qp, qp->flow, wqe, &packet, NULL, true))
		return SEND_STOPPED;
	recovery_note_request(qp, &packet);
	requester_await_ack(qp);
	if (qp->recovery->fate != FATE_ARRIVES &&
	    (qp->type == IB_QPT_UC || wr_is_rd_atomic(wqe->opcode)))
		return SEND_WQE_DONE;
	qp->requester.offset += request_span(&packet);
	return qp->requester.offset >= packet.length ? SEND_WQE_DONE : SEND_SEGMENT_DONE;
}

static enum send_result send_connected(struct qp *qp, const struct send_wqe *wqe)
{
	return qp->recovery ? send_impaired(qp, wqe) : send_segment(qp, wqe);
}

/*
 * A WQE for another target waits for those before it. On SRD, so does one that changes the peer and follows
 * a read: if the read failed here, what follows would be sent, and executed, again. A retry keeps
 * its connection, by which the target knows a duplicate.
 */
static SLOW_PATH enum send_result send_dynamic(struct qp *qp, const struct send_wqe *wqe)
{
	struct requester *requester = &qp->requester;
	bool is_read = wqe->opcode == IB_WR_RDMA_READ;
	bool is_first = requester->next == requester->head && !requester->offset;
	struct av av;
	enum ib_wc_status status = wqe_find_av(qp, wqe, &av);

	if (status)
		return defer_wqe_error(qp, status);
	if (is_first && !(qp->recovery && recovery_has_sent_oldest(qp)))
		dynamic_connect(qp, wqe, &av);
	else if (!dynamic_is_connected_to(qp, wqe, &av) ||
		 (qp->type == IB_QPT_SRD && requester->next != requester->head &&
		  requester->has_sent_read && !is_read))
		return SEND_STOPPED;
	requester->has_sent_read = is_read;
	return send_connected(qp, wqe);
}

static SLOW_PATH enum send_result execute_local(struct qp *qp, const struct send_wqe *wqe)
{
	struct accessor who = qp_accessor(qp, wqe->opcode, IB_ACCESS_MW_BIND);

	if (wqe->opcode == WR_NOP)
		return SEND_WQE_DONE;
	if (wqe->opcode == IB_WR_BIND_MW)
		return mw_bind(&who, &wqe->bind) ? SEND_WQE_DONE :
						   defer_wqe_error(qp, IB_WC_MW_BIND_ERR);
	return mw_invalidate(&who, wqe->imm) ? SEND_WQE_DONE :
					       defer_wqe_error(qp, IB_WC_LOC_QP_OP_ERR);
}

static enum send_result send_next(struct qp *qp, const struct send_wqe *wqe)
{
	const struct requester *requester = &qp->requester;

	if (requester->deferred_status && requester->deferred_index == requester->next)
		return defer_wqe_error(qp, requester->deferred_status);
	if (requester->next != requester->head &&
	    (wr_is_local(wqe->opcode) || wqe->flags & IB_SEND_FENCE))
		return SEND_STOPPED;
	if (wqe->flags & IB_SEND_FENCE)
		qp->polled.rd_atomics = qp->rd_atomics_completed;
	if (wr_is_rd_atomic(wqe->opcode) && qp->type != IB_QPT_SRD && requester->rd_atomics &&
	    requester->rd_atomics >= qp->attr.max_rd_atomic)
		return SEND_STOPPED;
	if (wr_is_local(wqe->opcode))
		return execute_local(qp, wqe);
	if (qp->xrc_role && !xrc_route(qp, wqe))
		return SEND_STOPPED;
	if (qp_type_is_dynamic(qp->type))
		return send_dynamic(qp, wqe);
	return qp->type == IB_QPT_UD ? send_ud(qp, wqe) : send_connected(qp, wqe);
}

static bool requester_may_send(const struct qp *qp)
{
	const struct requester *requester = &qp->requester;

	if (timer_is_running(&requester->timer) || requester->waits_for_ever)
		return false;
	if (qp->attr.qp_state == IB_QPS_SQD)
		return requester->next != requester->unstarted;
	return qp->attr.qp_state == IB_QPS_RTS && requester->next != requester->tail;
}

/* On iWARP a send or write is done once TCP has it. One that follows a read keeps its order by its ACK. */
static bool wqe_completes_when_sent(const struct qp *qp, const struct send_wqe *wqe, bool is_oldest)
{
	return !qp_type_is_reliable(qp->type) || wr_is_local(wqe->opcode) ||
	       (qp->stream && is_oldest && wqe->opcode != IB_WR_RDMA_READ);
}

static bool requester_is_stalled(const struct requester *requester)
{
	return (requester->next != requester->tail || requester->is_draining) &&
	       requester->next != requester->head && !requester->blocked.list;
}

/* Returns whether it sent anything. */
static DATA_PATH bool requester_send_all(struct qp *qp)
{
	struct requester *requester = &qp->requester;
	bool has_sent = false;
	struct send_wqe wqe;

	while (requester_may_send(qp)) {
		enum send_result result = SEND_STOPPED;
		uint32_t head = requester->head;
		bool was_oldest;

		qp->nic->read_send_wqe(qp, requester->next, &wqe);
		if (requester->next != requester->unstarted || wqe_start(qp, &wqe))
			result = send_next(qp, &wqe);

		/* SRD goes on after a WQE that has failed. */
		if (result == SEND_STOPPED && requester->head != head)
			continue;
		if (result == SEND_STOPPED)
			break;
		has_sent = true;
		if (result == SEND_SEGMENT_DONE)
			continue;
		was_oldest = requester->next == head;
		requester->next = wqe.next;
		requester->offset = 0;
		requester->rd_atomics += wr_is_rd_atomic(wqe.opcode);
		requester->psn = sq_psn_after(qp, requester->psn, &wqe);
		if (wqe_completes_when_sent(qp, &wqe, was_oldest))
			sq_complete(qp, &wqe, IB_WC_SUCCESS);
	}
	if (requester->is_draining && requester->unstarted == requester->head) {
		requester->is_draining = false;
		qp->recent_reads.count = 0;
		if (qp->attr.en_sqd_async_notify)
			object_raise(&qp->object, IB_EVENT_SQ_DRAINED);
	}
	if (requester_is_stalled(requester))
		list_add_once(&qp->engine->stalled_sqs, &requester->stalled);
	else
		list_del(&requester->stalled);
	return has_sent;
}

/* A QP that waits for room keeps its place in the line. */
void requester_run(struct qp *qp)
{
	if (qp->attr.qp_state == IB_QPS_ERR || qp->attr.qp_state == IB_QPS_SQE)
		sq_flush(qp);
	else if (!qp->requester.blocked.list &&
		 (requester_may_send(qp) || qp->requester.is_draining))
		requester_send_all(qp);
}

static SLOW_PATH void requester_watch_from(struct qp *qp, uint32_t index)
{
	struct send_wqe wqe;

	qp->watched.qp = &qp->object;
	qp->watched.qp_state = &qp->attr.qp_state;
	qp->watched.qpn = qp->qpn;
	qp->watched.names_ahs = qp->type == IB_QPT_UD || qp->type == IB_QPT_SRD;
	for (; index != qp->requester.tail && watch_wants_wqe(qp->engine, &qp->watched);
	     index = wqe.next) {
		qp->nic->read_send_wqe(qp, index, &wqe);
		watch_posted_wqe(qp->engine, &qp->watched, &wqe, wqe_is_signaled(qp, &wqe));
	}
}

int requester_post(struct qp *qp)
{
	uint32_t first = qp->requester.tail;

	if (qp->attr.qp_state != IB_QPS_RTS && qp->attr.qp_state != IB_QPS_ERR &&
	    node_link(qp_node(qp)) == LINK_IWARP) {
		sq_discard(qp);
		return refuse(qp_node(qp), ENOTCONN,
			      "QP %#x: can't take a send WR with no connection", qp->qpn);
	}
	if (qp->attr.qp_state < IB_QPS_RTS) {
		sq_discard(qp);
		return refuse(qp_node(qp), EINVAL, "QP %#x: can't take a send WR before RTS",
			      qp->qpn);
	}
	qp->requester.tail = qp->nic->sq_tail(qp);
	qp->recent_reads.landed = qp->rd_atomics_completed;
	qp_note_reading(qp);
	if (watch_wants_wqe(qp->engine, &qp->watched) && sq_polls_are_seen(qp))
		requester_watch_from(qp, first);
	requester_run(qp);
	return 0;
}

/* A QP that fills the ring again goes to the back of the line, and one that sent nothing stays first. */
SLOW_PATH bool requester_resume(struct list *blocked)
{
	bool has_sent = false;

	for (struct qp *qp; (qp = list_first(blocked, struct qp, requester.blocked));) {
		struct list_item *item = &qp->requester.blocked;
		bool went_on;

		list_del(item);
		went_on = requester_send_all(qp) || item->list != blocked;
		has_sent |= went_on;
		if (item->list != blocked)
			continue;
		if (!went_on) {
			list_del(item);
			list_insert(blocked, NULL, item);
		}
		break;
	}
	return has_sent;
}

static void requester_lose_flow(struct qp *qp)
{
	list_del(&qp->requester.blocked);
	timer_stop(&qp->requester.timer);
	qp->flow = NULL;
	qp->requester.waits_for_ever = false;
	sq_rewind(qp);
	requester_run(qp);
}

void requesters_lose_link(struct link *link)
{
	struct node *node = container_of(link->fabric, struct node, fabric);

	list_for_each(struct qp, qp, &link->qps, link_item) {
		list_del(&qp->link_item);
		requester_lose_flow(qp);
	}
	for_each_bit(index, data_engines(node)) {
		dynamic_drop_link(&node->engines[index], link);
		list_for_each(struct qp, qp, &node->engines[index].initiators, link_item)
			if (qp->flow && qp->flow->tx->link == link)
				requester_lose_flow(qp);
	}

	/* Only UD QPs can still be waiting for room on the link. */
	for (size_t to = 0; to < DATA_ENDPOINTS; to++)
		for (size_t from = 0; link->tx[to] && from < DATA_ENDPOINTS; from++)
			requester_resume(&link->tx[to]->flows[from].senders[true]);
}

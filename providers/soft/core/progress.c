// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/*
 * While the program polls an engine, peers wake no thread for it, so a message costs no system call. If
 * the program stops, the background thread notices at its next tick, or sooner when a peer nudges it.
 */
#include "core/progress.h"

#include "core/cm/connection.h"
#include "core/cm/iwarp.h"
#include "core/completer.h"
#include "core/doorbell.h"
#include "core/requester.h"
#include "core/responder.h"
#include "core/xrc/responder.h"
#include "fabric/rendezvous.h"

enum {
	POLLS_TO_TRUST = 64, /* in a row, with no sign of sleep */
	POLLS_BEFORE_NUDGE = 128, /* that found nothing */
	POLLS_BEFORE_YIELD = 256,
	STREAM_REQUESTS = 16, /* with no post between them */
};

static DATA_PATH void deliver_to_qp(struct endpoint *endpoint, struct link *link,
				    const struct packet *packet, const uint8_t *payload)
{
	struct engine *engine = container_of(endpoint, struct engine, endpoint);

	if (packet->kind == PACKET_RESPONSE) {
		completer_receive(engine, link, packet, payload);
		return;
	}
	engine->polling.unanswered++;
	if (is_flag_write(packet) && engine->polling.unanswered < STREAM_REQUESTS) {
		engine->polling.awaits_flag = false;
		engine->polling.flag_came_late |= !engine->next_look;
	} else if (!wr_is_send(packet->opcode) && packet->opcode != OPCODE_CONNECT &&
		   packet->opcode != IB_WR_RDMA_WRITE_WITH_IMM) {
		engine->polling.has_served = true;
	}
	if (qpn_is_xrc_target(packet->dest))
		xrc_receive(engine, link, packet, payload);
	else
		responder_receive(engine, link, packet, payload);
}

/*
 * A ring may still be on offer in the socket, though it holds an iWARP send that has completed, or an ACK. This
 * takes such rings before the background thread does, and so stands in for it with any wake-up that comes along.
 */
static void take_offered_rings(struct node *node, struct link *link)
{
	struct interruptions saved;
	int reads = 0;

	interruptions_disable(&saved);
	while (reads < RING_SLOTS && link_read_socket(link))
		reads++;
	interruptions_restore(&saved);
	if (!reads)
		return;
	for_each_bit(index, LOAD(node->fabric.receivers, ACQUIRE) & ~(1U << CM_ENDPOINT)) {
		struct engine *engine = &node->engines[index];

		if (!node->is_stopped)
			lock_acquire(&engine->lock);
		endpoint_watch(&engine->endpoint, link);
		if (!node->is_stopped)
			lock_release(&engine->lock);
	}
	fabric_wake(&node->fabric);
}

/* The CM has a ring of its own, but a disconnect must not overtake the data and ACKs before it. */
static SLOW_PATH void deliver_to_cm(struct endpoint *endpoint, struct link *link,
				    const struct packet *packet, const uint8_t *payload)
{
	struct node *node = container_of(endpoint, struct engine, endpoint)->node;

	if (cm_is_disconnect(packet) && node_link(node) == LINK_IWARP && !link_is_local(link))
		take_offered_rings(node, link);
	for_each_bit(index, cm_is_disconnect(packet) ? data_engines(node) : 0) {
		struct engine *engine = &node->engines[index];

		if (!node->is_stopped)
			lock_acquire(&engine->lock);
		engine_drain(engine, link);
		if (engine->endpoint.has_consumed || engine->endpoint.local_work)
			fabric_wake(&node->fabric);
		if (!node->is_stopped)
			lock_release(&engine->lock);
	}
	cm_receive(node->cm, link, packet, payload);
}

static packet_handler *handler_of(const struct engine *engine)
{
	return engine->endpoint.index == CM_ENDPOINT ? deliver_to_cm : deliver_to_qp;
}

/* Each call takes a packet at least, and a peer that never stops writing can't keep us here. */
void engine_drain(struct engine *engine, const struct link *link)
{
	for (int calls = 0; calls < RING_SLOTS &&
			    endpoint_receive_from(&engine->endpoint, link, handler_of(engine));)
		calls++;
}

void qp_take_acks(const struct qp *qp)
{
	struct link *link = qp->flow ? qp->flow->tx->link : NULL;

	if (!link || qp->requester.next == qp->requester.head)
		return;
	if (!LOAD(link->rx[qp->engine->endpoint.index], ACQUIRE) && !link_is_local(link))
		take_offered_rings(qp_node(qp), link);
	engine_drain(qp->engine, link);
}

DATA_PATH bool engine_run(struct engine *engine, int rounds, bool also_parked)
{
	struct endpoint *endpoint = &engine->endpoint;
	uint32_t own = 1U << endpoint->index;
	bool is_busy = !node_is_stalled(engine->node);

	if (endpoint->index == CM_ENDPOINT && LOAD(engine->node->has_broken_streams, SEQ_CST))
		iwarp_close_broken_streams(engine->node);
	endpoint_unpark(endpoint);
	if (!is_busy)
		endpoint_announce(endpoint);
	for (int round = 0; is_busy && round < rounds; round++) {
		is_busy = endpoint_receive(endpoint, handler_of(engine), also_parked);
		is_busy |= endpoint->blocked.first && endpoint_resume(endpoint, requester_resume);
		is_busy |= !!(endpoint->local_work & own);
		if (also_parked)
			endpoint_unpark(endpoint);
		endpoint_announce(endpoint);
	}
	endpoint->local_work &= ~own;
	if (endpoint->needs_retry && engine->next_look)
		engine_look_by(engine, clock_now() + RETRY_MS * NS_PER_MS);
	endpoint->needs_retry &= !engine->next_look;
	return is_busy;
}

/* A program that polls needs no help, and the background thread's tick is there if it stops. */
static void engine_progress(struct engine *engine)
{
	if (engine->endpoint.is_polled)
		engine_run(engine, 1, engine->stalled_sqs.first);
	else if (engine_run(engine, PROGRESS_ROUNDS, true))
		fabric_wake(&engine->node->fabric);
}

static uint32_t engine_take_local_work(struct engine *engine)
{
	uint32_t engines = engine->endpoint.local_work;

	engine->endpoint.local_work = 0;
	return engines;
}

/*
 * Runs the engines of this process that have been sent to, as nothing else would wake them. One that is
 * busy is left to its poller or the background thread. Waking that thread needs an engine's lock.
 */
static SLOW_PATH void run_local_work(struct engine *caller, uint32_t engines)
{
	struct node *node = caller->node;
	bool must_wake = false;

	for (int turn = 0; engines; turn++) {
		struct engine *engine = &node->engines[__builtin_ctz(engines)];
		bool is_started = all_engines(node) & engines & -engines;

		engines &= engines - 1;
		if (is_started && turn < PROGRESS_ROUNDS && lock_try(&engine->lock)) {
			engine_progress(engine);
			engines |= engine_take_local_work(engine);
			lock_release(&engine->lock);
		} else {
			__atomic_thread_fence(__ATOMIC_SEQ_CST);
			must_wake |= !LOAD(engine->endpoint.is_polled, RELAXED);
		}
	}
	if (!must_wake)
		return;
	lock_acquire(&caller->lock);
	fabric_wake(&node->fabric);
	lock_release(&caller->lock);
}

static void engine_unlock(struct engine *engine)
{
	uint32_t engines = engine_take_local_work(engine);

	lock_release(&engine->lock);
	if (engines)
		run_local_work(engine, engines);
}

void engine_progress_and_unlock(struct engine *engine)
{
	engine_progress(engine);
	engine_unlock(engine);
}

void node_progress_and_unlock(struct node *node)
{
	uint32_t engines = 0;

	for_each_bit(index, all_engines(node)) {
		struct engine *engine = &node->engines[index];
		const struct endpoint *endpoint = &engine->endpoint;

		if (endpoint->unannounced.first || endpoint->blocked.first ||
		    endpoint->local_work || endpoint->has_consumed)
			engine_progress(engine);
		engines |= engine_take_local_work(engine);
	}
	node_unlock(node);
	if (engines)
		run_local_work(cm_engine(node), engines);
}

void engine_expect_sleep(struct engine *engine)
{
	engine->polling.streak = 0;
	engine->polling.has_sent_flag = false;
	if (engine->endpoint.is_polled)
		endpoint_set_polled(&engine->endpoint, false);
}

static void engine_poll(struct engine *engine)
{
	struct polling *polling = &engine->polling;

	polling->polls++;
	if (!engine->endpoint.is_polled && ++polling->streak >= POLLS_TO_TRUST) {
		endpoint_set_polled(&engine->endpoint, true);
		fabric_wake(&engine->node->fabric);
	}
	engine_poll_doorbells(engine);
	engine_progress(engine);
}

/* Keeps the lock until something comes, or another thread wants the lock, or it is time to nudge. */
static bool engine_spin(struct engine *engine, bool (*work)(struct engine *engine), uint32_t turns)
{
	uint32_t batches = engine->endpoint.batches;

	for (; turns; turns--) {
		if (work(engine))
			return true;
		if (batches != engine->endpoint.batches || LOAD(engine->lock.waiters, RELAXED))
			return false;
	}
	endpoint_nudge(&engine->endpoint);
	return false;
}

SLOW_PATH bool engines_spin(struct node *node, uint32_t engines,
			    bool (*work)(struct engine *engine))
{
	uint32_t turns = POLLS_BEFORE_NUDGE / (uint32_t)__builtin_popcount(engines);
	int64_t end = clock_now() + MAX_SPIN_NS;
	bool is_done = false;

	do {
		for_each_bit(index, engines) {
			struct engine *engine = &node->engines[index];

			if (!lock_try(&engine->lock))
				continue;
			is_done |= is_done ? work(engine) : engine_spin(engine, work, turns);
			engine_unlock(engine);
		}
	} while (!is_done && clock_now() <= end);
	return is_done;
}

/* A program that polls will take in what has come by itself, and in batches. */
static void engine_progress_after_post(struct engine *engine)
{
	struct endpoint *endpoint = &engine->endpoint;

	if (!endpoint->is_polled || endpoint->local_work || endpoint->blocked.first) {
		engine_progress(engine);
		return;
	}
	endpoint_unpark(endpoint);
	endpoint_announce(endpoint);
}

static bool poll_for_flag(struct engine *engine)
{
	engine_poll(engine);
	return !engine->polling.awaits_flag;
}

/*
 * Where flag writes have been answered by flag writes that the background thread had to place, the
 * program is about to spin on its memory, and would keep that thread from the CPU. So the answer is
 * taken in here.
 */
void engine_unlock_after_post(struct engine *engine)
{
	struct polling *polling = &engine->polling;
	bool spins, has_come;

	polling->awaits_flag = polling->has_sent_flag && polling->flag_came_late;
	polling->has_sent_flag = false;
	polling->unanswered = 0;
	engine_progress_after_post(engine);
	spins = polling->awaits_flag &&
		(polling->flag_came_late = backoff_allows_spin(&polling->flag_backoff));
	engine_unlock(engine);
	if (!spins)
		return;
	has_come = engines_spin(engine->node, 1U << engine->endpoint.index, poll_for_flag);
	lock_acquire(&engine->lock);
	polling->flag_came_late = backoff_record(&polling->flag_backoff, has_come);
	lock_release(&engine->lock);
}

void progress_cq(struct node *node, uint32_t cq_handle)
{
	for_each_bit(index, engines_of_cq(node, cq_handle)) {
		struct engine *engine = &node->engines[index];

		if (!lock_try(&engine->lock))
			continue;
		engine_poll(engine);
		engine_unlock(engine);
	}
}

void progress_armed_cq(struct node *node, uint32_t cq_handle)
{
	bool must_confirm = node->nic->confirm_arming;

	for_each_bit(index, engines_of_cq(node, cq_handle)) {
		struct engine *engine = &node->engines[index];
		struct cq *cq;

		lock_acquire(&engine->lock);
		cq = table_get(&node->tables[OBJECT_CQ], cq_handle);
		if (cq && must_confirm) {
			sharing_lock(&cq->sharing);
			node->nic->confirm_arming(cq);
			sharing_unlock(&cq->sharing);
			must_confirm = false;
		}

		/* A CQ with no QP belongs to the first engine, whose sweep would not reach it. */
		if (cq && !cq->sharing.engines && !index)
			cq_poll_arming(cq);
		engine_expect_sleep(engine);
		engine_poll_doorbells(engine);
		engine_progress_and_unlock(engine);
	}
}

/* A thread that finds work on another CQ between its empty polls of this one is not idle. */
static bool node_was_idle(const struct node *node, struct polling *polling)
{
	uint32_t cqes = 0, before = polling->cqes_at_yield;

	for_each_bit(index, data_engines(node))
		cqes += LOAD(node->engines[index].cqes, RELAXED);
	polling->cqes_at_yield = cqes;
	return cqes == before;
}

/* Threads that race here can only miscount. */
uint32_t progress_count_empty_poll(struct node *node, uint32_t cq_handle)
{
	uint32_t idle = 0;

	for_each_bit(index, engines_of_cq(node, cq_handle)) {
		struct polling *polling = &node->engines[index].polling;
		uint32_t count = LOAD(polling->empty_polls, RELAXED) + 1;

		STORE(polling->empty_polls, count, RELAXED);
		if (!(count % POLLS_BEFORE_NUDGE))
			idle |= 1U << index;
	}
	return idle;
}

bool progress_idle(struct node *node, uint32_t engines)
{
	bool yields = false;

	for_each_bit(index, engines) {
		struct engine *engine = &node->engines[index];

		if (!lock_try(&engine->lock)) {
			yields = true;
			continue;
		}
		yields |= node_was_idle(node, &engine->polling) &&
			  LOAD(engine->polling.empty_polls, RELAXED) >= POLLS_BEFORE_YIELD;
		endpoint_nudge(&engine->endpoint);
		if (engine_run(engine, PROGRESS_ROUNDS, true))
			fabric_wake(&node->fabric);
		engine_unlock(engine);
	}
	return yields;
}

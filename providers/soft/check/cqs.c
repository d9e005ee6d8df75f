// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "check/cqs.h"

#include <stdio.h>

#include "check/procfs.h"
#include "core/polls.h"
#include "core/progress.h"

/* The time between looks is this share of the time for which the CQ has not changed, within these bounds. */
enum { LOOK_SHARE = 64, MIN_LOOK_MS = 10, MAX_LOOK_MS = 500 };

/* And it is at least this many times what the last look took, as an epoll may be large. */
enum { LOOK_COST_FACTOR = 50 };

/* A CQ pauses after each of its first events, and then whenever their count has doubled. */
enum { PAUSE_US = 1000, PAUSED_EVENTS = 8, MAX_PAUSES = 64 };

/* A thread that never sleeps in its waits may have other work between its polls. */
enum { BUSY_PATIENCE_MS = 3000 };

enum neglect { NEVER_ARMED, NOT_ARMED_AGAIN, ARMED_TOO_LATE };

/* How long the CQ may stay so while a thread sleeps, if no other thread could poll it, and if one could. */
static const struct {
	const char *text;
	int64_t patience_ms, patience_with_threads_ms;
} neglects[] = {
	[NEVER_ARMED] = { "has never been armed", 40, 500 },
	[NOT_ARMED_AGAIN] = { "has not been armed since its last event", 100, 2000 },
	[ARMED_TOO_LATE] = { "was armed only after the completion came, so it may not have been drained",
			     0, 500 },
};

static uint32_t cq_unpolled(struct cq *cq)
{
	return cq->ignores_overrun ? 0 : object_node(&cq->object)->nic->unpolled_cqes(cq);
}

static enum neglect cq_neglect(const struct cq *cq)
{
	return cq->notify ? ARMED_TOO_LATE : cq->events_raised ? NOT_ARMED_AGAIN : NEVER_ARMED;
}

/* A program may wait for one CQ of a channel, and poll another for its sends only when it needs room. */
static bool cq_is_reaped_lazily(const struct cq *cq)
{
	const struct table *table = &object_node(&cq->object)->tables[OBJECT_CQ];

	if (cq->notify || cq->watch.has_had_receive)
		return false;
	table_for_each(struct cq, other, table)
		if (other != cq && other->channel == cq->channel && LOAD(other->notify, RELAXED))
			return true;
	return false;
}

/* A program may leave the completions of a closed connection unread. */
static bool cq_is_abandoned(const struct cq *cq)
{
	const struct qp *qp = cq->watch.newest_qp;
	enum ib_qp_state state = qp ? LOAD(qp->attr.qp_state, RELAXED) : IB_QPS_RESET;

	return state == IB_QPS_ERR || state == IB_QPS_RESET;
}

static bool wait_is_for(struct host *host, const struct fd_wait *wait, struct event_queue *channel)
{
	uint32_t identity;

	pthread_mutex_lock(&channel->lock);
	identity = channel->pipe ? channel->pipe->identity : 0;
	pthread_mutex_unlock(&channel->lock);
	for (size_t i = 0; identity && i < wait->awaited.count; i++)
		if (procfs_fd_watches(host, wait->awaited.fds[i], identity))
			return true;
	return false;
}

static bool waiter_is_still_in(struct waiter *waiter, uint32_t serial)
{
	struct fd_wait wait;

	return waiter_copy(waiter, &wait) && wait.serial == serial && wait.idle_ms == IS_WAITING;
}

static bool wait_is_in_vain(struct cqs *cqs, struct waiter *waiter, const struct fd_wait *wait,
			    const struct cq *cq, int64_t now)
{
	int64_t ms = (now - max(wait->spell_began, cq->watch.unchanged_since)) / NS_PER_MS;
	enum neglect neglect = cq_neglect(cq);
	struct host *host = &cqs->node->host;
	struct thread_status thread;

	if (wait->idle_ms > SPELL_GAP_MS || ms < neglects[neglect].patience_ms ||
	    !wait_is_for(host, wait, cq->channel))
		return false;
	if (wait->idle_ms != IS_WAITING)
		return ms >= BUSY_PATIENCE_MS;
	thread = procfs_thread(host, wait->tid);
	return thread.is_asleep && waiter_is_still_in(waiter, wait->serial) &&
	       (thread.is_alone || ms >= neglects[neglect].patience_with_threads_ms);
}

static void cq_report_wait(struct cqs *cqs, struct cq *cq, const struct fd_wait *wait)
{
	char text[200];

	snprintf(text, sizeof(text),
		 "a thread waits for an event of CQ %u, which holds a completion and %s",
		 cq->object.handle, neglects[cq_neglect(cq)].text);
	report_finding(cqs->reporter, &(struct report){ .finding = FINDING_UNARMED_CQ,
							.text = text,
							.culprit = &wait->stack,
							.object = "CQ",
							.origin = cq->object.origin });
}

/* The program polls without a lock, so the CQ must be seen unchanged after the thread was seen asleep. */
static void cq_find_waiter(struct cqs *cqs, struct cq *cq, int64_t now)
{
	struct cq_watch *watch = &cq->watch;
	struct fd_wait wait;

	for (uint32_t i = 0; i < MAX_WAITERS; i++) {
		struct waiter *waiter = &cqs->waiters.each[i];

		if (!waiter_copy(waiter, &wait) || !wait_is_in_vain(cqs, waiter, &wait, cq, now))
			continue;
		if (watch->posted - cq_unpolled(cq) != watch->polled || cq_is_reaped_lazily(cq))
			return;
		if (!cq->notify) {
			watch->suspicion = CQ_SUSPECTED;
			ADD(cqs->suspects, 1);
			cq_report_wait(cqs, cq, &wait);
		} else if (object_is_first_finding(&cq->object, FINDING_UNARMED_CQ)) {
			watch->accused = i + 1;
			watch->accused_serial = wait.serial;
			cq_report_wait(cqs, cq, &wait);
		}
		return;
	}
}

/* A program may leave a CQ unarmed on purpose, and come back to it after a timer or other work. */
static void cq_clear_suspicion(struct cqs *cqs, struct cq *cq)
{
	if (cq->watch.suspicion != CQ_SUSPECTED)
		return;
	cq->watch.suspicion = CQ_CLEARED;
	__atomic_fetch_sub(&cqs->suspects, 1, __ATOMIC_RELAXED);
	report_withdraw(cqs->reporter, FINDING_UNARMED_CQ,
			"the program has polled or armed the CQ after all");
}

static void cq_note_change(struct cqs *cqs, struct cq *cq, uint32_t polled, int64_t now)
{
	struct cq_watch *watch = &cq->watch;

	if (watch->accused && polled != watch->polled &&
	    waiter_is_still_in(&cqs->waiters.each[watch->accused - 1], watch->accused_serial))
		report_withdraw(cqs->reporter, FINDING_UNARMED_CQ,
				"another thread has polled the CQ");
	cq_clear_suspicion(cqs, cq);
	watch->accused = 0;
	watch->polled = polled;
	watch->events = cq->events_raised;
	watch->notify = cq->notify;
	watch->unchanged_since = now;
}

/* Returns how many CQEs the CQ holds. */
static uint32_t cq_refresh(struct cqs *cqs, struct cq *cq, int64_t now)
{
	struct cq_watch *watch = &cq->watch;
	uint32_t unpolled = cq_unpolled(cq), polled = watch->posted - unpolled;

	if (polled != watch->polled || cq->events_raised != watch->events ||
	    cq->notify != watch->notify)
		cq_note_change(cqs, cq, polled, now);
	return unpolled;
}

/* A CQ that is armed for solicited CQEs may hold others. */
static bool cq_needs_watching(const struct cq *cq)
{
	if (cq->has_overrun || cq_is_abandoned(cq))
		return false;
	if (cq->notify)
		return cq->notify != CQ_SOLICITED && !cq->watch.accused;
	return cq->watch.suspicion == CQ_UNSUSPECTED;
}

static void cq_watch_fires(struct timer *timer)
{
	struct cq *cq = container_of(timer, struct cq, watch.timer);
	struct engine *engine = cq->watch.engine;
	int64_t now = clock_now(), ns;
	bool holds_cqes;

	if (engine->node->nic->take_cq_event)
		cq_poll_arming(cq);
	sharing_lock(&cq->sharing);
	holds_cqes = cq_refresh(cq->watch.cqs, cq, now);
	if (holds_cqes && cq_needs_watching(cq))
		cq_find_waiter(cq->watch.cqs, cq, now);
	ns = max((now - cq->watch.unchanged_since) / LOOK_SHARE,
		 (clock_now() - now) * LOOK_COST_FACTOR);
	if (holds_cqes)
		engine_start_timer(engine, timer,
				   min(max(ns, MIN_LOOK_MS * NS_PER_MS), MAX_LOOK_MS * NS_PER_MS),
				   cq_watch_fires);
	else
		cq->watch.engine = NULL;
	sharing_unlock(&cq->sharing);
}

static SLOW_PATH void cq_start_watch(struct cqs *cqs, struct cq *cq, struct engine *engine)
{
	struct cq_watch *watch = &cq->watch;

	watch->cqs = cqs;
	watch->engine = engine;
	watch->polled = watch->posted - 1;
	watch->events = cq->events_raised;
	watch->notify = cq->notify;
	watch->unchanged_since = clock_now();
	engine_start_timer(engine, &watch->timer, MIN_LOOK_MS * NS_PER_MS, cq_watch_fires);
}

void cqs_note_cqe(struct cqs *cqs, struct cq *cq, struct engine *engine, const struct cqe *cqe)
{
	struct cq_watch *watch = &cq->watch;
	uint32_t events = cq->events_raised;

	watch->posted++;
	if (!cqe->status && (cqe->is_send || !cqe->qp->srq)) {
		watch->last_qpn = cqe->qp_num;
		watch->last_position = watch->posted;
		watch->last_qp_is_destroyed = false;
	}
	if (!cq->channel)
		return;
	watch->newest_qp = cqe->qp;
	watch->has_had_receive |= !cqe->is_send;
	if (!watch->engine)
		cq_start_watch(cqs, cq, engine);
	if (events != watch->events_at_pause &&
	    (events <= PAUSED_EVENTS || !(events & (events - 1))) &&
	    LOAD(cqs->pauses, RELAXED) < MAX_PAUSES) {
		watch->events_at_pause = events;
		STORE(cqs->cq_to_pause, cq->object.handle, RELAXED);
	}
}

SLOW_PATH void cqs_widen_arming_race(struct cqs *cqs, uint32_t cq_handle)
{
	struct node *node = cqs->node;
	struct engine *engine = &node->engines[__builtin_ctz(engines_of_cq(node, cq_handle))];
	struct interruptions saved;
	bool pauses = false;
	struct cq *cq;

	if (!host_enter(&node->host))
		return;
	STORE(cqs->cq_to_pause, 0, RELAXED);
	lock_acquire(&engine->lock);
	cq = table_get(&node->tables[OBJECT_CQ], cq_handle);
	if (cq && cq->sharing.engines == 1U << engine->endpoint.index) {
		if (node->nic->take_cq_event)
			cq_poll_arming(cq);
		pauses = !cq->notify;
	}
	if (pauses)
		engine_expect_sleep(engine);
	engine_progress_and_unlock(engine);
	host_leave(&node->host);
	if (!pauses)
		return;
	ADD(cqs->pauses, 1);
	interruptions_disable(&saved);
	usleep(PAUSE_US);
	interruptions_restore(&saved);
}

SLOW_PATH void cqs_note_poll(struct cqs *cqs, uint32_t cq_handle)
{
	struct node *node = cqs->node;
	uint32_t engines;
	struct cq *cq;

	if (!host_enter(&node->host))
		return;
	engines = cq_lock_engines(node, cq_handle);
	cq = table_get(&node->tables[OBJECT_CQ], cq_handle);
	if (cq)
		cq_clear_suspicion(cqs, cq);
	engines_unlock(node, engines);
	host_leave(&node->host);
}

/* No finding: a program that discards such a completion is correct, and the device can't see what it does. */
static void cq_check_for_orphan(struct cqs *cqs, struct cq *cq, uint32_t qpn)
{
	const struct cq_watch *watch = &cq->watch;

	if (watch->last_qp_is_destroyed && watch->posted - watch->last_position < cq_unpolled(cq))
		explain(cqs->node,
			"QP %#x is created on CQ %u, which still holds a completion of the destroyed QP %#x",
			qpn, cq->object.handle, watch->last_qpn);
}

void cqs_note_new_qp(struct cqs *cqs, const struct qp *qp)
{
	cq_check_for_orphan(cqs, qp->send_cq, qp->qpn);
	cq_check_for_orphan(cqs, qp->recv_cq, qp->qpn);
}

static void cq_note_destroyed_qp(struct cqs *cqs, struct cq *cq, const struct qp *qp)
{
	struct cq_watch *watch = &cq->watch;

	if (watch->suspicion == CQ_SUSPECTED)
		cq_refresh(cqs, cq, clock_now());
	if (watch->newest_qp == qp)
		watch->newest_qp = NULL;

	/* With its last QP the CQ leaves its engines, whose locks then no longer guard it. */
	if (!cq->sharing.engines) {
		timer_stop(&watch->timer);
		watch->engine = NULL;
	}
	if (qp->nic->keeps_stale_cqes && watch->last_qpn == qp->qpn)
		watch->last_qp_is_destroyed = true;
}

void cqs_note_destroyed_qp(struct cqs *cqs, const struct qp *qp)
{
	cq_note_destroyed_qp(cqs, qp->send_cq, qp);
	cq_note_destroyed_qp(cqs, qp->recv_cq, qp);
}

void cqs_note_destroyed_cq(struct cqs *cqs, const struct cq *cq)
{
	if (cq->watch.suspicion == CQ_SUSPECTED)
		__atomic_fetch_sub(&cqs->suspects, 1, __ATOMIC_RELAXED);
}

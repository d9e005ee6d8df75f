/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* Moves data in whichever thread posts or polls. background.c does it when no thread does. */
#ifndef SOFT_CORE_PROGRESS_H
#define SOFT_CORE_PROGRESS_H

#include "core/node.h"

enum { PROGRESS_ROUNDS = 16, MAX_SPIN_NS = 100000 };

/* With the engine's lock. Returns whether there may be more to do. */
INTERNAL bool engine_run(struct engine *engine, int rounds, bool also_parked);

/* With the engine's lock: takes in what that link has sent to it. */
INTERNAL void engine_drain(struct engine *engine, const struct link *link);

/* With the node locked, before a QP changes state, so that no WQE is flushed whose ACK is merely unread. */
INTERNAL void qp_take_acks(const struct qp *qp);

/* With the engine's lock: the program may go to sleep, so peers must wake the background thread. */
INTERNAL void engine_expect_sleep(struct engine *engine);

/*
 * Each does what can be done now, and then releases the lock or locks. After a post, the first may wait
 * a moment for the peer's answer.
 */
INTERNAL void engine_unlock_after_post(struct engine *engine);
INTERNAL void engine_progress_and_unlock(struct engine *engine);
INTERNAL void node_progress_and_unlock(struct node *node);

/* Without a lock. Works on the engines until work() returns true for one, or for MAX_SPIN_NS. */
INTERNAL bool engines_spin(struct node *node, uint32_t engines,
			   bool (*work)(struct engine *engine));

/* Without a lock: before the provider looks at a CQ again. */
INTERNAL void progress_cq(struct node *node, uint32_t cq_handle);

/* Without a lock: after a polled NIC's provider has armed a CQ. */
INTERNAL void progress_armed_cq(struct node *node, uint32_t cq_handle);

/*
 * Without a lock, after the provider has still found nothing. The first returns the engines that have been
 * empty for long. The second nudges their peers, and returns whether the thread should yield.
 */
INTERNAL uint32_t progress_count_empty_poll(struct node *node, uint32_t cq_handle);
INTERNAL bool progress_idle(struct node *node, uint32_t engines);

/* A CQ with no QP counts as the first engine's. */
static inline uint32_t engines_of_cq(const struct node *node, uint32_t cq_handle)
{
	uint32_t engines =
		cq_handle <= MAX_OBJECTS ? LOAD(node->cq_engines[cq_handle], ACQUIRE) : 0;

	return engines ? engines : 1;
}

#endif

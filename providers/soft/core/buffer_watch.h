/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/*
 * Finds a buffer that the program changes while its send or write is outstanding. A watch takes the buffer's
 * digest at the post, and compares it just before the program could first learn that the message has gone:
 * from a send CQE at or after the WQE, from a receive CQE that is newer than the post, or from the response to
 * a read or atomic. Other news ends a watch with no comparison: see core/news.h.
 *
 * An engine watches every WQE until it has spent a budget, and from then on a share of them.
 */
#ifndef SOFT_CORE_BUFFER_WATCH_H
#define SOFT_CORE_BUFFER_WATCH_H

#include "core/object.h"

/* What a QP keeps of its watches. */
struct watched_sq {
	struct object *qp;
	const uint8_t *qp_state;
	uint32_t qpn;
	uint32_t count;
	uint32_t completed; /* WQEs */
	uint32_t cursor; /* in the engine's ring; each of its watches before here is complete */
	struct {
		uint64_t addr, remote_addr;
	} word; /* of its latest write of one word */
	bool names_ahs; /* in its WQEs */
	bool may_poll_unseen; /* so only a poll that we see of its send CQ allows a comparison */
};

/*
 * To watch a WQE costs its bytes and WATCH_OVERHEAD, and to find that it has no buffer costs WATCH_GLANCE. Each
 * WQE that completes earns its cost, divided by WATCH_SHARE: a prime, so that no ring of buffers is sampled at
 * only some of its places.
 */
enum { WATCH_BUDGET = 8 << 20, WATCH_OVERHEAD = 16 << 10, WATCH_GLANCE = 1 << 9, WATCH_SHARE = 31 };

static inline struct watches *engine_watches(const struct engine *engine)
{
	return &engine->node->news.engines[engine->endpoint.index];
}

/* Whether watch_posted_wqe() has a use for the SQ's next WQE. */
static inline bool watch_wants_wqe(const struct engine *engine, const struct watched_sq *sq)
{
	return engine_watches(engine)->spent < WATCH_BUDGET || (sq->count && sq->word.addr);
}

/* With the engine's lock, for a WQE that has just been posted, and for one that is complete. */
INTERNAL void watch_posted_wqe(struct engine *engine, struct watched_sq *sq,
			       const struct send_wqe *wqe, bool is_signaled);
INTERNAL void watch_completed_wqe(struct engine *engine, struct watched_sq *sq,
				  const struct send_wqe *wqe);

/* With the engine's lock. The first ends the watches up to that count of completed WQEs; the second, all. */
INTERNAL void watches_end(struct engine *engine, struct watched_sq *sq, uint32_t completed,
			  bool compares);
INTERNAL void watches_drop(struct engine *engine, struct watched_sq *sq);

/* With the engine's lock, as a post to that QP returns to call. */
INTERNAL void watches_name_post(struct engine *engine, uint32_t qpn, const void *call);

/* With the engine's lock, before a read or atomic is sent, as its response will be news. */
INTERNAL void watches_end_before_response(struct engine *engine);

/* With the node locked, as the program destroys an MR or an AH. Finds a watched WQE that still names it. */
INTERNAL void watches_check_destruction(struct object *object);

/* With no lock: the program is about to learn of what came in that epoch. */
INTERNAL void watches_end_before_news(struct node *node, uint32_t epoch);

#endif

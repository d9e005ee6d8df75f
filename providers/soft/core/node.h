/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/*
 * A node is one process's devices. Its QPs are spread over engines, each with its own lock, endpoint and
 * timers, so threads with separate QPs and CQs share no lock on the data path.
 *
 * An engine's lock guards its QPs, and lets its holder read every table of the node. Whatever creates,
 * modifies or destroys an object holds all the locks, by node_lock(). The CM has an engine to itself.
 *
 * Locks are taken in this order: the CM's engine; the others, by index; an MW; a ring; a CQ or an SRQ;
 * an event queue; the host. A function that can fail returns an errno, unless it says otherwise.
 */
#ifndef SOFT_CORE_NODE_H
#define SOFT_CORE_NODE_H

#include "base/backoff.h"
#include "base/lock.h"
#include "base/table.h"
#include "base/timer.h"
#include "core/news.h"
#include "core/nic.h"
#include "core/observer.h"
#include "fabric/impairment.h"
#include "fabric/ledger.h"
#include "memory/pins.h"

enum object_type {
	OBJECT_PD,
	OBJECT_AH,
	OBJECT_MR,
	OBJECT_XRCD,
	OBJECT_XRC_TGT, /* a context's handle of an XRC target QP */
	OBJECT_CQ,
	OBJECT_SRQ,
	OBJECT_QP
};

/* How the program has been using an engine. */
struct polling {
	uint32_t polls; /* since the background thread's last look */
	uint32_t streak; /* of polls, since the program last showed that it may sleep */
	uint32_t empty_polls; /* since the last CQE */
	uint32_t cqes_at_yield; /* of all engines, when this one was last idle */
	uint32_t unanswered; /* requests since the program's last post */
	bool has_served; /* a peer's read, atomic or write, of which more are likely to come */

	/* For flag writes: see is_flag_write() and engine_unlock_after_post(). */
	bool has_sent_flag, awaits_flag, flag_came_late;
	struct spin_backoff flag_backoff;
};

/* How long a polled NIC's queues have been idle: see core/doorbell.h. */
struct doorbells {
	uint32_t count; /* that have been found */
	uint32_t activity; /* that and the engine's CQEs, at the background thread's last look */
	uint32_t
		posting_qpn; /* of a wrapped post that is under way, or 0; written without the lock */
	int64_t idle_since;
};

/* The lock of a context's one doorbell register: see core/shared_doorbell.h. */
struct shared_doorbell {
	_Alignas(CACHE_PAIR) struct lock lock;
	uintptr_t holder; /* a pthread_t, or 0 */
};

struct engine {
	_Alignas(CACHE_PAIR) struct lock lock;
	struct node *node;
	struct endpoint endpoint;
	struct polling polling;
	struct table qps;
	struct list polled_qps; /* whose doorbells must be polled: see core/doorbell.h */
	struct list stalled_sqs; /* that can't go on without an ACK, which may be parked */
	struct list mcast_attachments;
	struct list broken_streams; /* see core/stream.h */
	struct timers timers;
	struct umem_port *umem_port;
	struct doorbells doorbells;
	int64_t next_look; /* by the background thread; 0 during one */
	uint32_t serial; /* for whatever must differ from the last time */
	uint32_t qps_in_error, cqes; /* read without the lock */
	struct list initiators, connections[251]; /* see core/dynamic.h */
	uint16_t mcast_counts[UINT8_MAX + 1]; /* of attachments, by mgid_hash() */
};

/* NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): a process has one, grouped by what guards each part */
struct node {
	struct engine engines[ENDPOINTS];
	struct shared_doorbell shared_doorbells[DATA_ENDPOINTS];
	struct ledger ledger;
	struct pins pins;
	struct news news;
	uint32_t reserved_sqs[DATA_ENDPOINTS][QPS_IN_ENGINE / 32]; /* a bit for each QP */
	struct fabric fabric;
	uint32_t engine_count; /* of those for QPs that have been used; it only grows */
	const struct nic *nic;
	struct observer *observer;
	struct table tables[OBJECT_QP];
	struct list contexts;
	struct cm *cm;
	struct xrc *xrc; /* NULL while the process has no XRC object */
	uint32_t mcast_attachments;
	bool is_stopped; /* by node_lock(); the CM's lock guards this */

	struct impairment impairment;

	/* Read without a lock. */
	int has_moved_enough, has_broken_streams, port_is_down, is_removed, must_stop;
	uint16_t cq_engines[MAX_OBJECTS +
			    1]; /* by CQ handle, a bit for each engine that completes there */

	/* The background thread's. */
	bool has_flushed_removed;
	struct spin_backoff serving_backoff;

	struct nic own_nic; /* what nic points to: its model, with the changes of the run */
	struct card own_card;
	struct timer port_timer;
	struct host host;
};

_Static_assert((int)UMEM_PORTS == (int)DATA_ENDPOINTS, "each engine for QPs has a port");

/* The node's memory starts as zeros, and is never freed, so a thread may always take its locks. */
INTERNAL void node_init(struct node *node, pthread_key_t is_inside, struct observer *observer);

/* Once the node has its fabric's description. */
INTERNAL void node_set_nic(struct node *node, const struct nic *model);

/* Stops every engine. */
INTERNAL void node_lock(struct node *node);
INTERNAL void node_unlock(struct node *node);

/* With the node locked: starts the engines up to that index. */
INTERNAL void node_use_engine(struct node *node, uint32_t index);

/* Has the background thread look at the engine by that time. */
INTERNAL void engine_look_by(struct engine *engine, int64_t time);

/* The timer fires in the background thread, with the engine's lock, no sooner than that. */
INTERNAL void engine_start_timer(struct engine *engine, struct timer *timer, int64_t ns,
				 void (*fire)(struct timer *timer));

/* Why a verb or a WR fails, or a packet is dropped. A run that fails prints this without --trace. */
PRINTF(2) INTERNAL void explain(const struct node *node, const char *format, ...);

/* For --trace alone: a change of state, or what a finding reports too. */
PRINTF(2) INTERNAL void narrate(const struct node *node, const char *format, ...);

/* Explains why, and is the errno or status. */
#define refuse(node, result, ...) (explain(node, __VA_ARGS__), result)

static inline struct engine *cm_engine(struct node *node)
{
	return &node->engines[CM_ENDPOINT];
}

/* A bit for each engine for QPs that is in use. */
static inline uint32_t data_engines(const struct node *node)
{
	return (1U << LOAD(node->engine_count, ACQUIRE)) - 1;
}

static inline uint32_t all_engines(const struct node *node)
{
	return data_engines(node) | 1U << CM_ENDPOINT;
}

static inline enum link_type node_link(const struct node *node)
{
	return node->fabric.description.link;
}

static inline uint8_t node_active_mtu(const struct node *node)
{
	return node->fabric.description.active_mtu;
}

static inline bool port_is_down(const struct node *node)
{
	return LOAD(node->port_is_down, RELAXED);
}

static inline bool node_is_partitioned(const struct node *node)
{
	return LOAD(node->impairment.is_partitioned, RELAXED);
}

/* TCP loses nothing, so in a partition on iWARP what peers send waits in their rings. */
static inline bool node_is_stalled(const struct node *node)
{
	return node_is_partitioned(node) && node_link(node) == LINK_IWARP;
}

/* A short RDMA write, which a program may watch its memory for, with no call that we could work in. */
static inline bool is_flag_write(const struct packet *request)
{
	return request->opcode == IB_WR_RDMA_WRITE && request->length <= MAX_PAYLOAD;
}

static inline void note_command(const struct node *node)
{
	if (node->observer->takes_command)
		node->observer->takes_command(node->observer);
}

static inline void note_payload(struct node *node, enum role role, uint32_t bytes)
{
	struct observer *observer = node->observer;

	if (observer->payload_moves && bytes && !LOAD(node->has_moved_enough, RELAXED) &&
	    observer->payload_moves(observer, role, bytes))
		STORE(node->has_moved_enough, true, RELAXED);
}

static inline const struct stack *origin_of_verb(const struct node *node)
{
	return node->observer->origin ? node->observer->origin(node->observer) : NULL;
}

#endif

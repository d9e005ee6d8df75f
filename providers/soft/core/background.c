// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "core/background.h"

#include <limits.h>
#include <unistd.h>

#include "base/log.h"
#include "core/cm/connection.h"
#include "core/device.h"
#include "core/doorbell.h"
#include "core/progress.h"
#include "core/requester.h"
#include "fabric/rendezvous.h"

enum {
	TICK_MS = 1, /* while the program polls */
	IDLE_RING_TICKS = 16,
	TIMERS_IN_LOOK = 16, /* after which other threads may have the engine */
	FLUSH_PATIENCE_MS = 1000,
};

/* With the node locked. A peer may send to any engine, whether or not it has QPs. */
static void start_engines_with_rings(struct node *node)
{
	for_each_bit(index, LOAD(node->fabric.receivers, ACQUIRE) & ~all_engines(node))
		node_use_engine(node, index);
}

/* Whatever the peer sent before it went is taken in first. */
static void remove_dead_link(struct node *node, struct link *link)
{
	for (int reads = 0; reads < RING_SLOTS && link_read_socket(link); reads++)
		;
	start_engines_with_rings(node);
	for_each_bit(index, all_engines(node))
		engine_drain(&node->engines[index], link);
	requesters_lose_link(link);
	cm_lose_link(link);
	link_free(link);
}

/* Returns whether there was anything that needs every engine stopped. */
static bool look_at_node(struct node *node)
{
	bool is_newly_removed = LOAD(node->is_removed, RELAXED) && !node->has_flushed_removed;
	uint32_t readdressed = addresses_take_changes(&node->fabric);

	if (!is_newly_removed && !readdressed && !LOAD(node->fabric.has_dead_links, ACQUIRE))
		return false;
	node_lock(node);
	devices_announce_gids(node, readdressed);
	if (is_newly_removed)
		devices_flush_removed(node);
	node->has_flushed_removed |= is_newly_removed;
	STORE(node->fabric.has_dead_links, false, RELAXED);
	list_for_each(struct link, link, &node->fabric.links, item)
		if (link_is_dead(link) && !link_is_local(link))
			remove_dead_link(node, link);
	node_unlock(node);
	return true;
}

static bool serve_once(struct engine *engine)
{
	if (!engine->endpoint.is_polled)
		endpoint_set_polled(&engine->endpoint, true);
	engine->polling.has_served = engine_poll_doorbells(engine);
	engine_run(engine, 1, false);
	return engine->polling.has_served;
}

/* A peer that reads or writes is likely to go on, and need not wake us for each. */
static void keep_serving(struct node *node, uint32_t engines)
{
	int64_t end = clock_now() + TICK_MS * NS_PER_MS;

	while (backoff_allows_spin(&node->serving_backoff) &&
	       backoff_record(&node->serving_backoff, engines_spin(node, engines, serve_once)) &&
	       clock_now() < end)
		;
}

/* Returns when to look again, and adds the engine to *serving if peers are using it without the program. */
static int64_t look_at_engine(struct engine *engine, struct link *const *woken, int count,
			      uint32_t *serving)
{
	struct endpoint *endpoint = &engine->endpoint;
	struct polling *polling = &engine->polling;
	bool is_polled, is_busy = false;
	int64_t next;

	lock_acquire_last(&engine->lock);
	engine->next_look = 0;
	if (endpoint->is_polled && !polling->polls)
		polling->streak = 0;
	is_polled = endpoint->is_polled && polling->polls && polling->streak;
	polling->polls = 0;
	for (int i = 0; i < count; i++)
		endpoint_watch(endpoint, woken[i]);
	endpoint_set_polled(endpoint, is_polled);
	timers_run(&engine->timers, TIMERS_IN_LOOK);
	polling->has_served = engine_poll_doorbells(engine);

	/* At a mere tick, this thread must not use up the receives of a program that it keeps from its CPU. */
	if (is_polled && !count)
		engine_run(engine, 1, true);
	else
		is_busy = engine_run(engine, PROGRESS_ROUNDS, true);
	is_busy |= !!endpoint->local_work;
	if (polling->has_served && !is_polled) {
		*serving |= 1U << endpoint->index;
		is_busy = true;
	}
	if (!is_busy) {
		endpoint_retire_rings(endpoint, is_polled ? IDLE_RING_TICKS : 0);
		is_busy =
			!is_polled && endpoint->busy_rings.first && !node_is_stalled(engine->node);
	}
	next = doorbells_next_due(engine);
	next = is_busy ? 1 : min(next, timers_next_due(&engine->timers));
	if (!is_busy && (is_polled || endpoint->needs_retry)) {
		int64_t tick = clock_now() + (is_polled ? TICK_MS : RETRY_MS) * NS_PER_MS;

		next = min(next, tick);
	}
	endpoint->local_work = 0;
	endpoint->needs_retry = false;
	engine->next_look = next;
	lock_release(&engine->lock);
	return next;
}

int background_look(struct node *node, struct link *const *woken, int count)
{
	int64_t next = NEVER, now;
	uint32_t serving = 0;

	if (LOAD(node->fabric.receivers, ACQUIRE) & ~all_engines(node)) {
		node_lock(node);
		start_engines_with_rings(node);
		node_unlock(node);
	}
	for_each_bit(index, all_engines(node)) {
		int64_t due = look_at_engine(&node->engines[index], woken, count, &serving);

		next = min(next, due);
	}
	if (serving)
		keep_serving(node, serving);
	if (look_at_node(node))
		return 0;
	if (next == NEVER)
		return -1;
	now = clock_now();
	return next <= now ? 0 : (int)min((next - now - 1) / NS_PER_MS + 1, INT_MAX);
}

static void *background_main(void *argument)
{
	struct link *woken[MAX_WOKEN_LINKS];
	struct node *node = argument;
	int ms = 0, count;

	host_enter(&node->host);
	while ((count = fabric_wait(&node->fabric, ms, woken)) >= 0 &&
	       !LOAD(node->must_stop, SEQ_CST))
		ms = background_look(node, woken, count);
	if (count < 0)
		log_error("the program has closed the device's own descriptors");
	host_leave(&node->host);
	return NULL;
}

int background_start(struct node *node)
{
	STORE(node->must_stop, false, RELAXED);
	return thread_start(&node->host.thread, node->host.is_inside, background_main, node);
}

void background_stop(struct node *node)
{
	STORE(node->must_stop, true, SEQ_CST);
	fabric_wake(&node->fabric);
	thread_join(&node->host.thread);
}

void background_flush(struct node *node)
{
	int left, fewest = INT_MAX, waited_ms = 0;

	while ((left = LOAD(node->fabric.queued_packets, RELAXED)) &&
	       waited_ms < FLUSH_PATIENCE_MS) {
		waited_ms = left < fewest ? 0 : waited_ms + 1;
		fewest = min(fewest, left);
		usleep(1000);
	}
	if (left)
		log_error(
			"%d packets are lost, as their peers stay stopped while this process leaves",
			left);
}

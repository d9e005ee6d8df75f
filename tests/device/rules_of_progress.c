// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/*
 * What progress.c and background.c must do in races that real processes seldom run. The linker gives them
 * our clock, our sleep, our responder and our CM, so each race is played the same way every time. A rule
 * about who gets the lock is broken by never ending.
 */
#include <semaphore.h>
#include <sys/wait.h>

#include "core/background.h"
#include "core/progress.h"
#include "lone_node.h"

#define STAND_IN(type, name, ...)                                                                  \
	type stand_in_##name(__VA_ARGS__) __asm__("__wrap_" #name);                                \
	type stand_in_##name(__VA_ARGS__)

enum { IDLE_PEERS = 100, DREQ = 4 };

static struct node *node;
static struct engine *engine;
static struct link *peer;
static struct ring_writer data, management;
static uint32_t taken, taken_before_cm, sleeps;
static int64_t clock_ns = 1, ns_for_packet;
static bool peer_never_stops;
static sem_t has_taken;

static bool peer_writes(struct ring_writer *writer, struct packet packet)
{
	if (!ring_reserve(writer, packet.size, false))
		return false;
	ring_commit(writer, &packet);
	return true;
}

static bool peer_sends(uint32_t size)
{
	return peer_writes(
		&data, (struct packet){ .kind = PACKET_RC, .opcode = IB_WR_SEND, .size = size });
}

STAND_IN(int64_t, clock_now, void)
{
	return __atomic_load_n(&clock_ns, __ATOMIC_RELAXED);
}

STAND_IN(void, responder_receive, const struct engine *by, const struct link *link,
	 const struct packet *packet, const uint8_t *payload)
{
	CHECK(by == engine && link == peer && payload);
	__atomic_fetch_add(&clock_ns, ns_for_packet, __ATOMIC_RELAXED);
	if (!taken++)
		sem_post(&has_taken);
	if (peer_never_stops)
		CHECK(peer_sends(packet->size));
}

STAND_IN(void, cm_receive, void)
{
	taken_before_cm = taken;
}

STAND_IN(void, cm_lose_link, const struct link *link)
{
	CHECK(link == peer);
	taken_before_cm = taken;
}

/* It never blocks, so the thread takes the lock back before a waiter has woken. */
STAND_IN(int, fabric_wait, const struct fabric *fabric, int ms)
{
	CHECK(fabric == &node->fabric);
	sleeps += ms != 0;
	return 0;
}

static struct link *new_peer(void)
{
	struct link *link = link_new(&node->fabric, node->fabric.claims.node % MAX_NODES + 1);

	CHECK(link && !link_add_rx(link, 0, -1) && !link_add_rx(link, CM_ENDPOINT, -1));
	endpoint_watch(&engine->endpoint, link);
	endpoint_watch(&cm_engine(node)->endpoint, link);
	return link;
}

static void look_until_idle(void)
{
	while (!background_look(node, NULL, 0))
		;
}

static void last_packets_of_the_dead_arrive(void)
{
	uint32_t written = 0;

	/* The ring is one that no wake-up has named. */
	list_del(&peer->rx[0]->item);
	while (peer_sends(MAX_PAYLOAD))
		written++;
	link_fail(peer, NULL);
	look_until_idle();
	CHECK(written > 1 && taken_before_cm == written);
}

static void drop_peer(__attribute__((unused)) struct timer *timer)
{
	link_fail(peer, NULL);
}

static void link_that_dies_in_a_look_is_removed(void)
{
	static struct timer timer;

	engine_start_timer(engine, &timer, -1, drop_peer);
	look_until_idle();
	CHECK(node->fabric.links.first == node->fabric.links.last);
}

static void disconnect_does_not_overtake_data(void)
{
	uint32_t written = 0;

	while (peer_sends(MAX_PAYLOAD))
		written++;
	CHECK(peer_writes(&management, (struct packet){ .kind = PACKET_CM, .opcode = DREQ }));
	lock_acquire(&cm_engine(node)->lock);
	engine_progress_and_unlock(cm_engine(node));
	CHECK(taken_before_cm == written);
}

static void idle_rings_are_not_polled(void)
{
	for (int i = 0; i < IDLE_PEERS; i++)
		new_peer();
	endpoint_set_polled(&engine->endpoint, true);
	engine->polling.streak = 1;
	for (int tick = 0; tick < IDLE_PEERS; tick++) {
		CHECK(peer_sends(8));
		progress_cq(node, 0);
		background_look(node, NULL, 0);
	}
	CHECK(engine->endpoint.is_polled && taken == IDLE_PEERS && !data.ring->reader_sleeps);
	CHECK(engine->endpoint.busy_rings.first == engine->endpoint.busy_rings.last);
	list_for_each(struct rx, rx, &engine->endpoint.idle_rings, item)
		CHECK(rx->reader.ring->reader_sleeps);
}

/* Locks the engine, in the state in which a post spins for its answer. */
static void expect_answer(void)
{
	lock_acquire(&engine->lock);
	engine->polling.has_sent_flag = engine->polling.flag_came_late = true;
}

static void spin_ends_beside_other_traffic(void)
{
	engine->endpoint.is_polled = peer_never_stops = true;
	ns_for_packet = MAX_SPIN_NS / 100;
	CHECK(peer_sends(MAX_PAYLOAD));
	expect_answer();
	engine_unlock_after_post(engine);
	CHECK(clock_ns > MAX_SPIN_NS && clock_ns < 2 * MAX_SPIN_NS);
}

static void no_spin_after_a_sleep(void)
{
	expect_answer();
	engine_expect_sleep(engine);
	engine_unlock_after_post(engine);
	CHECK(!engine->polling.polls);
}

static void *answer(void *unused)
{
	for (bool is_spinning = false; !is_spinning;) {
		node_lock(node);
		is_spinning = engine->polling.polls;
		engine->polling.awaits_flag &= !is_spinning;
		node_unlock(node);
	}
	return unused;
}

/* The clock stands still, so only the other thread can end the spin. */
static void spin_lets_others_in(void)
{
	pthread_t other;

	expect_answer();
	CHECK(!pthread_create(&other, NULL, answer, NULL));
	engine_unlock_after_post(engine);
	CHECK(engine->polling.flag_came_late && !pthread_join(other, NULL));
}

static void busy_thread_lets_others_in(void)
{
	peer_never_stops = true;
	CHECK(peer_sends(MAX_PAYLOAD) && !background_start(node) && !sem_wait(&has_taken));
	node_lock(node);
	node_unlock(node);
	background_stop(node);
	CHECK(!sleeps);
}

static void poll_takes_one_batch(void)
{
	uint32_t written = 0;

	while (peer_sends(8))
		written++;
	endpoint_set_polled(&engine->endpoint, true);
	progress_cq(node, 0);
	CHECK(taken == 64 && written > taken);
}

/* The clock stands still, so only the background thread can end a rest. */
static void stream_rests_but_is_not_stranded(void)
{
	struct packet packet = { .kind = PACKET_RC,
				 .opcode = IB_WR_SEND,
				 .flags = PACKET_IN_STREAM };

	endpoint_set_polled(&engine->endpoint, true);
	for (int i = 0; i < 2; i++) {
		CHECK(peer_writes(&data, packet));
		progress_cq(node, 0);
		CHECK(taken == 1);
	}
	look_until_idle();
	CHECK(taken == 2);
}

static void only_a_stalled_sq_has_polls_read_what_is_parked(void)
{
	static struct list_item sq;

	endpoint_set_polled(&engine->endpoint, true);
	CHECK(ring_reserve(&data, 0, false));
	ring_park(&data, &(struct packet){ .kind = PACKET_RC, .opcode = IB_WR_SEND });
	progress_cq(node, 0);
	CHECK(!taken);
	list_add_once(&engine->stalled_sqs, &sq);
	progress_cq(node, 0);
	progress_cq(node, 0);
	CHECK(taken == 1);
}

int main(void)
{
	static void (*const rules[])(void) = {
		last_packets_of_the_dead_arrive,
		link_that_dies_in_a_look_is_removed,
		disconnect_does_not_overtake_data,
		idle_rings_are_not_polled,
		spin_ends_beside_other_traffic,
		no_spin_after_a_sleep,
		spin_lets_others_in,
		busy_thread_lets_others_in,
		poll_takes_one_batch,
		stream_rests_but_is_not_stranded,
		only_a_stalled_sq_has_polls_read_what_is_parked,
	};
	int status;

	for (size_t i = 0; i < ARRAY_SIZE(rules); i++) {
		fprintf(stderr, "rule %zu\n", i + 1);
		if (fork()) {
			CHECK(wait(&status) > 0 && !status);
			continue;
		}
		node = &lone_node_start((struct description){ 0 })->node;
		engine = &node->engines[0];
		peer = new_peer();
		data.ring = peer->rx[0]->reader.ring;
		management.ring = peer->rx[CM_ENDPOINT]->reader.ring;
		CHECK(!sem_init(&has_taken, 0, 0));
		rules[i]();
		return 0;
	}
	return 0;
}

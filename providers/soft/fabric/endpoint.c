// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "fabric/endpoint.h"

#include "base/alloc.h"
#include "base/clock.h"
#include "base/log.h"
#include "fabric/rendezvous.h"

enum {
	MAX_BACKLOG = 256 * 1024 * 1024,
	MAX_DATAGRAM_BACKLOG = 64 * 1024 * 1024,
	MAX_BACKLOG_WITHOUT_RING = 1024 * 1024,
	STOPPED_PEER_MS = 100, /* for which a full ring has not been read */
	STREAM_REST_NS = 2000,
	MAX_OWED_ACKS = 16, /* or a requester with a full SQ would wait for the end of a batch */
};

/* A batch ends after 64 short packets, so that a program can post more receives; or after a lane's bytes. */
enum { BATCH_BYTES = NARROW_SIZE, PACKET_WEIGHT = BATCH_BYTES / 64 };

static void flow_lock(const struct flow *flow)
{
	if (flow->endpoint->shares_rings)
		vshim_spin_lock(&flow->tx->lock);
}

static void flow_unlock(const struct flow *flow)
{
	if (flow->endpoint->shares_rings)
		vshim_spin_unlock(&flow->tx->lock);
}

SLOW_PATH struct flow *flow_get(struct endpoint *from, struct link *link, uint32_t to)
{
	struct host *host = from->fabric->host;
	struct tx *tx = LOAD(link->tx[to], ACQUIRE);
	struct flow *flow;

	if (!tx && !link_is_dead(link)) {
		host_lock_to_open(host);
		if (!link->is_met && !link_is_local(link))
			tap_meet(&from->fabric->tap, link->peer, &link->captures);
		link->is_met = true;
		tx = link->tx[to] ? link->tx[to] : link_add_tx(link, (uint8_t)to);
		host_unlock_after_open(host);
		if (!tx)
			log_error("can't reach a peer: %s", strerror(ENOMEM));
	}
	if (!tx)
		return NULL;
	flow = &tx->flows[from->index];
	flow->tx = tx;
	flow->endpoint = from;
	return flow;
}

int flow_prepare(struct flow *flow)
{
	int error;

	flow_lock(flow);
	error = flow->tx->writer.ring ? 0 : tx_open(flow->tx);
	flow_unlock(flow);
	if (error == EAGAIN || error == ENOENT)
		return 0;
	if (error)
		log_error("can't reach a peer: %s", strerror(error));
	return error;
}

static bool flow_open(struct flow *flow)
{
	struct tx *tx = flow->tx;
	int error = link_is_dead(tx->link) ? ENOENT : tx_open(tx);

	if (error == EAGAIN || (error && tx->is_local))
		flow->endpoint->needs_retry = true;
	else if (error && error != ENOENT)
		link_fail(tx->link, strerror(error));
	return !error;
}

/* The reader of a local ring is run by whoever fills it, and need wake nobody. */
static uint8_t *flow_reserve_in_ring(struct flow *flow, uint32_t size)
{
	struct tx *tx = flow->tx;

	if (!tx->writer.ring && !flow_open(flow))
		return NULL;
	flow->owes_ack = false;
	return ring_reserve(&tx->writer, size, !tx->is_local && !flow->endpoint->is_polled);
}

static void flow_note_written(struct flow *flow)
{
	struct endpoint *endpoint = flow->endpoint;

	if (flow->tx->is_local) {
		endpoint->local_work |= 1U << flow->tx->endpoint;
		return;
	}
	flow->written = flow->tx->writer.slots - flow->tx->writer.has_parked;
	flow->has_written = true;
	list_add_once(&endpoint->unannounced, &flow->unannounced);
	list_add_once(&endpoint->unread, &flow->unread);
}

static SLOW_PATH bool flow_peer_has_stopped(struct flow *flow)
{
	const struct ring_writer *writer = &flow->tx->writer;
	uint32_t taken = writer->ring ? ring_taken(writer) : 0;
	int64_t now = clock_now();

	if (!flow->full_since || taken != flow->taken_when_full) {
		flow->full_since = now;
		flow->taken_when_full = taken;
	}
	if (now - flow->full_since >= STOPPED_PEER_MS * NS_PER_MS)
		return true;
	flow->endpoint->needs_retry = true;
	return false;
}

/*
 * A card reads a datagram at once, so one does not stay in its SQ while two processes meet. UCX relies on
 * that: it reuses the buffer of its connect request when the peer's own request comes.
 */
static SLOW_PATH bool flow_queues_datagram(struct flow *flow)
{
	return (!flow->tx->writer.ring && flow->tx->backlog_size < MAX_BACKLOG_WITHOUT_RING) ||
	       flow_peer_has_stopped(flow);
}

static SLOW_PATH uint8_t *flow_reserve_in_backlog(struct flow *flow, uint32_t size)
{
	struct tx *tx = flow->tx;

	if (link_is_dead(tx->link))
		return NULL;
	if (tx->backlog_size < MAX_BACKLOG)
		tx->reserved = held_by_raw(malloc_uninterrupted(sizeof(*tx->reserved) + size));
	if (tx->reserved)
		return tx->reserved->payload;
	if (!tx->is_local)
		link_fail(tx->link, "it leaves too much unread");
	return NULL;
}

uint8_t *flow_reserve(struct flow *flow, uint32_t size, enum when_full when_full)
{
	struct tx *tx = flow->tx;
	uint8_t *payload;

	flow_lock(flow);
	payload = tx->backlog.first ? NULL : flow_reserve_in_ring(flow, size);
	if (!payload &&
	    (when_full == FULL_QUEUE || (when_full == FULL_DATAGRAM && flow_queues_datagram(flow))))
		payload = flow_reserve_in_backlog(flow, size);
	if (!payload)
		flow_unlock(flow);
	return payload;
}

void flow_cancel(struct flow *flow)
{
	if (flow->tx->reserved)
		free_uninterrupted(flow->tx->reserved);
	flow->tx->reserved = NULL;
	flow_unlock(flow);
}

static SLOW_PATH void flow_queue(struct flow *flow, const struct packet *packet)
{
	struct tx *tx = flow->tx;

	if (packet->kind == PACKET_UD && tx->backlog_size >= MAX_DATAGRAM_BACKLOG) {
		if (!tx->has_dropped)
			log_error("dropping datagrams for a stopped peer, which has %u MiB waiting",
				  MAX_DATAGRAM_BACKLOG >> 20);
		tx->has_dropped = true;
		return;
	}
	*tx->reserved = (struct queued_packet){ .packet = *packet };
	list_move_tail(&tx->backlog, &tx->reserved->item);
	tx->reserved = NULL;
	tx->backlog_size += sizeof(struct queued_packet) + packet->size;
	ADD(tx->link->fabric->queued_packets, 1);
	list_add_once(&flow->endpoint->blocked, &flow->blocked);
}

void flow_commit(struct flow *flow, const struct packet *packet)
{
	struct tx *tx = flow->tx;

	if (tx->reserved) {
		flow_queue(flow, packet);
		flow_cancel(flow);
		return;
	}
	ring_commit(&tx->writer, packet);
	flow_note_written(flow);
	flow_unlock(flow);
}

DATA_PATH void flow_send(struct flow *flow, const struct packet *packet, const void *payload)
{
	uint8_t *to = flow ? flow_reserve(flow, packet->size, FULL_QUEUE) : NULL;

	if (!to)
		return;
	if (payload)
		memcpy(to, payload, packet->size);
	flow_commit(flow, packet);
}

static bool ack_follows_parked(const struct ring_writer *writer, const struct packet *ack)
{
	const struct packet *parked = &writer->parked;

	return writer->has_parked && parked->dest == ack->dest && parked->source == ack->source &&
	       parked->attempt == ack->attempt;
}

/* Returns false, with the ring unlocked, if the ACK has gone at once. */
static bool flow_park(struct flow *flow, const struct packet *ack)
{
	struct tx *tx = flow->tx;

	flow_lock(flow);
	if (ack_follows_parked(&tx->writer, ack)) {
		ring_amend(&tx->writer, ack->psn);
		flow->coalesced_acks++;
		return true;
	}
	flow_unlock(flow);
	if (!flow_reserve(flow, 0, FULL_QUEUE))
		return false;
	if (tx->reserved || tx->is_local) {
		flow_commit(flow, ack);
		return false;
	}
	ring_park(&tx->writer, ack);
	flow->coalesced_acks = 1;
	return true;
}

void flow_acknowledge(struct flow *flow, const struct packet *ack, bool is_requested)
{
	if (!flow || !flow_park(flow, ack))
		return;
	flow->owes_ack |= is_requested;
	if (flow->owes_ack && flow->coalesced_acks >= MAX_OWED_ACKS) {
		ring_unpark(&flow->tx->writer);
		flow->owes_ack = false;
	}
	flow_note_written(flow);
	flow_unlock(flow);
}

void flow_block(struct flow *flow, struct list_item *sender, bool sends_datagrams)
{
	list_move_tail(&flow->senders[sends_datagrams], sender);
	list_add_once(&flow->endpoint->blocked, &flow->blocked);
}

/* Returns whether it sent anything, and sets whether anything is left. */
static bool flow_send_backlog(struct flow *flow, bool *has_more)
{
	struct tx *tx = flow->tx;
	bool has_sent = false;

	flow_lock(flow);
	list_for_each(struct queued_packet, queued, &tx->backlog, item) {
		uint8_t *to = flow_reserve_in_ring(flow, queued->packet.size);

		if (!to)
			break;
		memcpy(to, queued->payload, queued->packet.size);
		ring_commit(&tx->writer, &queued->packet);
		flow_note_written(flow);
		tx->backlog_size -= sizeof(*queued) + queued->packet.size;
		ADD(tx->link->fabric->queued_packets, -1);
		list_del(&queued->item);
		free_uninterrupted(queued);
		has_sent = true;
	}
	*has_more = tx->backlog.first;
	flow_unlock(flow);
	return has_sent;
}

SLOW_PATH bool endpoint_resume(struct endpoint *endpoint, sender_resumer *resume)
{
	bool is_busy = false, has_more;

	list_for_each(struct flow, flow, &endpoint->blocked, blocked) {
		is_busy |= flow_send_backlog(flow, &has_more);
		for (size_t i = 0; i < ARRAY_SIZE(flow->senders); i++)
			is_busy |= flow->senders[i].first && resume(&flow->senders[i]);
		if (!has_more && !is_busy && !flow->senders[false].first &&
		    !flow->senders[true].first)
			list_del(&flow->blocked);
		else if (flow->tx->is_local && flow->tx->writer.ring)
			endpoint->local_work |= 1U << flow->tx->endpoint | 1U << endpoint->index;
	}
	return is_busy;
}

static bool packet_suits(const struct endpoint *endpoint, const struct packet *packet)
{
	if (endpoint->index == CM_ENDPOINT)
		return packet->kind == PACKET_CM && packet->size < MAX_PAYLOAD;
	return packet->kind >= PACKET_RC && packet->kind < PACKET_CM && packet->size <= MAX_PAYLOAD;
}

static SLOW_PATH bool rx_receive_parked(struct endpoint *endpoint, struct rx *rx,
					packet_handler *handle)
{
	struct slot slot;

	if (!ring_peek_parked(&rx->reader, &slot))
		return false;
	if (!packet_suits(endpoint, &slot.packet) || slot.packet.size) {
		link_fail(rx->link, "it parked a malformed packet");
		return false;
	}
	ring_note_parked(&rx->reader, &slot);
	handle(endpoint, rx->link, &slot.packet, slot.payload);
	return true;
}

/* Returns BATCH_BYTES or more if it has not emptied the ring, and 0 if that was empty. */
static uint32_t rx_receive(struct endpoint *endpoint, struct rx *rx, packet_handler *handle,
			   bool also_parked)
{
	uint32_t weight = 0;
	struct slot slot;

	while (weight < BATCH_BYTES && ring_peek(&rx->reader, &slot)) {
		const struct packet *packet = &slot.packet;

		if (!packet_suits(endpoint, packet)) {
			link_fail(rx->link, "it wrote a malformed packet");
			return 0;
		}
		handle(endpoint, rx->link, packet, ring_payload(&rx->reader, &slot));
		ring_consume(&rx->reader, packet->size);
		weight += max(packet->size, (uint32_t)PACKET_WEIGHT);
		rx->is_streaming = packet->flags & PACKET_IN_STREAM;
	}
	if (also_parked && weight < BATCH_BYTES)
		weight += rx_receive_parked(endpoint, rx, handle);
	endpoint->batches += !!weight;
	return weight;
}

static void rx_watch(struct endpoint *endpoint, struct rx *rx)
{
	rx->idle_ticks = 0;
	if (rx->item.list == &endpoint->busy_rings)
		return;
	list_move_tail(&endpoint->busy_rings, &rx->item);
	ring_ask_to_be_woken(&rx->reader, !endpoint->is_polled);
}

/*
 * A poll that keeps up with a stream would take each slot's cache line while its writer needs it. So it lets
 * packets gather, as a card moderates its interrupts.
 */
static bool rx_receive_remote(struct endpoint *endpoint, struct rx *rx, packet_handler *handle,
			      bool also_parked)
{
	uint32_t weight;

	if (rx->rests_until && !also_parked && clock_now() < rx->rests_until)
		return false;
	weight = rx_receive(endpoint, rx, handle, also_parked);
	rx->rests_until = weight && weight < BATCH_BYTES && rx->is_streaming ?
				  clock_now() + STREAM_REST_NS :
				  0;
	if (weight) {
		rx_watch(endpoint, rx);
		rx->has_consumed = endpoint->has_consumed = true;
	}
	return weight >= BATCH_BYTES;
}

static bool rx_receive_local(struct endpoint *endpoint, packet_handler *handle)
{
	struct rx *rx = LOAD(endpoint->fabric->local_rx[endpoint->index], ACQUIRE);
	bool has_more = rx && rx_receive(endpoint, rx, handle, false) >= BATCH_BYTES;

	endpoint->local_work &= ~(1U << endpoint->index);
	return has_more;
}

void endpoint_watch(struct endpoint *endpoint, const struct link *link)
{
	struct rx *rx = LOAD(link->rx[endpoint->index], ACQUIRE);

	if (rx)
		rx_watch(endpoint, rx);
}

bool endpoint_receive_from(struct endpoint *endpoint, const struct link *link,
			   packet_handler *handle)
{
	struct rx *rx = LOAD(link->rx[endpoint->index], ACQUIRE);

	if (link_is_local(link))
		return rx_receive_local(endpoint, handle);
	return rx && rx_receive_remote(endpoint, rx, handle, true);
}

/* One idle ring is looked at each time, as that is quicker than the wake-up which its writer sends. */
bool endpoint_receive(struct endpoint *endpoint, packet_handler *handle, bool also_parked)
{
	struct rx *idle = list_first(&endpoint->idle_rings, struct rx, item);
	bool has_more = rx_receive_local(endpoint, handle);

	list_for_each(struct rx, rx, &endpoint->busy_rings, item)
		has_more |= rx_receive_remote(endpoint, rx, handle, also_parked);
	if (!idle)
		return has_more;
	if (idle->item.next)
		list_move_tail(&endpoint->idle_rings, &idle->item);
	return rx_receive_remote(endpoint, idle, handle, also_parked) || has_more;
}

void endpoint_announce(struct endpoint *endpoint)
{
	if (!endpoint->has_consumed && !endpoint->unannounced.first)
		return;
	ring_before_waking();
	list_for_each(struct flow, flow, &endpoint->unannounced, unannounced) {
		if (flow->has_written && ring_must_wake_reader(flow->tx->mapping.start))
			link_wake_peer(flow->tx->link);
		flow->has_written = false;
		if (!flow->owes_ack)
			list_del(&flow->unannounced);
	}
	if (!endpoint->has_consumed)
		return;
	list_for_each(struct rx, rx, &endpoint->busy_rings, item) {
		if (rx->has_consumed && ring_must_wake_writer(rx->reader.ring))
			link_wake_peer(rx->link);
		rx->has_consumed = false;
	}
	endpoint->has_consumed = false;
}

void endpoint_unpark(struct endpoint *endpoint)
{
	list_for_each(struct flow, flow, &endpoint->unannounced, unannounced) {
		if (flow->owes_ack) {
			flow_lock(flow);
			ring_unpark(&flow->tx->writer);
			flow_unlock(flow);
		}
		flow->owes_ack = false;
		if (!flow->has_written)
			list_del(&flow->unannounced);
	}
}

void endpoint_nudge(struct endpoint *endpoint)
{
	list_for_each(struct flow, flow, &endpoint->unread, unread) {
		uint32_t taken = ring_taken(&flow->tx->writer);
		bool is_unread = (int32_t)(flow->written - taken) > 0;

		if (taken != flow->taken || !is_unread) {
			flow->was_nudged = false;
		} else if (flow->was_unread && !flow->was_nudged) {
			flow->was_nudged = true;
			link_wake_peer(flow->tx->link);
		}
		flow->was_unread = is_unread;
		flow->taken = taken;
		if (!is_unread || flow->was_nudged)
			list_del(&flow->unread);
	}
}

void endpoint_set_polled(struct endpoint *endpoint, bool is_polled)
{
	STORE(endpoint->is_polled, is_polled, RELAXED);
	if (!is_polled)
		__atomic_thread_fence(__ATOMIC_SEQ_CST);
	list_for_each(struct rx, rx, &endpoint->busy_rings, item)
		ring_ask_to_be_woken(&rx->reader, !is_polled);
}

void endpoint_retire_rings(struct endpoint *endpoint, uint32_t ticks)
{
	struct slot slot;

	list_for_each(struct rx, rx, &endpoint->busy_rings, item) {
		if (rx->idle_ticks++ < ticks)
			continue;
		ring_ask_to_be_woken(&rx->reader, true);
		if (!ring_peek(&rx->reader, &slot) && !ring_peek_parked(&rx->reader, &slot))
			list_move_tail(&endpoint->idle_rings, &rx->item);
	}
}

/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/*
 * An endpoint sends and receives packets for one thread at a time. Two endpoints of a process share a
 * lock only while they send to the same endpoint. Every packet passes through flow_commit() or
 * flow_acknowledge() on its way out, and endpoint_receive() on its way in.
 */
#ifndef SOFT_FABRIC_ENDPOINT_H
#define SOFT_FABRIC_ENDPOINT_H

#include "fabric/link.h"

struct endpoint {
	struct fabric *fabric;
	uint8_t index;
	bool is_polled; /* so peers need not wake this process for it; read without a lock */
	bool shares_rings; /* other endpoints may send to where this one does */
	bool has_consumed;
	bool needs_retry; /* a flow waits for time to pass, and no peer will wake us for it */
	uint32_t batches; /* of packets that have been received */
	uint32_t local_work; /* a bit for each endpoint of this process that has been sent to */

	/* An idle ring has asked its writer for a wake-up, and so costs a poll nothing. */
	struct list busy_rings, idle_rings;
	struct list unannounced, unread, blocked; /* flows */
};

/* The payload may change as it is read. */
typedef void packet_handler(struct endpoint *endpoint, struct link *link,
			    const struct packet *packet, const uint8_t *payload);

/* Lets the senders in a list go on. Returns whether any did. */
typedef bool sender_resumer(struct list *senders);

/* Returns the flow to one of the peer's endpoints; or NULL, if the link is dead or memory is short. */
INTERNAL struct flow *flow_get(struct endpoint *from, struct link *link, uint32_t to);

/* Makes the flow's ring now, if it can, so that a lack of memory or descriptors is told. Returns an errno. */
INTERNAL int flow_prepare(struct flow *flow);

/* What to do if the ring is full: fail, queue the packet, or queue it only for a peer that is new or has stopped. */
enum when_full { FULL_WAIT, FULL_QUEUE, FULL_DATAGRAM };

/* Returns where a payload of that size goes, or NULL. Unless it is NULL, one of the next two follows. */
INTERNAL uint8_t *flow_reserve(struct flow *flow, uint32_t size, enum when_full when_full);
INTERNAL void flow_commit(struct flow *flow, const struct packet *packet);
INTERNAL void flow_cancel(struct flow *flow);

/* Sends a copy, now or when there is room. Accepts a NULL flow. */
INTERNAL void flow_send(struct flow *flow, const struct packet *packet, const void *payload);

/*
 * Parks an AETH_COALESCED, where those of one QP become one: see ring_park(). If the requester has asked for it,
 * it goes by the next endpoint_unpark(). Accepts a NULL flow.
 */
INTERNAL void flow_acknowledge(struct flow *flow, const struct packet *ack, bool is_requested);

/* Puts a sender that found no room in line for endpoint_resume(). */
INTERNAL void flow_block(struct flow *flow, struct list_item *sender, bool sends_datagrams);

/* Each returns whether there may be more to do. */
INTERNAL bool endpoint_receive(struct endpoint *endpoint, packet_handler *handle, bool also_parked);
INTERNAL bool endpoint_receive_from(struct endpoint *endpoint, const struct link *link,
				    packet_handler *handle);
INTERNAL bool endpoint_resume(struct endpoint *endpoint, sender_resumer *resume);

/* Wakes the sleeping peers to which this endpoint has written, or for which it has made room. */
INTERNAL void endpoint_announce(struct endpoint *endpoint);
INTERNAL void endpoint_unpark(struct endpoint *endpoint);

/* Wakes peers that claim to be polling, but have taken nothing since the last call. */
INTERNAL void endpoint_nudge(struct endpoint *endpoint);

/* Counts the ring from that link, if there is one, among the busy ones. */
INTERNAL void endpoint_watch(struct endpoint *endpoint, const struct link *link);

/* After polling ends, receive and resume once more. */
INTERNAL void endpoint_set_polled(struct endpoint *endpoint, bool is_polled);

/* Counts as idle the rings that have been empty at more than that many calls in a row. */
INTERNAL void endpoint_retire_rings(struct endpoint *endpoint, uint32_t ticks);

#endif

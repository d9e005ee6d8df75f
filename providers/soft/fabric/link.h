/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/*
 * A link is all that two processes share: one socket, by which they wake each other and learn of each
 * other's end, and a ring into each endpoint that is sent to. A process also has a link to itself.
 * Nothing in a ring is trusted.
 */
#ifndef SOFT_FABRIC_LINK_H
#define SOFT_FABRIC_LINK_H

#include "base/shm.h"
#include "fabric/claims.h"
#include "fabric/ring.h"
#include "fabric/tap.h"

/* Each byte on the socket is this, or the index of an endpoint with the descriptor of its new ring. */
enum { LINK_WAKE_UP = 0xff };

/* A ring into one of our endpoints, whose owner's lock guards it. */
struct rx {
	struct list_item item; /* among that endpoint's busy or idle rings */
	struct link *link;
	struct mapping mapping;
	struct ring_reader reader;
	uint32_t idle_ticks;
	int64_t rests_until; /* a poll leaves the ring alone; or 0 */
	bool is_streaming; /* its last packet had PACKET_IN_STREAM */
	bool has_consumed;
};

/* What one of our endpoints sends to one of a peer's. The lock of our endpoint's owner guards it. */
struct flow {
	_Alignas(CACHE_LINE) struct tx *tx;
	struct endpoint *endpoint;
	struct list_item unannounced, unread, blocked; /* in that endpoint's lists */
	struct list senders[2]; /* that wait for room: the connected ones, and those of datagrams */
	uint32_t
		pending_read_bytes; /* asked for and still to come, which bounds the peer's backlog */
	uint32_t written, taken; /* the ring's counts at the last packet, and at the last nudge */
	uint32_t taken_when_full;
	int64_t full_since;
	uint32_t coalesced_acks; /* in the packet that it last parked */
	bool owes_ack; /* which is parked, though its requester has asked for it */
	bool has_written, was_unread, was_nudged;
};

/* A ring into one of a peer's endpoints. All our endpoints share it, under its lock. */
struct tx {
	_Alignas(CACHE_PAIR) vshim_spinlock_t lock;
	struct link *link;
	uint8_t endpoint;
	bool is_local, has_dropped;
	struct ring_writer writer; /* has no ring until the peer has been sent one */
	struct mapping mapping;
	struct list backlog; /* packets that found no room */
	size_t backlog_size;
	struct queued_packet *reserved; /* NULL if the reservation is in the ring */
	struct flow flows[ENDPOINTS];
};

struct queued_packet {
	struct list_item item;
	struct packet packet;
	uint8_t payload[];
};

/* Links, and their rings, are made under the host's lock, and freed only while no endpoint runs. */
struct link {
	struct list_item item;
	struct fabric *fabric;
	uint32_t peer; /* its node */
	uint8_t machine; /* the peer's */
	bool is_dead;
	struct private_fd *socket; /* NULL on the link to ourselves, and until we could connect */
	uint32_t retry_ms;
	bool is_met; /* by tap_meet() */
	struct captures captures; /* the peer's */
	struct rx *rx[ENDPOINTS];
	struct tx *tx[ENDPOINTS];
	struct list qps, cm_ids; /* for the core, which must tell them when the peer has gone */
};

/* This process's place in the fabric. */
struct fabric {
	struct host *host;
	struct description description;
	struct claims claims;
	struct address_book *addresses;
	struct private_fd *dir, *listener, *epoll, *alarm, *spare;
	struct tap tap;
	struct private_fd *private_dir; /* NULL unless the fabric is shared: see description.h */
	struct list links;
	struct list unnamed_peers; /* that have connected, and have yet to say who they are */
	struct link *link_to[MAX_NODES + 1];
	struct rx *
		local_rx[ENDPOINTS]; /* those of the link to ourselves, which every poll looks at */

	uint32_t refused_offers; /* in a row, by the kernel */

	/* Read without a lock. */
	uint32_t retry_ms; /* until then, the kernel will take no more descriptors */
	uint32_t receivers; /* a bit for each of our endpoints that has a ring */
	int queued_packets;
	int has_dead_links;
	int is_awake; /* the waiting thread will look at every endpoint */
};

/* Makes fabric_wait() return, unless its thread will look at every endpoint anyway. */
INTERNAL void fabric_wake(struct fabric *fabric);

INTERNAL void link_wake_peer(const struct link *link);

/* From now on the peer is as one that died. A reason, if there is one, is logged. */
INTERNAL void link_fail(struct link *link, const char *why);

/* With the host's lock. Each returns NULL for lack of memory. */
INTERNAL struct link *link_new(struct fabric *fabric, uint32_t peer);
INTERNAL struct tx *link_add_tx(struct link *link, uint8_t endpoint);

/* Without the host's lock. */
INTERNAL void link_free(struct link *link);

/* With the host's lock. fd is the ring's memory, or -1 on the link to ourselves. Returns an errno. */
INTERNAL int link_add_rx(struct link *link, uint8_t endpoint, int fd);

static inline bool link_is_dead(const struct link *link)
{
	return LOAD(link->is_dead, RELAXED);
}

static inline bool link_is_local(const struct link *link)
{
	return link->peer == link->fabric->claims.node;
}

/* CM messages are short, so their ring lacks the wide lane. */
static inline size_t ring_size_for(uint8_t endpoint)
{
	return endpoint == CM_ENDPOINT ? offsetof(struct ring, wide) : sizeof(struct ring);
}

#endif

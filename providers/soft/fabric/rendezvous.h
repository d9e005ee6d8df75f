/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* How processes find each other in the fabric's directory, and come to share rings. */
#ifndef SOFT_FABRIC_RENDEZVOUS_H
#define SOFT_FABRIC_RENDEZVOUS_H

#include "fabric/addresses.h"

enum { RETRY_MS = 10, MAX_WOKEN_LINKS = 32 };

/* Returns an errno. */
INTERNAL int fabric_join(struct fabric *fabric, struct host *host, const char *path);
INTERNAL void fabric_leave(struct fabric *fabric);

static inline struct private_fd *fabric_private_dir(const struct fabric *fabric)
{
	return fabric->private_dir ? fabric->private_dir : fabric->dir;
}

/* In a child that was forked while a link was being made: closes the sockets that no table has yet. */
INTERNAL void fabric_disown_sockets(const struct fabric *fabric);

/*
 * Returns the link to a node, which is made if need be. NULL sets errno, to ENOENT if no process has
 * that number. The second function spends a system call, so that its link is never to an earlier process.
 */
INTERNAL struct link *fabric_link(struct fabric *fabric, uint32_t peer);
INTERNAL struct link *fabric_live_link(struct fabric *fabric, uint32_t peer);

/* Returns the link if its node is on the machine of that address, which may be NO_ADDRESS; or else NULL, with ENOENT. */
static inline struct link *link_if_at(struct link *link, uint16_t address)
{
	if (!link || (link->machine == address_machine(address) && address != NO_ADDRESS))
		return link;
	errno = ENOENT;
	return NULL;
}

/* With the ring's lock: makes the ring, and sends it to the peer. EAGAIN: try again in RETRY_MS. */
INTERNAL int tx_open(struct tx *tx);

/* Takes in what a peer has sent on the socket. Returns whether more may be there. */
INTERNAL bool link_read_socket(struct link *link);

/*
 * Sleeps until a peer connects, wakes us or dies, or for that long unless ms is -1. Lists the links whose
 * rings need a look. Returns how many, or -1 if the program has closed the device's descriptors.
 */
INTERNAL int fabric_wait(struct fabric *fabric, int ms, struct link *woken[MAX_WOKEN_LINKS]);

#endif

/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/*
 * What a process has in the fabric. Each claim is a lock on the fabric's file, or is valid only while
 * such a lock is, so none outlives its process.
 */
#ifndef SOFT_FABRIC_CLAIMS_H
#define SOFT_FABRIC_CLAIMS_H

#include "base/fd.h"
#include "fabric/description.h"

struct claims {
	struct private_fd *file;
	uint32_t node; /* from 1 */
	uint32_t incarnation; /* tells this holder of the node's number from earlier ones */
	uint8_t machine;
};

enum { BINDS_IPV4 = 1, BINDS_IPV6 = 2 };

/* The addresses of a machine at which a port is held: one, or all those of some families. */
struct binding {
	struct gid ip; /* zeros for a wildcard */
	uint8_t families; /* 0 if no port is held */
	uint8_t is_wildcard;
};

/* Takes a number that no other process has. Returns an errno, which is EUSERS if none is free. */
INTERNAL int claim_node(struct claims *claims);

/* For a process that need have no number. locks is a descriptor of the fabric's file. */
INTERNAL bool claim_is_held(int locks, uint32_t node, uint32_t incarnation);

/* Returns the node's machine, or MAX_MACHINES if no process has that number. */
INTERNAL uint8_t machine_of_node(const struct claims *claims, uint32_t node);

/* Gives up every claim, though a child that is being forked may have a copy of the file. */
INTERNAL void release_all(const struct claims *claims);

/* The right to connect to that node, which the node then lacks towards this one. Does not wait. */
INTERNAL bool claim_pair(const struct claims *claims, uint32_t peer);
INTERNAL void release_pair(const struct claims *claims, uint32_t peer);

/*
 * A port is any number below 2^18, and each machine has its own. Only another node's claim clashes. Returns an errno. If any
 * port will do, one that another process is just claiming counts as in use. As in Linux, a clash is
 * EADDRNOTAVAIL where either side has the wildcard address, and otherwise EADDRINUSE.
 */
INTERNAL int claim_port(const struct claims *claims, uint32_t port, const struct binding *binding,
			bool any_will_do);
INTERNAL void release_port(const struct claims *claims, uint32_t port,
			   const struct binding *binding);

/* Returns the node that has the port at that address of that machine, or 0. */
INTERNAL uint32_t port_holder(const struct claims *claims, uint32_t port, uint8_t machine,
			      const struct gid *ip);

/* Says whether one of this node's endpoints wants the groups of that hash. */
INTERNAL void claim_multicast(const struct claims *claims, uint8_t hash, uint32_t endpoint,
			      bool is_wanted);

/* Returns the first endpoint after that one which wants them, as node * ENDPOINTS + index; or 0. */
INTERNAL uint32_t next_multicast_member(const struct claims *claims, uint8_t hash, uint32_t after);

static inline struct binding binding_of(const struct gid *ip)
{
	return (struct binding){ *ip, gid_is_ipv4(ip) ? BINDS_IPV4 : BINDS_IPV6, false };
}

static inline bool bindings_overlap(const struct binding *one, const struct binding *other)
{
	return one->families & other->families &&
	       (one->is_wildcard || other->is_wildcard || gid_equals(&one->ip, &other->ip));
}

#endif

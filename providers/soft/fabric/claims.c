// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/*
 * Each port has a list of claims, which ends at one that was never written. The Nth claims of all ports lie together, so the
 * file stays short. Ports are not locks, as the kernel walks all of a file's locks at each call.
 *
 * A node's lock starts at its machine's byte of the node's row, and is as long as its incarnation. So a test of
 * the lock tells both.
 */
#include "fabric/claims.h"

#include <endian.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/shm.h"
#include "fabric/locks.h"

enum { FABRIC_PORTS = 1 << 18, MAX_PORT_CLAIMS = 4096 };

/* Every node's lock covers this byte of its row. */
enum { NODE_BYTE = MAX_MACHINES, FIRST_INCARNATION = NODE_BYTE + 1 };
enum { INCARNATIONS = ROW_MASK - 2 * FIRST_INCARNATION };

#define ALL_ENDPOINTS ((MAX_NODES + 1U) * ENDPOINTS)

struct port_claim {
	uint32_t holder; /* little-endian: its node above its incarnation; 0 once released */
	struct binding binding;
	uint8_t machine, unused;
};

_Static_assert(sizeof(struct port_claim) == 24, "a claim is the same on every CPU");

static int lock_call(const struct claims *claims, int command, struct flock *range)
{
	return fd_return(claims->file, fcntl(fd_borrow(claims->file), command, range)) ? errno : 0;
}

static int lock_byte(const struct claims *claims, int command, enum lock_row row, uint32_t byte,
		     short type)
{
	struct flock range = lock_range(row, byte, 1, type);

	return lock_call(claims, command, &range);
}

static bool find_lock(const struct claims *claims, struct flock *range)
{
	return !lock_call(claims, F_GETLK, range) && range->l_type != F_UNLCK;
}

/* The search starts anywhere, so a number that was just given up is seldom the next to be taken. */
int claim_node(struct claims *claims)
{
	uint32_t start = (uint32_t)(clock_now() >> 6) + (uint32_t)getpid() * 7919;

	claims->incarnation = start % INCARNATIONS + FIRST_INCARNATION;
	for (uint32_t tries = 0; tries < MAX_NODES; tries++) {
		uint32_t node = (start + tries) % MAX_NODES + 1;
		struct flock range = lock_range(FIRST_NODE_ROW + node, claims->machine,
						claims->incarnation, F_WRLCK);
		int error = lock_call(claims, TRY_LOCK, &range);

		if (!error)
			claims->node = node;
		if (error != EAGAIN && error != EACCES)
			return error;
	}
	return EUSERS;
}

bool claim_is_held(int locks, uint32_t node, uint32_t incarnation)
{
	struct flock range = lock_range(FIRST_NODE_ROW + node, NODE_BYTE, 1, F_WRLCK);

	return !fcntl(locks, F_GETLK, &range) && range.l_type != F_UNLCK &&
	       range.l_len == incarnation;
}

static bool find_node(const struct claims *claims, uint32_t node, struct flock *range)
{
	*range = lock_range(FIRST_NODE_ROW + node, NODE_BYTE, 1, F_WRLCK);
	return node && node <= MAX_NODES && find_lock(claims, range);
}

uint8_t machine_of_node(const struct claims *claims, uint32_t node)
{
	struct flock range;

	return find_node(claims, node, &range) ? (uint8_t)range.l_start : MAX_MACHINES;
}

void release_all(const struct claims *claims)
{
	lock_call(claims, TRY_LOCK, &(struct flock){ .l_type = F_UNLCK, .l_whence = SEEK_SET });
}

static uint32_t pair_byte(const struct claims *claims, uint32_t peer)
{
	return min(claims->node, peer) * (MAX_NODES + 1) + max(claims->node, peer);
}

bool claim_pair(const struct claims *claims, uint32_t peer)
{
	return !lock_byte(claims, TRY_LOCK, PAIRS_ROW, pair_byte(claims, peer), F_WRLCK);
}

void release_pair(const struct claims *claims, uint32_t peer)
{
	lock_byte(claims, TRY_LOCK, PAIRS_ROW, pair_byte(claims, peer), F_UNLCK);
}

static off_t claim_offset(uint32_t port, uint32_t nth)
{
	return PORTS_OFFSET + ((off_t)nth * FABRIC_PORTS + port) * (off_t)sizeof(struct port_claim);
}

/* Returns false at the end of the port's list. */
static bool read_claim(const struct claims *claims, uint32_t port, uint32_t nth,
		       struct port_claim *claim)
{
	return nth < MAX_PORT_CLAIMS &&
	       fd_return(claims->file, pread(fd_borrow(claims->file), claim, sizeof(*claim),
					     claim_offset(port, nth))) == sizeof(*claim) &&
	       claim->binding.families;
}

static int write_claim(const struct claims *claims, uint32_t port, uint32_t nth,
		       const struct port_claim *claim)
{
	if (nth >= MAX_PORT_CLAIMS || !file_size_is_allowed((uint64_t)claim_offset(port + 1, nth)))
		return ENOMEM;
	return fd_return(claims->file, pwrite(fd_borrow(claims->file), claim, sizeof(*claim),
					      claim_offset(port, nth))) < 0 ?
		       errno :
		       0;
}

static struct port_claim own_claim(const struct claims *claims, const struct binding *binding)
{
	return (struct port_claim){ htole32(claims->node << ROW_BITS | claims->incarnation),
				    *binding, claims->machine, 0 };
}

/* Returns the claim's node, or 0 unless that is alive. */
static uint32_t claim_holder(const struct claims *claims, const struct port_claim *claim)
{
	uint32_t word = le32toh(claim->holder), node = word >> ROW_BITS;
	struct flock range;

	return find_node(claims, node, &range) && range.l_len == (word & ROW_MASK) ? node : 0;
}

uint32_t port_holder(const struct claims *claims, uint32_t port, uint8_t machine,
		     const struct gid *ip)
{
	struct binding wanted = binding_of(ip);
	struct port_claim claim;
	uint32_t node = 0;

	for (uint32_t nth = 0; !node && read_claim(claims, port, nth, &claim); nth++)
		if (claim.machine == machine && bindings_overlap(&claim.binding, &wanted))
			node = claim_holder(claims, &claim);
	return node;
}

static int add_claim(const struct claims *claims, uint32_t port, const struct binding *binding)
{
	uint32_t nth = 0, vacant = UINT32_MAX;
	struct port_claim claim;

	for (; read_claim(claims, port, nth, &claim); nth++) {
		uint32_t node = claim_holder(claims, &claim);

		if (!node)
			vacant = min(vacant, nth);
		else if (node != claims->node && claim.machine == claims->machine &&
			 bindings_overlap(&claim.binding, binding))
			return binding->is_wildcard || claim.binding.is_wildcard ? EADDRNOTAVAIL :
										   EADDRINUSE;
	}
	claim = own_claim(claims, binding);
	return write_claim(claims, port, min(vacant, nth), &claim);
}

int claim_port(const struct claims *claims, uint32_t port, const struct binding *binding,
	       bool any_will_do)
{
	int error =
		lock_byte(claims, any_will_do ? TRY_LOCK : WAIT_FOR_LOCK, PORTS_ROW, port, F_WRLCK);

	if (error)
		return error == EAGAIN || error == EACCES ? EADDRINUSE : error;
	error = add_claim(claims, port, binding);
	lock_byte(claims, TRY_LOCK, PORTS_ROW, port, F_UNLCK);
	return error;
}

/* Only the holder is written, as the claim may be taken again from that moment. */
void release_port(const struct claims *claims, uint32_t port, const struct binding *binding)
{
	struct port_claim own = own_claim(claims, binding), claim;
	uint32_t nobody = 0;

	for (uint32_t nth = 0; read_claim(claims, port, nth, &claim); nth++) {
		if (memcmp(&claim, &own, sizeof(own)) != 0)
			continue;
		if (file_size_is_allowed((uint64_t)claim_offset(port + 1, nth)))
			fd_return(claims->file, pwrite(fd_borrow(claims->file), &nobody,
						       sizeof(nobody), claim_offset(port, nth)));
		return;
	}
}

void claim_multicast(const struct claims *claims, uint8_t hash, uint32_t endpoint, bool is_wanted)
{
	lock_byte(claims, TRY_LOCK, MULTICAST_ROW,
		  hash * ALL_ENDPOINTS + claims->node * ENDPOINTS + endpoint,
		  is_wanted ? F_WRLCK : F_UNLCK);
}

/* The kernel names any lock in a range, so the range is narrowed until it has none. */
uint32_t next_multicast_member(const struct claims *claims, uint8_t hash, uint32_t after)
{
	uint32_t base = hash * ALL_ENDPOINTS, first = 0;

	for (uint32_t end = ALL_ENDPOINTS; after + 1 < end; end = first) {
		struct flock range =
			lock_range(MULTICAST_ROW, base + after + 1, end - after - 1, F_WRLCK);

		if (!find_lock(claims, &range))
			break;
		first = max((uint32_t)(range.l_start & ROW_MASK), base + after + 1) - base;
	}
	return first;
}

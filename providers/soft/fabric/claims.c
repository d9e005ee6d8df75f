// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/*
 * The file's contents are the table of ports: for each, a word for each address, with the holder's node
 * and incarnation. Ports are not locks, as the kernel walks all of a file's locks at each call.
 *
 * The locks are in rows beyond the contents. They belong to the open file, so they survive a move to
 * another descriptor, and F_GETLK, which asks for the process, sees this node's own too.
 */
#include "fabric/claims.h"

#include <endian.h>
#include <fcntl.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/shm.h"

/* F_OFD_SETLK and F_OFD_SETLKW, which not every libc names. */
enum { TRY_LOCK = 37, WAIT_FOR_LOCK = 38 };
enum { INCARNATION_BITS = 22, INCARNATIONS = (1 << INCARNATION_BITS) - 1 };

/* In a port's word, above its node. */
#define WILDCARD_CLAIM 0x80000000U
_Static_assert(MAX_NODES < WILDCARD_CLAIM >> INCARNATION_BITS,
	       "a port's word has room for the flag");

#define ALL_ENDPOINTS ((MAX_NODES + 1U) * ENDPOINTS)

/* A node locks as many bytes of its own row as its incarnation, so a test of the lock tells which. */
enum lock_row { PORTS_ROW, PAIRS_ROW, MULTICAST_ROW, FIRST_NODE_ROW };

static struct flock lock_range(uint32_t row, uint32_t start, uint32_t length, short type)
{
	return (struct flock){ .l_type = type,
			       .l_whence = SEEK_SET,
			       .l_start = (off_t)row << INCARNATION_BITS | start,
			       .l_len = length };
}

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

	claims->incarnation = start % (INCARNATIONS - 1) + 1;
	for (uint32_t tries = 0; tries < MAX_NODES; tries++) {
		uint32_t node = (start + tries) % MAX_NODES + 1;
		struct flock range =
			lock_range(FIRST_NODE_ROW + node, 0, claims->incarnation, F_WRLCK);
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
	struct flock range = lock_range(FIRST_NODE_ROW + node, 0, 1, F_WRLCK);

	return !fcntl(locks, F_GETLK, &range) && range.l_type != F_UNLCK &&
	       range.l_len == incarnation;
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

static off_t port_offset(const struct claims *claims, uint32_t port, uint8_t address)
{
	return ((off_t)port * claims->address_count + address) * (off_t)sizeof(uint32_t);
}

/* Returns the port's word, or 0 unless its holder is alive. */
static uint32_t read_port(const struct claims *claims, uint32_t port, uint8_t address)
{
	uint32_t word = 0, node;
	struct flock range;

	fd_return(claims->file, pread(fd_borrow(claims->file), &word, sizeof(word),
				      port_offset(claims, port, address)));
	word = le32toh(word);
	node = (word & ~WILDCARD_CLAIM) >> INCARNATION_BITS;
	range = lock_range(FIRST_NODE_ROW + node, 0, 1, F_WRLCK);
	return node && node <= MAX_NODES && find_lock(claims, &range) &&
			       range.l_len == (word & INCARNATIONS) ?
		       word :
		       0;
}

uint32_t port_holder(const struct claims *claims, uint32_t port, uint8_t address)
{
	return (read_port(claims, port, address) & ~WILDCARD_CLAIM) >> INCARNATION_BITS;
}

static int write_port(const struct claims *claims, uint32_t port, uint64_t addresses, uint32_t word)
{
	word = htole32(word);
	for (uint8_t address = 0; address < claims->address_count; address++)
		if (addresses & ADDRESS_BIT(address) &&
		    fd_return(claims->file, pwrite(fd_borrow(claims->file), &word, sizeof(word),
						   port_offset(claims, port, address))) < 0)
			return errno;
	return 0;
}

int claim_port(const struct claims *claims, uint32_t port, uint64_t addresses, bool is_wildcard,
	       bool any_will_do)
{
	int error;

	if (!file_size_is_allowed((uint64_t)port_offset(claims, port + 1, 0)))
		return ENOMEM;
	error = lock_byte(claims, any_will_do ? TRY_LOCK : WAIT_FOR_LOCK, PORTS_ROW, port, F_WRLCK);
	if (error == EAGAIN || error == EACCES)
		return EADDRINUSE;
	for (uint8_t address = 0; !error && address < claims->address_count; address++) {
		uint32_t held =
			addresses & ADDRESS_BIT(address) ? read_port(claims, port, address) : 0;

		if (held)
			error = is_wildcard || held & WILDCARD_CLAIM ? EADDRNOTAVAIL : EADDRINUSE;
	}
	if (!error)
		error = write_port(claims, port, addresses,
				   (is_wildcard ? WILDCARD_CLAIM : 0) |
					   claims->node << INCARNATION_BITS | claims->incarnation);
	lock_byte(claims, TRY_LOCK, PORTS_ROW, port, F_UNLCK);
	return error;
}

void release_port(const struct claims *claims, uint32_t port, uint64_t addresses)
{
	write_port(claims, port, addresses, 0);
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
		first = max((uint32_t)(range.l_start & INCARNATIONS), base + after + 1) - base;
	}
	return first;
}

/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/*
 * Packets from one process to another, in shared memory. The reader watches the next slot itself, so
 * a short packet costs it one cache line. tests/model/ checks ring.c's orderings on a weak memory.
 */
#ifndef SOFT_FABRIC_RING_H
#define SOFT_FABRIC_RING_H

#include <stdbool.h>

#include "fabric/packet.h"

enum { RING_SLOTS = 1024, SLOT_PAYLOAD = 12 };

/*
 * Payloads that are too long for a slot. Whole segments of long messages have a lane that is larger than a
 * core's own cache, as they come faster from a shared one; and that takes no memory until they come.
 */
enum lane { NARROW, WIDE, LANES };
enum { NARROW_SIZE = 256 * 1024, WIDE_SIZE = 2 * 1024 * 1024 };

struct slot {
	struct packet packet;
	uint8_t payload[SLOT_PAYLOAD]; /* a longer one is in a lane */
	uint32_t stamp; /* how many packets there have been, with this one */
};

_Static_assert(sizeof(struct slot) == CACHE_LINE, "a slot is one line, and the same on every CPU");

/* Only loads and stores are used on these, as some CPUs' other atomics don't span processes. */
struct ring {
	_Alignas(CACHE_PAIR) uint32_t slots_taken;
	uint32_t bytes_taken[LANES];
	_Alignas(CACHE_PAIR) uint32_t reader_sleeps;
	uint32_t writer_waits;
	_Alignas(CACHE_PAIR) struct slot parked;
	_Alignas(CACHE_PAIR) struct slot slots[RING_SLOTS];

	/* A payload that starts near the end runs on past it. */
	uint8_t narrow[NARROW_SIZE + MAX_PAYLOAD];
	uint8_t wide[WIDE_SIZE];
};

/* Each end's own counts, which the peer can't alter. */
struct ring_writer {
	struct ring *ring;
	uint32_t slots, bytes[LANES];
	uint32_t slots_taken, bytes_taken[LANES]; /* when it last looked */
	bool has_parked;
	uint8_t payload[SLOT_PAYLOAD];
	struct packet parked;
};

struct ring_reader {
	struct ring *ring;
	uint32_t slots, bytes[LANES];
	bool has_seen_parked;
	uint32_t parked_psn; /* when it did */
};

/*
 * Returns where a payload of that size goes, and ring_commit() or ring_park() follows. NULL means that
 * there is no room; if the writer may sleep, the reader has then been asked to wake it.
 */
INTERNAL uint8_t *ring_reserve(struct ring_writer *writer, uint32_t size, bool may_sleep);
INTERNAL void ring_commit(struct ring_writer *writer, const struct packet *packet);

/*
 * Leaves a packet with no payload where the reader does not keep looking, and so at no cost in cache
 * misses. While it is there its PSN may be amended. It goes to its slot with the next packet, or at
 * ring_unpark(). A reader that tires of waiting, or outlives us, finds it where it is, and so may see it twice.
 */
INTERNAL void ring_park(struct ring_writer *writer, const struct packet *packet);
INTERNAL void ring_amend(struct ring_writer *writer, uint32_t psn);
INTERNAL void ring_unpark(struct ring_writer *writer);

/* How many packets the reader says that it has taken. */
INTERNAL uint32_t ring_taken(const struct ring_writer *writer);

/* Copies the next slot, if it is there. The caller checks its size before it does either of the others. */
INTERNAL bool ring_peek(const struct ring_reader *reader, struct slot *copy);
INTERNAL const uint8_t *ring_payload(const struct ring_reader *reader, const struct slot *copy);
INTERNAL void ring_consume(struct ring_reader *reader, uint32_t size);

/* Copies the parked packet, if it comes next and has changed since ring_note_parked() was given it. */
INTERNAL bool ring_peek_parked(const struct ring_reader *reader, struct slot *copy);
INTERNAL void ring_note_parked(struct ring_reader *reader, const struct slot *copy);

/* After asking, peek once more, at what is parked too. */
INTERNAL void ring_ask_to_be_woken(const struct ring_reader *reader, bool sleeps);

/* After writing to rings or taking from them: the first once, and then another for each ring. */
INTERNAL void ring_before_waking(void);
INTERNAL bool ring_must_wake_reader(struct ring *ring);
INTERNAL bool ring_must_wake_writer(struct ring *ring);

#endif

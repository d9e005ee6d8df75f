// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "fabric/ring.h"

#include <string.h>

#define load(shared, order) le32toh(__atomic_load_n(shared, __ATOMIC_##order))
#define store(shared, value, order) __atomic_store_n(shared, htole32(value), __ATOMIC_##order)
#define fence(order) __atomic_thread_fence(__ATOMIC_##order)

static uint32_t bytes_for(uint32_t size)
{
	return size > SLOT_PAYLOAD ? (size + CACHE_LINE - 1) / CACHE_LINE * CACHE_LINE : 0;
}

static enum lane lane_for(uint32_t size)
{
	return size == MAX_PAYLOAD ? WIDE : NARROW;
}

static uint8_t *place_in(struct ring *ring, const uint32_t *bytes, enum lane lane)
{
	return lane == WIDE ? ring->wide + bytes[WIDE] % WIDE_SIZE :
			      ring->narrow + bytes[NARROW] % NARROW_SIZE;
}

static bool has_room(const struct ring_writer *writer, uint32_t size)
{
	enum lane lane = lane_for(size);

	return writer->slots - writer->slots_taken < RING_SLOTS &&
	       writer->bytes[lane] - writer->bytes_taken[lane] <=
		       (lane == WIDE ? WIDE_SIZE : NARROW_SIZE) - bytes_for(size);
}

static bool finds_room(struct ring_writer *writer, uint32_t size)
{
	enum lane lane = lane_for(size);

	writer->slots_taken = load(&writer->ring->slots_taken, ACQUIRE);
	writer->bytes_taken[lane] = load(&writer->ring->bytes_taken[lane], ACQUIRE);
	return has_room(writer, size);
}

/* The reader either sees that we wait, or has made its room before we look the second time. */
static bool waits_for_room(struct ring_writer *writer, uint32_t size)
{
	store(&writer->ring->writer_waits, 1, RELAXED);
	fence(SEQ_CST);
	return !finds_room(writer, size);
}

static struct slot *slot_for(struct ring *ring, uint32_t count)
{
	return &ring->slots[count % RING_SLOTS];
}

uint8_t *ring_reserve(struct ring_writer *writer, uint32_t size, bool may_sleep)
{
	ring_unpark(writer);
	if (!has_room(writer, size) && !finds_room(writer, size) &&
	    (!may_sleep || waits_for_room(writer, size)))
		return NULL;
	return size > SLOT_PAYLOAD ? place_in(writer->ring, writer->bytes, lane_for(size)) :
				     writer->payload;
}

static void publish(struct slot *slot, const struct packet *packet, uint32_t stamp)
{
	packet_convert(&slot->packet, packet);
	store(&slot->stamp, stamp, RELEASE);
}

/* The slot is written all at once, or the reader would take its line away between the stores. */
void ring_commit(struct ring_writer *writer, const struct packet *packet)
{
	struct slot *slot = slot_for(writer->ring, writer->slots);

	/* Left alone, the parked stamp would pass for a new one when the count wraps. */
	if (writer->slots % RING_SLOTS == 0)
		store(&writer->ring->parked.stamp, writer->slots - RING_SLOTS, RELAXED);

	memcpy(slot->payload, writer->payload, SLOT_PAYLOAD);
	publish(slot, packet, ++writer->slots);

	/* The reader has the lines of the last lap. It would soon take the nearest back, as it reads ahead. */
	prefetch_to_write(slot_for(writer->ring, writer->slots + 2));
	writer->bytes[lane_for(packet->size)] += bytes_for(packet->size);
}

/* A reader may be copying the last one. It sees the stamp change, and goes to that one's slot. */
void ring_park(struct ring_writer *writer, const struct packet *packet)
{
	store(&writer->ring->parked.stamp, writer->slots - RING_SLOTS, RELAXED);
	fence(RELEASE);
	publish(&writer->ring->parked, packet, ++writer->slots);
	writer->parked = *packet;
	writer->has_parked = true;
}

/* One word changes, so the packet is whole at every moment, whenever its writer ends. */
void ring_amend(struct ring_writer *writer, uint32_t psn)
{
	writer->parked.psn = psn;
	store(&writer->ring->parked.packet.psn, psn, RELEASE);
}

void ring_unpark(struct ring_writer *writer)
{
	if (!writer->has_parked)
		return;
	publish(slot_for(writer->ring, writer->slots - 1), &writer->parked, writer->slots);
	writer->has_parked = false;
}

uint32_t ring_taken(const struct ring_writer *writer)
{
	return load(&writer->ring->slots_taken, RELAXED);
}

static bool copy_if_stamped(const struct slot *slot, uint32_t stamp, struct slot *copy)
{
	if (load(&slot->stamp, ACQUIRE) != stamp)
		return false;

	/* The fence keeps the compiler to our copy, which is what gets checked. */
	packet_convert(&copy->packet, &slot->packet);
	memcpy(copy->payload, slot->payload, SLOT_PAYLOAD);
	__atomic_signal_fence(__ATOMIC_SEQ_CST);
	return true;
}

static bool copy_parked(const struct slot *parked, uint32_t stamp, struct slot *copy)
{
	if (!copy_if_stamped(parked, stamp, copy))
		return false;
	fence(ACQUIRE);
	return load(&parked->stamp, RELAXED) == stamp;
}

bool ring_peek(const struct ring_reader *reader, struct slot *copy)
{
	/* What was parked comes together with the packet after it. */
	__builtin_prefetch(slot_for(reader->ring, reader->slots + 1));
	return copy_if_stamped(slot_for(reader->ring, reader->slots), reader->slots + 1, copy);
}

bool ring_peek_parked(const struct ring_reader *reader, struct slot *copy)
{
	return copy_parked(&reader->ring->parked, reader->slots + 1, copy) &&
	       !(reader->has_seen_parked && reader->parked_psn == copy->packet.psn);
}

void ring_note_parked(struct ring_reader *reader, const struct slot *copy)
{
	reader->has_seen_parked = true;
	reader->parked_psn = copy->packet.psn;
}

const uint8_t *ring_payload(const struct ring_reader *reader, const struct slot *copy)
{
	uint32_t size = copy->packet.size;

	return size > SLOT_PAYLOAD ? place_in(reader->ring, reader->bytes, lane_for(size)) :
				     copy->payload;
}

void ring_consume(struct ring_reader *reader, uint32_t size)
{
	enum lane lane = lane_for(size);

	reader->has_seen_parked = false;
	reader->bytes[lane] += bytes_for(size);
	store(&reader->ring->bytes_taken[lane], reader->bytes[lane], RELEASE);
	store(&reader->ring->slots_taken, ++reader->slots, RELEASE);
}

void ring_ask_to_be_woken(const struct ring_reader *reader, bool sleeps)
{
	if (load(&reader->ring->reader_sleeps, RELAXED) == sleeps)
		return;
	store(&reader->ring->reader_sleeps, sleeps, RELAXED);
	fence(SEQ_CST);
}

/* The peer either sees what we stored, or has asked to be woken before we look. */
void ring_before_waking(void)
{
	fence(SEQ_CST);
}

bool ring_must_wake_reader(struct ring *ring)
{
	if (!load(&ring->reader_sleeps, RELAXED))
		return false;
	store(&ring->reader_sleeps, 0, RELAXED);
	return true;
}

bool ring_must_wake_writer(struct ring *ring)
{
	if (!load(&ring->writer_waits, RELAXED))
		return false;
	store(&ring->writer_waits, 0, RELAXED);
	return true;
}

/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/*
 * providers/soft/fabric/ring.c, function by function, for a ring of SLOTS slots and LANES lanes that
 * hold one payload each. With no lanes, packets have no contents. An order is named for its function,
 * its position there, its operation and its field, and is defined from the source.
 *
 * Two have no part here, as nothing rests on them between CPUs: ring_taken_1_load_slots_taken is a
 * hint, and copy_if_stamped_2_signal_fence binds only the compiler.
 */
#define THREADS 2
#define WRITER 0
#define READER 1

#define SLOTS_TAKEN 0
#define PARKED_STAMP 1
#define STAMP(count) (2 + (count) % SLOTS)
#if LANES
#define PARKED(word) (2 + SLOTS + (word))
#define PACKET(count) (PARKED(2) + (count) % SLOTS)
#define BYTES_TAKEN(lane) (PARKED(2) + SLOTS + (lane))
#define PAYLOAD(lane) (BYTES_TAKEN(LANES) + (lane))
#define EXECUTED PAYLOAD(LANES) /* what an amended ACK vouches for */
#define LOCATIONS (EXECUTED + 1)
#else
#define WRITER_WAITS (2 + SLOTS)
#define READER_SLEEPS (3 + SLOTS)
#define LOCATIONS (4 + SLOTS)
#endif
#include "memory.pml"

/* A packet is its number and where its payload is. */
#define IN_SLOT LANES
#define PACKET_OF(number, place) (((number) + 1) * 4 + (place))
#define AMENDED 64 /* is added to the word that stands for the PSN */
#define place_of(packet) ((packet) % 4)
#define lane_for(place) ((place) * ((place) != IN_SLOT))
#define bytes_for(place) ((place) != IN_SLOT)

/* As WEAKENED, this leaves out ring_commit()'s store to the parked stamp. */
#define STAMP_GROWS_OLD 255

byte written, bytes_written[LANES + 1], slots_taken, bytes_taken[LANES + 1], parked;
byte consumed, bytes_consumed[LANES + 1];

#define has_room(place) (written - slots_taken < SLOTS && \
	bytes_written[lane_for(place)] - bytes_taken[lane_for(place)] + bytes_for(place) <= 1)

inline finds_room(place)
{
	load(SLOTS_TAKEN, finds_room_1_load_slots_taken, slots_taken);
#if LANES
	load(BYTES_TAKEN(lane_for(place)), finds_room_2_load_bytes_taken, bytes_taken[lane_for(place)])
#endif
}

inline publish(count, packet)
{
#if LANES
	write(PACKET(count), packet);
#endif
	store(STAMP(count), count + 1, publish_1_store_stamp)
}

inline ring_unpark()
{
	if
	:: parked -> publish(written - 1, parked); parked = 0
	:: else
	fi
}

/* Afterwards, has_room() says whether it succeeded. */
inline ring_reserve(place, may_sleep)
{
	ring_unpark();
	if
	:: !has_room(place) -> finds_room(place)
	:: else
	fi;
#if !LANES
	if
	:: !has_room(place) && may_sleep ->
		store(WRITER_WAITS, 1, waits_for_room_1_store_writer_waits);
		fence(waits_for_room_2_fence);
		finds_room(place)
	:: else
	fi
#endif
}

inline ring_commit(place)
{
	if
	:: written % SLOTS == 0 && weakened != STAMP_GROWS_OLD ->
		store(PARKED_STAMP, written - SLOTS, ring_commit_1_store_stamp)
	:: else
	fi;
	publish(written, PACKET_OF(written, place));
	d_step {
		written++;
		bytes_written[lane_for(place)] = bytes_written[lane_for(place)] + bytes_for(place)
	}
}

/* The parked packet is raced for by design, so its two words are relaxed and not plain. */
inline ring_park()
{
	store(PARKED_STAMP, written - SLOTS, ring_park_1_store_stamp);
	fence(ring_park_2_fence);
#if LANES
	store(PARKED(0), PACKET_OF(written, IN_SLOT), RELAXED);
	store(PARKED(1), PACKET_OF(written, IN_SLOT), RELAXED);
#endif
	store(PARKED_STAMP, written + 1, publish_1_store_stamp);
	d_step { parked = PACKET_OF(written, IN_SLOT); written++ }
}

#if LANES
inline ring_amend()
{
	store(PARKED(1), parked + AMENDED, ring_amend_1_store_psn)
}
#endif

/* After each of the next two, this says whether it succeeded. */
#define has_come (stamp == consumed + 1)

inline ring_peek()
{
	load(STAMP(consumed), copy_if_stamped_1_load_stamp, stamp);
#if LANES
	if
	:: has_come -> read(PACKET(consumed), copy[0])
	:: else
	fi
#endif
}

inline copy_parked()
{
	load(PARKED_STAMP, copy_if_stamped_1_load_stamp, stamp);
	if
	:: has_come ->
#if LANES
		load(PARKED(0), RELAXED, copy[0]);
		load(PARKED(1), RELAXED, copy[1]);
#endif
		fence(copy_parked_1_fence);
		load(PARKED_STAMP, copy_parked_2_load_stamp, stamp)
	:: else
	fi
}

inline ring_consume(place)
{
#if LANES
	bytes_consumed[lane_for(place)] = bytes_consumed[lane_for(place)] + bytes_for(place);
	store(BYTES_TAKEN(lane_for(place)), bytes_consumed[lane_for(place)],
	      ring_consume_1_store_bytes_taken);
#endif
	store(SLOTS_TAKEN, consumed + 1, ring_consume_2_store_slots_taken);
	consumed++
}

#if !LANES
inline ring_ask_to_be_woken(sleeps)
{
	load(READER_SLEEPS, ring_ask_to_be_woken_1_load_reader_sleeps, flag);
	if
	:: flag != sleeps ->
		store(READER_SLEEPS, sleeps, ring_ask_to_be_woken_2_store_reader_sleeps);
		fence(ring_ask_to_be_woken_3_fence)
	:: else
	fi;
	flag = 0
}

/* Each leaves its answer in flag. */
inline ring_must_wake_reader()
{
	load(READER_SLEEPS, ring_must_wake_reader_1_load_reader_sleeps, flag);
	if
	:: flag -> store(READER_SLEEPS, 0, ring_must_wake_reader_2_store_reader_sleeps)
	:: else
	fi
}

inline ring_must_wake_writer()
{
	load(WRITER_WAITS, ring_must_wake_writer_1_load_writer_waits, flag);
	if
	:: flag -> store(WRITER_WAITS, 0, ring_must_wake_writer_2_store_writer_waits)
	:: else
	fi
}

#define ring_before_waking() fence(ring_before_waking_1_fence)
#endif

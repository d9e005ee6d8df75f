/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/*
 * PACKETS packets, each parked or with its payload anywhere, arrive once, in order and whole. A parked one is
 * whole too, and its amendment comes after the work that it acknowledges.
 */
#define DEPTH (2 * PACKETS + 1)
#include "ring.pml"

proctype writer()
{
	byte place;
	bool has_amended;

	do
	:: written < PACKETS ->
		select (place : 0 .. IN_SLOT);
		do
		:: ring_reserve(place, false);
			if
			:: has_room(place) -> break
			:: else
			fi
		od;
		if
		:: place == IN_SLOT -> ring_park()
		:: true ->
			if
			:: place != IN_SLOT -> write(PAYLOAD(place), PACKET_OF(written, place))
			:: else
			fi;
			ring_commit(place)
		fi;
		place = 0
	:: parked && !has_amended -> write(EXECUTED, 1); ring_amend(); has_amended = true
	:: written == PACKETS -> break
	od;
	skip;
	ring_unpark()
}

/* It goes on looking after the last, and must find no more. */
proctype reader()
{
	byte stamp, copy[2], executed;

	do
	:: ring_peek();
		if
		:: has_come ->
			assert(consumed < PACKETS && copy[0] == PACKET_OF(consumed, place_of(copy[0])));
			if
			:: place_of(copy[0]) != IN_SLOT ->
				read(PAYLOAD(place_of(copy[0])), copy[1]);
				assert(copy[1] == copy[0])
			:: else
			fi;
			ring_consume(place_of(copy[0]))
		:: else ->
			copy_parked();
			assert(!has_come || copy[0] == PACKET_OF(consumed, IN_SLOT) &&
			       copy[1] % AMENDED == copy[0]);
			if
			:: has_come && copy[1] >= AMENDED && !executed ->
				read(EXECUTED, executed);
				assert(executed)
			:: else
			fi
		fi;
		d_step { stamp = 0; copy[0] = 0; copy[1] = 0 }
	od
}

init {
	choose_barrier();

	/* A stamp from so long ago that the counts are about to come round to it. */
	values[STORE(PARKED_STAMP, 0)] = 2;
	atomic { run writer(); run reader() }
}

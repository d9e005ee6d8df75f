/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/*
 * Both ends work as background.c's look_at_engine() does, with no tick and no nudge to save them. When both
 * sleep, all PACKETS packets have been taken. Each may poll instead of sleeping, as many times as
 * WRITER_POLLS or READER_POLLS says, and the writer may park if PARKS is 1, which needs a second slot.
 */
#define LANES 0
#define DEPTH (3 * PACKETS + 2)
#include "ring.pml"

byte posted;
bool has_seen_parked;

inline endpoint_announce()
{
	if
	:: is_busy ->
		ring_before_waking();
		if
		:: me == WRITER -> ring_must_wake_reader()
		:: else -> ring_must_wake_writer()
		fi;
		if
		:: flag -> wake(1 - me); flag = 0
		:: else
		fi
	:: else
	fi
}

inline flow_send_backlog()
{
	do
	:: written < posted ->
		ring_reserve(IN_SLOT, !polls);
		if
		:: has_room(IN_SLOT) -> ring_commit(IN_SLOT)
#if PARKS
		:: has_room(IN_SLOT) -> ring_park()
#endif
		:: else -> break
		fi;
		is_busy = true
	:: else -> break
	od
}

inline endpoint_receive()
{
	do
	:: ring_peek();
		if
		:: has_come -> stamp = 0; has_seen_parked = false; ring_consume(IN_SLOT); is_busy = true
		:: else -> stamp = 0; break
		fi
	od;
#if PARKS
	if
	:: !polls && !has_seen_parked ->
		copy_parked();
		d_step { has_seen_parked = has_come; is_busy = is_busy || has_come; stamp = 0 }
	:: else
	fi
#endif
}

proctype node(byte polls_left)
{
	byte stamp, flag;
	bool is_busy, polls;

look:
	if
	:: polls_left -> polls_left--; polls = true
	:: polls = false
	fi;
	if
	:: me == READER -> ring_ask_to_be_woken(!polls)
	:: else
	fi;
round:
	is_busy = false;
	if
	:: me == WRITER -> flow_send_backlog()
	:: else -> endpoint_receive()
	fi;
	endpoint_announce();
	if
	:: polls -> goto look
	:: !polls && is_busy -> goto round
	:: else
	fi;

	/* The program posts from its own thread, and leaves the other asleep. */
	if
	:: sleep(); goto look
	:: me == WRITER && posted < PACKETS -> select (posted : posted + 1 .. PACKETS); goto round
	:: timeout -> assert(consumed + has_seen_parked == PACKETS)
	fi
}

init {
	choose_barrier();
	select (posted : 1 .. PACKETS);
	atomic { run node(WRITER_POLLS); run node(READER_POLLS) }
}

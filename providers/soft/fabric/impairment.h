/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/*
 * The bad network that a run has asked for. A packet's fate follows from the seed and from which packet it
 * is, and never from when it goes, so a seed strikes the same packets however processes are scheduled.
 */
#ifndef SOFT_FABRIC_IMPAIRMENT_H
#define SOFT_FABRIC_IMPAIRMENT_H

#include "fabric/endpoint.h"

enum mishap { REQUEST_IS_LOST, RESPONSE_IS_LOST, CM_MESSAGE_IS_LOST, REQUEST_IS_LATE, MISHAPS };

struct impairment {
	bool is_on;
	int is_partitioned; /* read without a lock */
	uint32_t seed;
	uint32_t ppm[MISHAPS];
	uint32_t late_ms;
	uint32_t qps, cm_ids; /* that have been numbered, in the order of the program's calls */
};

/* One transmission of one packet. */
struct passage {
	uint32_t sender, era; /* the number of a QP or cm_id, and how often that has started anew */
	uint32_t message; /* whatever tells one kind of message from another */
	uint32_t packet; /* counted from the era's first */
	uint32_t transmission;
};

/* Adds a cause of that mishap, which is independent of earlier ones. */
INTERNAL void impairment_add(struct impairment *impairment, enum mishap mishap, uint32_t ppm);

INTERNAL bool impairment_strikes(const struct impairment *impairment, enum mishap mishap,
				 struct passage passage);

/* Packets that later ones are to overtake. exit() waits for them, as for a backlog. */
struct late_packets {
	struct list list;
	uint32_t count;
};

/* Keeps a copy of a packet for that flow. Returns false if too many are kept, or memory is short. */
INTERNAL bool late_packets_add(struct late_packets *late, const struct flow *flow,
			       const struct packet *packet, const void *payload);

/* Sends them all, the newest first. */
INTERNAL void late_packets_send(struct late_packets *late, struct endpoint *from);

#endif

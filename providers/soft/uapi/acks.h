/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* libibverbs and librdmacm count the events that a program acknowledges, where only interpose/ can see. */
#ifndef SOFT_UAPI_ACKS_H
#define SOFT_UAPI_ACKS_H

#include <stdbool.h>
#include <stdint.h>

enum acked_type { ACKED_CQ, ACKED_QP, ACKED_SRQ, ACKED_CM_ID };

struct acks {
	uint32_t events[2]; /* of a CQ: completion events, and then asynchronous ones */
	bool has_one_to_come; /* which the library itself will acknowledge */
};

/* The most that a counter reads of an object. */
enum { MAX_ACKED_OBJECT = 640 };

/* object is a user handle. Returns false unless the library's structure with that handle is there. */
typedef bool ack_counter(enum acked_type type, void *object, uint32_t handle, struct acks *acks);

#endif

/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* Stands for the provider's spinlock on an SQ: see core/shared_doorbell.h. No function here needs a lock. */
#ifndef SOFT_CORE_SQ_RESERVATION_H
#define SOFT_CORE_SQ_RESERVATION_H

#include "core/node.h"

static inline uint32_t *sq_reservation_word(struct node *node, uint32_t qpn)
{
	uint32_t *word = &node->reserved_sqs[qpn_engine(qpn)][qpn_index(qpn) % QPS_IN_ENGINE / 32];

	allow_races(word, sizeof(*word));
	return word;
}

/* Returns false if the SQ is reserved already. */
static inline bool sq_try_reserve(struct node *node, uint32_t qpn)
{
	uint32_t bit = 1U << qpn_index(qpn) % 32;

	return !(__atomic_fetch_or(sq_reservation_word(node, qpn), bit, __ATOMIC_ACQUIRE) & bit);
}

static inline void sq_unreserve(struct node *node, uint32_t qpn)
{
	__atomic_fetch_and(sq_reservation_word(node, qpn), ~(1U << qpn_index(qpn) % 32),
			   __ATOMIC_RELEASE);
}

#endif

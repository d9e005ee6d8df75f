/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/*
 * What follows when the program has taken CQEs: a send WQE is outstanding until a CQE at or after it has been
 * polled. No function here needs a lock.
 *
 * A CQ lists its send CQEs that succeeded, and the program's polls are only counted. So the list may lose
 * entries whose CQEs are still to be polled, which frees later WQEs early; it must never keep one that has been.
 */
#ifndef SOFT_CORE_POLLS_H
#define SOFT_CORE_POLLS_H

#include "core/node.h"

/*
 * Before a poll returns to the program. sends is how many successful send CQEs it has taken, and UINT32_MAX if
 * their place among those of the CQ is unknown.
 */
INTERNAL void cq_was_polled(struct node *node, uint32_t cq_handle, uint32_t sends,
			    bool has_receives);

/* As the NIC's count_cqes(); UINT32_MAX if it has none. */
INTERNAL uint32_t cq_count_cqes(struct node *node, uint32_t cq_handle);

/* Returns the engines that it has locked, which guard the CQ. */
INTERNAL uint32_t cq_lock_engines(struct node *node, uint32_t cq_handle);
INTERNAL void engines_unlock(struct node *node, uint32_t engines);

#endif

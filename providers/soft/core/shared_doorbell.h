/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/*
 * For a NIC with one doorbell register for all the queues of a context, and no doorbell records. The
 * register is plain memory here, so a second doorbell would overwrite the first. Each call of the
 * provider's that can ring therefore runs under the register's lock, and the model reads the register
 * before that lock is released. The lock comes before every engine's.
 *
 * The holder must never wait for a lock of the provider's whose owner wants the register. Only an SQ's can
 * be such a lock, from ibv_wr_start to ibv_wr_complete, so each SQ is reserved before the register is locked.
 */
#ifndef SOFT_CORE_SHARED_DOORBELL_H
#define SOFT_CORE_SHARED_DOORBELL_H

#include "core/node.h"

/* Contexts may share a lock. key is any number that is always the same for one context. */
static inline struct shared_doorbell *shared_doorbell_of(struct node *node, uint32_t key)
{
	return &node->shared_doorbells[key % ARRAY_SIZE(node->shared_doorbells)];
}

/* Whether this thread holds any register. A signal handler that finds so must wait for nothing. */
INTERNAL bool holds_shared_doorbell(const struct node *node);

/* Returns false in such a handler, unless the lock is free. */
INTERNAL bool shared_doorbell_lock(struct node *node, struct shared_doorbell *doorbell,
				   bool is_poll);

/*
 * Has the model read the register, and unlocks it. handle is that of the queue that the call was for, and
 * posted is as for nic->read_doorbell(). Returns whether the doorbell armed a CQ.
 */
INTERNAL bool shared_doorbell_unlock(struct node *node, struct shared_doorbell *doorbell,
				     enum object_type type, uint32_t handle, uint32_t posted);

#endif

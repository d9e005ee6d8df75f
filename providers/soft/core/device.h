/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* What concerns a whole context, or every device of the node. */
#ifndef SOFT_CORE_DEVICE_H
#define SOFT_CORE_DEVICE_H

#include "core/object.h"

/* With the node locked. *fd is the descriptor from which the provider maps its queues. */
INTERNAL int context_open(struct node *node, uint8_t device, struct context **context, int *fd);

/* With the node locked. Destroys whatever the program has left in the context. */
INTERNAL void context_close(struct context *context);

/* With that engine's lock. A port that is down for 0 ms stays down. */
INTERNAL void devices_lose_port(struct engine *engine, uint32_t ms);

/* Raises the event on each context of those devices. With any engine's lock. */
INTERNAL void devices_announce_gids(const struct node *node, uint32_t devices);

/* With any engine's lock. The background thread then calls the second, with the node locked. */
INTERNAL void devices_remove(struct node *node);
INTERNAL void devices_flush_removed(struct node *node);

#endif

/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/*
 * What counts against RLIMIT_MEMLOCK. Beside an MR's pages, Linux pins the rings and doorbell records that a
 * card reaches in the program's memory. The node is locked.
 */
#ifndef SOFT_CORE_PINNED_H
#define SOFT_CORE_PINNED_H

#include "core/object.h"

/* Returns an errno unless the process may pin that many more pages, once it has given some back. */
INTERNAL int pinned_check(const struct node *node, const char *name, size_t more,
			  size_t given_back);

/* Counts that many pages for the object, beside those of a umem, in place of its earlier count. */
INTERNAL void pinned_set(struct object *object, size_t pages);

/* For the rings of a CQ, QP or SRQ. The pages of a ring that is being resized count until this succeeds. */
INTERNAL int pinned_set_rings(struct object *queue, size_t pages);

/* A page of doorbell records counts once, however many of a context's queues have theirs in it. */
INTERNAL int pinned_add_record(struct object *queue, const void *record);

#endif

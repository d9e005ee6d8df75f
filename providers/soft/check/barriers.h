/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* The worst device that the rules of util/udma_barrier.h allow, for a checking build of a provider. */
#ifndef SOFT_CHECK_BARRIERS_H
#define SOFT_CHECK_BARRIERS_H

#include "check/include/barrier_hooks.h"
#include "core/cq.h"

enum { MAX_LOGGED_BARRIERS = 64 };

/* The node's lock guards all of this but the CQEs. */
struct barriers {
	struct node *node; /* NULL unless barriers are being checked */
	const char *dropped, *log; /* for the test of this check: see base/settings.h */

	/* What the card may read, as it was at the last barrier: each a struct barrier_copy and its bytes. */
	uint8_t *copies;
	size_t size, room;

	struct vshim_site last, last_barrier, unflushed; /* each has no file until there is one */
	pthread_t thread;
	bool has_other_threads;

	vshim_spinlock_t lock;
	struct list withheld_cqes;

	struct vshim_site logged[MAX_LOGGED_BARRIERS];
	size_t logged_count;
};

/* Each that finds a fault reports it, and ends the process with status 1. */

/* With the node locked. */
INTERNAL void barriers_take_hook(struct barriers *barriers, const struct vshim_site *site,
				 const void *address, const void *data, size_t size);

/* With the node locked. A system call is every kind of barrier. */
INTERNAL void barriers_take_command(struct barriers *barriers);

/* With its engine's lock, before the device reads a QP's WQEs. */
INTERNAL void barriers_check_qp(struct barriers *barriers, const struct qp *qp);

/* In place of dma_write_entry(). */
INTERNAL void barriers_withhold_cqe(struct barriers *barriers, uint8_t *slot, const uint8_t *cqe,
				    size_t size, size_t owner);

#endif

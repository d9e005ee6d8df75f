/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* What becomes of registered pages when the program unmaps, moves, frees or protects them. */
#ifndef SOFT_MEMORY_UNMAPPING_H
#define SOFT_MEMORY_UNMAPPING_H

#include "memory/pins.h"

enum shared_pages { SHARED_PAGES_UNMAPPED, SHARED_PAGES_STAY, SHARED_PAGES_REMOVED };

/* A range that a call of the program's may take away, as Linux tells an MMU notifier of one. */
struct invalidation {
	uintptr_t start, end;
	struct unmapping unmapping;
	enum shared_pages shared; /* what the call does to a shared mapping */
};

#define UNSEEN_UNMAPPING "a system call that did not go through libc's functions"

/* Before the call: keeps the range's pages, and has accesses to them wait. Returns whether an MR has any. */
INTERNAL bool pins_invalidate_start(struct pins *pins, const struct invalidation *range);

/* After it: the pages of the first `left` bytes are still the program's, and start at `to`. The rest are lost. */
INTERNAL void pins_invalidate_end(struct pins *pins, const struct invalidation *range, size_t left,
				  uintptr_t to);

/* For pages that went before they could be kept. Zeros stand for them, in the umems up to that serial. */
INTERNAL void pins_lose(struct pins *pins, const struct invalidation *range, uint32_t newest);

/* Calls change(), which is mprotect(), while no access runs, and returns its result. */
typedef int protection_changer(void *start, size_t size, int protection);
INTERNAL int pins_protect(struct pins *pins, void *start, size_t size, int protection,
			  protection_changer *change);

/*
 * With the port's lock, which this may release for a time: waits until it is known where those bytes are. If the
 * call that has them does not return, the access is stale.
 */
INTERNAL void umem_await_pages(struct umem_port *port, struct umem *umem, size_t offset,
			       size_t size);

#endif

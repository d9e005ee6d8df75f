/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* What becomes of registered pages when the program unmaps, moves, frees or protects them. */
#ifndef SOFT_MEMORY_UNMAPPING_H
#define SOFT_MEMORY_UNMAPPING_H

#include "memory/pins.h"

/* A range that a call of the program's may take away. */
struct hold {
	uintptr_t start, end;
	struct unmapping unmapping;
	bool spares_shared,
		drops_shared; /* the call leaves shared pages in place; or takes them from all */
};

/* Before the call: keeps the range's pages, and has accesses to them wait. Returns whether an MR has any. */
INTERNAL bool pins_hold(struct pins *pins, const struct hold *hold);

/* After it: the pages of the first `left` bytes are still the program's, and start at `to`. The rest are lost. */
INTERNAL void pins_settle(struct pins *pins, const struct hold *hold, size_t left, uintptr_t to);

/* For pages that went before they could be kept. Zeros stand for them, in the umems up to that serial. */
INTERNAL void pins_lose(struct pins *pins, const struct hold *hold, uint32_t newest);

/* For a block that is being freed: each access to a umem there will first see that its pages are mapped. */
INTERNAL void pins_suspect(struct pins *pins, const struct hold *block);

/* Calls change(), which is mprotect(), while no access runs, and returns its result. */
typedef int protection_changer(void *start, size_t size, int protection);
INTERNAL int pins_protect(struct pins *pins, void *start, size_t size, int protection,
			  protection_changer *change);

/* With the port's lock, which this may release for a time: waits until it is known where those bytes are. */
INTERNAL void umem_await_pages(struct umem_port *port, struct umem *umem, size_t offset,
			       size_t size);

#endif

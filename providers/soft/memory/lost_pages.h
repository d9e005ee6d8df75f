/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/*
 * Pages that go by a system call which can't be interposed, as when the allocator trims its heap. They are found
 * afterwards, before their addresses can be mapped again, and zeros stand for them.
 */
#ifndef SOFT_MEMORY_LOST_PAGES_H
#define SOFT_MEMORY_LOST_PAGES_H

#include "memory/unmapping.h"

/* For a block that is being freed. A later free() may trim its pages away, though it does not itself. */
INTERNAL void pins_watch_block(struct pins *pins, uintptr_t start, uintptr_t end);

/* After a free(): returns whether it may have taken watched pages, and if so sets their range. Takes no lock. */
INTERNAL bool pins_may_have_lost(const struct pins *pins, uintptr_t block,
				 struct invalidation *range);

enum page_search {
	SEARCH_UNMAPPED, /* in every umem */
	SEARCH_TRIMMED, /* unmapped or discarded, in the umems of watched blocks */
};

INTERNAL void pins_find_lost(struct pins *pins, const struct invalidation *range,
			     enum page_search search);

/*
 * For a handler of SIGSEGV. If a transfer is touching that unmapped address, this maps a scratch page for the
 * transfer to finish on, and returns true.
 */
INTERNAL bool pins_resolve_fault(struct pins *pins, uintptr_t address);

/* After such a transfer, with the port's lock, which this releases for a time. The transfer must then be repeated. */
INTERNAL void umem_recover_from_fault(struct umem_port *port, const struct umem *umem);

#endif

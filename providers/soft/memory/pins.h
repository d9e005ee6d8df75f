/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/*
 * Registered memory behaves as if its pages were pinned. No process can pin pages without a driver, so the
 * device is told before the program gives any up, and keeps a copy for the MRs that cover them.
 *
 * An allocator may call these with its own locks held. So none calls malloc(), or takes an engine's lock.
 */
#ifndef SOFT_MEMORY_PINS_H
#define SOFT_MEMORY_PINS_H

#include <pthread.h>
#include <verbshim/spinlock.h>

#include "base/interval.h"
#include "base/race.h"
#include "memory/copy.h"

/* The program's call that took pages from an MR. */
struct unmapping {
	const char *function; /* NULL if none has */
	const void *caller;
};

/* A part of a umem whose pages have had one fate. */
struct span {
	struct interval at; /* where the program has them; in the tree unless they are lost */
	struct span *next;
	struct umem *umem;
	uint8_t *copy; /* which stands for the pages, if they are lost or held */
	const struct hold *hold;
	struct unmapping unmapping;
	int lacks,
		protection; /* of PROT_READ and PROT_WRITE, since an mprotect(); and what that gave */
	bool is_dirty; /* its copy has been written */
};

struct umem {
	uint8_t *start; /* where it was registered */
	size_t length;
	bool has_changed; /* so each access must go by the spans */
	struct pins *pins; /* NULL unless it is pinned */
	struct span first;
	struct umem *next_listed; /* for pins.c */
	bool is_listed;
};

/* What one engine uses to reach the program's memory. */
struct umem_port {
	_Alignas(CACHE_PAIR) vshim_spinlock_t lock; /* is held during an access */
	struct copy_tuner tuner;
	struct unmapping
		stale; /* is set by an access to pages that the program no longer has there */
};

enum { UMEM_PORTS = 16, PIN_FILTER_SHIFT = 16, PIN_FILTER_SIZE = 1 << 16 };

struct pins {
	struct umem_port ports[UMEM_PORTS];
	pthread_mutex_t lock; /* guards the tree; to change a span needs every port's lock too */
	vshim_spinlock_t protection_lock; /* for an access that lifts the program's protection */
	struct interval_tree tree;
	size_t pages; /* as Linux counts them: a page that two MRs cover counts twice */

	/* How many spans there are, and how many touch the blocks of each hash. Read without a lock. */
	uint32_t count, filter[PIN_FILTER_SIZE];
};

/* A range that a call of the program's may take away. */
struct hold {
	uintptr_t start, end;
	struct unmapping unmapping;
};

INTERNAL void pins_init(struct pins *pins);

/* The umem has its start and length, and is otherwise zeros. No engine may be using it. */
INTERNAL void umem_pin(struct umem *umem, struct pins *pins);
INTERNAL void umem_unpin(struct umem *umem);

/* For pages that count as pinned, though no umem has them. */
INTERNAL void pins_recount(struct pins *pins, size_t more, size_t fewer);

/* False means that no umem has any of the range. Takes no lock. */
INTERNAL bool pins_may_cover(const struct pins *pins, uintptr_t start, uintptr_t end);
INTERNAL bool pins_cover(struct pins *pins, uintptr_t start, uintptr_t end);

/* Before the call: accesses to the range go to a copy. Returns whether there was any to make. */
INTERNAL bool pins_hold(struct pins *pins, const struct hold *hold);

/*
 * After it: the pages of the first `left` bytes are still the program's, and now start at `to`. The rest are
 * lost. With keeps_writes, what peers wrote to the copy meanwhile goes to the pages that are left.
 */
INTERNAL void pins_settle(struct pins *pins, const struct hold *hold, size_t left, uintptr_t to,
			  bool keeps_writes);

/* For pages that went before they could be copied. Zeros stand for them. */
INTERNAL void pins_lose(struct pins *pins, const struct hold *hold);

/* Calls change(), which is mprotect(), while no access runs, and returns its result. */
typedef int protection_changer(void *start, size_t size, int protection);
INTERNAL int pins_protect(struct pins *pins, void *start, size_t size, int protection,
			  protection_changer *change);

/* With a port's lock: gives these pages of the span that access, and then takes it back. */
INTERNAL void span_open(const struct span *span, uintptr_t start, size_t size, int access);
INTERNAL void span_close(const struct span *span, uintptr_t start, size_t size, int access);

#endif

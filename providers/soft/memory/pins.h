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

struct invalidation;

/* The program's call that took pages from an MR. */
struct unmapping {
	const char *function; /* NULL if none has */
	const void *caller;
};

/* What stands for a run of pages that the program gives up. The spans of every umem there share it. */
struct kept_pages {
	uint8_t *start;
	size_t size, spans;
	bool is_alias; /* a second mapping of shared pages, and not a copy */
};

/* A part of a umem whose pages have had one fate. */
struct span {
	struct interval at; /* where the program has them; in the tree unless they are lost */
	struct span *next;
	struct umem *umem;
	struct kept_pages *kept; /* NULL unless they are lost, or a call is pending */
	uint8_t *copy; /* this span's place in those */
	const struct invalidation *pending; /* a call that may be taking them */
	struct unmapping unmapping;
	int lacks,
		protection; /* of PROT_READ and PROT_WRITE, since an mprotect(); and what that gave */
};

/* A heap in which blocks of MRs have been freed. Both fields are read without a lock. */
struct watched_heap {
	uintptr_t top_page; /* the highest page of such a block, or 0 */
	uint32_t umems;
};

struct umem {
	uint8_t *start; /* where it was registered */
	size_t length;
	bool has_changed; /* so each access must go by the spans */
	struct watched_heap *heap; /* set once a block that it covers has been freed */
	struct pins *pins; /* NULL unless it is pinned */
	uint32_t serial;
	struct span first;
	struct umem *next_listed; /* for pins.c */
	bool is_listed;
};

/* What one engine uses to reach the program's memory. */
struct umem_port {
	_Alignas(CACHE_PAIR) vshim_spinlock_t lock; /* is held during an access */
	struct copy_tuner tuner;
	struct unmapping stale; /* is set by an access to pages that the program has lost */

	/* For a handler of SIGSEGV: what is being accessed, and what the handler has mapped there. */
	uintptr_t access_start, access_end, scratch_start, scratch_end;
};

enum { UMEM_PORTS = 16, WATCHED_HEAPS = 4096, PIN_FILTER_SHIFT = 14, PIN_FILTER_SIZE = 1 << 16 };

struct pins {
	struct umem_port ports[UMEM_PORTS];
	pthread_mutex_t lock; /* guards the tree; to change a span needs every port's lock too */
	vshim_spinlock_t protection_lock; /* for an access that lifts the program's protection */
	struct interval_tree tree;
	union pin_record *free_records;
	size_t pages; /* as Linux counts them: a page that two MRs cover counts twice */

	/* How many spans there are, and how many touch the blocks of each hash. Read without a lock. */
	uint32_t count, filter[PIN_FILTER_SIZE];
	uint32_t serial; /* of the newest umem; read without a lock too */
	struct watched_heap heaps[WATCHED_HEAPS]; /* by a hash of the address */
};

INTERNAL void pins_init(struct pins *pins);

/* The umem has its start and length, and is otherwise zeros. No engine may be using it. */
INTERNAL void umem_pin(struct umem *umem, struct pins *pins);
INTERNAL void umem_unpin(struct umem *umem);

/* For pages that count as pinned, though no umem has them. */
INTERNAL void pins_recount(struct pins *pins, size_t more, size_t fewer);

/* False means that no umem has any of the range. Takes no lock. */
INTERNAL bool pins_may_cover(const struct pins *pins, uintptr_t start, uintptr_t end);

/* The rest are for this directory. Whatever changes a span stops every port first. */
INTERNAL void pins_stop(struct pins *pins);
INTERNAL void pins_resume(struct pins *pins);

/* By address. One that is split is followed by its second part. */
#define for_each_span(each, pins, start, end)                                                      \
	for (struct span *each = (struct span *)interval_find_all(&(pins)->tree, start, end);      \
	     each; each = (struct span *)each->at.next_found)

/* Returns the part of the span that is in the range, or NULL. */
INTERNAL struct span *span_within(struct span *span, uintptr_t start, uintptr_t end);
INTERNAL void span_place(struct span *span, uintptr_t start, uintptr_t end);
INTERNAL void span_unlist(struct span *span);
INTERNAL void pins_join_spans(struct pins *pins, uintptr_t start, uintptr_t end);

/* Takes over that mapping, which goes when its last span lets it go. */
INTERNAL struct kept_pages *kept_pages_new(struct pins *pins, void *start, size_t size);
INTERNAL void span_drop_kept(struct span *span);

/* Pages of zeros. Without them the process ends, as a peer could else write to memory that is now another's. */
INTERNAL void *pins_alloc(size_t size);

static inline size_t span_size(const struct span *span)
{
	return span->at.end - span->at.start;
}

/* With its lock, these go round each touch of the program's memory. Afterwards scratch_end tells of a fault. */
static inline void port_begin_access(struct umem_port *port, const uint8_t *at, size_t size)
{
	STORE(port->access_start, (uintptr_t)at, RELAXED);
	STORE(port->access_end, (uintptr_t)at + size, RELAXED);
	__atomic_signal_fence(__ATOMIC_SEQ_CST);
}

static inline void port_end_access(struct umem_port *port)
{
	__atomic_signal_fence(__ATOMIC_SEQ_CST);
	STORE(port->access_end, 0, RELAXED);
}

/* With a port's lock: gives these pages of the span that access, and then takes it back. */
INTERNAL void span_open(const struct span *span, uintptr_t start, size_t size, int access);
INTERNAL void span_close(const struct span *span, uintptr_t start, size_t size, int access);

#endif

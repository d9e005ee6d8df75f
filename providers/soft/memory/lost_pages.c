// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "memory/lost_pages.h"

#include <errno.h>
#include <sys/mman.h>

#include "memory/pages.h"

/* Each heap of a glibc thread's arena is an aligned mapping of this size, and is trimmed from its top. */
enum { HEAP_SIZE = sizeof(long) == 8 || !HAS_GLIBC_MALLOC ? 64 << 20 : 1 << 20 };

static size_t heap_index(uintptr_t address)
{
	return address / HEAP_SIZE % WATCHED_HEAPS;
}

static void heap_watch_span(struct pins *pins, struct span *span, uintptr_t end)
{
	uintptr_t page = page_start(min(span->at.end, end) - 1);
	struct watched_heap *heap = &pins->heaps[heap_index(page)];

	if (!heap->umems || page > heap->top_page)
		STORE(heap->top_page, page, RELAXED);
	if (span->umem->heap)
		return;
	span->umem->heap = heap;
	STORE(heap->umems, heap->umems + 1, RELAXED);
}

void pins_watch_block(struct pins *pins, uintptr_t start, uintptr_t end)
{
	pthread_mutex_lock(&pins->lock);
	for_each_span(span, pins, start, end)
		heap_watch_span(pins, span, end);
	pthread_mutex_unlock(&pins->lock);
}

/* Other allocators than glibc's unmap a group of blocks as its last is freed. */
bool pins_may_have_lost(const struct pins *pins, uintptr_t block, struct invalidation *range)
{
	const struct watched_heap *heap = &pins->heaps[heap_index(block)];
	uintptr_t top_page = LOAD(heap->top_page, RELAXED);

	if (!LOAD(heap->umems, RELAXED) || !top_page ||
	    (pages_are_resident(u64_to_ptr(top_page), 1) &&
	     (HAS_GLIBC_MALLOC || pages_are_mapped(u64_to_ptr(block), 1))))
		return false;
	range->start = block - block % HEAP_SIZE;
	range->end = range->start + min(HEAP_SIZE, page_start(UINTPTR_MAX) - range->start);
	return true;
}

/* Runs of lost pages, by address. */
struct lost_runs {
	struct {
		uintptr_t start, end;
	} runs[64];
	size_t count;
	uintptr_t searched; /* no page below this is to be looked at again */
};

/* Returns false if the list is full. */
static bool runs_add(struct lost_runs *lost, uintptr_t page)
{
	if (!lost->count || lost->runs[lost->count - 1].end != page) {
		if (lost->count == ARRAY_SIZE(lost->runs))
			return false;
		lost->runs[lost->count++].start = page;
	}
	lost->runs[lost->count - 1].end = page + page_size();
	return true;
}

static bool search_span(struct lost_runs *lost, const struct span *span, uintptr_t end,
			enum page_search search)
{
	bool may_be_discarded = search == SEARCH_TRIMMED;

	lost->searched = max(lost->searched, page_start(span->at.start));
	end = min(end, span->at.end);
	if (lost->searched >= end || (may_be_discarded ? pages_are_resident : pages_are_mapped)(
					     u64_to_ptr(lost->searched), end - lost->searched))
		return true;
	for (; lost->searched < end; lost->searched += page_size()) {
		void *page = u64_to_ptr(lost->searched);

		if ((!pages_are_mapped(page, 1) || (may_be_discarded && page_is_discarded(page))) &&
		    !runs_add(lost, lost->searched))
			return false;
	}
	return true;
}

/* qemu-user calls a protected page unmapped. */
static bool search_spans(struct pins *pins, struct lost_runs *lost, uintptr_t end,
			 enum page_search search)
{
	for_each_span(span, pins, lost->searched, end)
		if (!span->kept && !span->lacks &&
		    (search == SEARCH_UNMAPPED || span->umem->heap) &&
		    !search_span(lost, span, end, search))
			return false;
	return true;
}

/* So that no free() goes on probing a page that has gone. */
static void lower_top_page(struct pins *pins, const struct invalidation *range)
{
	struct watched_heap *heap = &pins->heaps[heap_index(range->start)];
	uintptr_t top_page = 0;

	pthread_mutex_lock(&pins->lock);
	if (heap->top_page >= range->start && heap->top_page < range->end) {
		for_each_span(span, pins, range->start, heap->top_page + 1)
			if (span->umem->heap)
				top_page = max(top_page,
					       min(heap->top_page, page_start(span->at.end - 1)));
		STORE(heap->top_page, top_page, RELAXED);
	}
	pthread_mutex_unlock(&pins->lock);
}

void pins_find_lost(struct pins *pins, const struct invalidation *range, enum page_search search)
{
	struct lost_runs lost = { .searched = page_start(range->start) };
	struct invalidation run = *range;
	bool is_done;

	do {
		uint32_t newest;

		lost.count = 0;
		pthread_mutex_lock(&pins->lock);
		newest = pins->serial;
		is_done = search_spans(pins, &lost, range->end, search);
		pthread_mutex_unlock(&pins->lock);
		for (size_t i = 0; i < lost.count; i++) {
			run.start = lost.runs[i].start;
			run.end = lost.runs[i].end;
			pins_lose(pins, &run, newest);
		}
	} while (!is_done);
	if (search == SEARCH_TRIMMED)
		lower_top_page(pins, range);
}

static void unmap_scratch(struct umem_port *port)
{
	if (port->scratch_end)
		munmap(u64_to_ptr(port->scratch_start), port->scratch_end - port->scratch_start);
	port->scratch_end = 0;
}

/* One instruction touches only adjacent pages, so one run of scratch pages lets each finish. */
static bool map_scratch(struct umem_port *port, uintptr_t page)
{
	void *scratch = mmap(u64_to_ptr(page), page_size(), PROT_READ | PROT_WRITE,
			     MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);

	if (scratch != u64_to_ptr(page)) {
		if (scratch != MAP_FAILED)
			munmap(scratch, page_size());
		return false;
	}
	if (page != port->scratch_end && page + page_size() != port->scratch_start)
		unmap_scratch(port);
	port->scratch_start = port->scratch_end ? min(port->scratch_start, page) : page;
	port->scratch_end = max(port->scratch_end, page + page_size());
	return true;
}

bool pins_resolve_fault(struct pins *pins, uintptr_t address)
{
	for (size_t i = 0; i < ARRAY_SIZE(pins->ports); i++) {
		struct umem_port *port = &pins->ports[i];
		uintptr_t start = LOAD(port->access_start, RELAXED);

		if (address >= page_start(start) && address < LOAD(port->access_end, RELAXED))
			return map_scratch(port, page_start(address));
	}
	return false;
}

SLOW_PATH void umem_recover_from_fault(struct umem_port *port, const struct umem *umem)
{
	struct invalidation faulted = { .start = port->scratch_start,
					.end = port->scratch_end,
					.unmapping.function = UNSEEN_UNMAPPING };
	struct invalidation whole = faulted;
	int cause = errno;

	whole.start = (uintptr_t)umem->start;
	whole.end = whole.start + umem->length;
	unmap_scratch(port);
	vshim_spin_unlock(&port->lock);
	pins_find_lost(umem->pins, &whole, SEARCH_UNMAPPED);

	/* mremap() may have moved these out of the umem's first range. */
	pins_lose(umem->pins, &faulted, umem->serial);
	vshim_spin_lock(&port->lock);
	errno = cause;
}

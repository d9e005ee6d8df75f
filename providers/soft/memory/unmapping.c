// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "memory/unmapping.h"

#include <errno.h>
#include <sched.h>
#include <string.h>
#include <sys/mman.h>

#include "base/clock.h"
#include "memory/pages.h"

/* A library's hook inside the call may be waiting for a thread that waits for the access. */
enum { INVALIDATION_TIMEOUT_MS = 2000 };

/* Locks the tree and every port if any span is in the range. */
static bool pins_stop_if_covered(struct pins *pins, uintptr_t start, uintptr_t end)
{
	bool covers;

	pthread_mutex_lock(&pins->lock);
	covers = interval_find_all(&pins->tree, start, end);
	pthread_mutex_unlock(&pins->lock);
	if (covers)
		pins_stop(pins);
	return covers;
}

static bool span_is_free(const struct span *span, uint32_t newest)
{
	return !span->kept && (int32_t)(span->umem->serial - newest) <= 0;
}

/* Pages may be missing already, if a raw system call has unmapped them. */
static void span_copy_from(const struct span *span, uintptr_t start)
{
	size_t size = span->at.end - start;

	span_open(span, start, size, PROT_READ);
	if (pages_exist(u64_to_ptr(start), size, false))
		memcpy(span->copy + (start - span->at.start), u64_to_ptr(start), size);
	span_close(span, start, size, PROT_READ);
}

/* Gives the spans that overlap the first, or each other, the same kept pages. Returns the last of them. */
static struct span *keep_run(struct span *first, const struct invalidation *range, uint32_t newest,
			     bool has_pages)
{
	uintptr_t start = page_start(first->at.start), end = first->at.end, copied = start;
	struct span *last = first, *span;
	struct kept_pages *kept;
	void *alias;

	while ((span = (struct span *)last->at.next_found) && span->at.start < end) {
		end = span_is_free(span, newest) ? max(end, span->at.end) : end;
		last = span;
	}
	alias = has_pages && range->shared != SHARED_PAGES_REMOVED ?
			pages_alias(u64_to_ptr(start), end - start) :
			NULL;
	kept = kept_pages_new(first->umem->pins, alias ? alias : pins_alloc(end - start),
			      end - start);
	kept->is_alias = alias;
	for (span = first;; span = (struct span *)span->at.next_found) {
		if (span_is_free(span, newest)) {
			span->kept = kept;
			span->copy = kept->start + (span->at.start - start);
			span->pending = range;
			span->umem->has_changed = true;
			kept->spans++;
			if (has_pages && !alias && span->at.end > copied)
				span_copy_from(span, max(copied, span->at.start));
			copied = max(copied, span->at.end);
		}
		if (span == last)
			return last;
	}
}

static bool pins_keep(struct pins *pins, const struct invalidation *range, uint32_t newest,
		      bool has_pages)
{
	bool keeps = false;

	for_each_span(span, pins, range->start, range->end)
		if (span_is_free(span, newest))
			span_within(span, range->start, range->end);
	for_each_span(span, pins, range->start, range->end) {
		if (span_is_free(span, newest)) {
			span = keep_run(span, range, newest, has_pages);
			keeps = true;
		}
	}
	return keeps;
}

bool pins_invalidate_start(struct pins *pins, const struct invalidation *range)
{
	bool is_pinned;

	if (!pins_stop_if_covered(pins, range->start, range->end))
		return false;
	is_pinned = pins_keep(pins, range, pins->serial, true);
	pins_resume(pins);
	return is_pinned;
}

/* An MR of shared pages goes on working as it did, which a correct program may count on. */
static void span_blame(struct span *span, const struct invalidation *range)
{
	if (!span->unmapping.function && !span->kept->is_alias)
		span->unmapping = range->unmapping;
}

static bool span_is_spared(const struct span *span, const struct invalidation *range)
{
	return range->shared == SHARED_PAGES_STAY &&
	       (span->kept->is_alias || pages_are_resident(u64_to_ptr(span->at.start), 1));
}

static void end_invalidation(struct pins *pins, const struct invalidation *range, size_t left,
			     uintptr_t to)
{
	uintptr_t first_lost = range->start + left, shift = to - range->start;

	for_each_span(span, pins, range->start, range->end) {
		bool is_lost;

		if (span->pending != range)
			continue;
		span_within(span, range->start, first_lost);
		span->pending = NULL;
		is_lost = span->at.start >= first_lost && !span_is_spared(span, range);
		if (is_lost || shift)
			span_blame(span, range);
		if (is_lost) {
			span_unlist(span);
			continue;
		}
		if (shift)
			span_place(span, span->at.start + shift, span->at.end + shift);
		span_drop_kept(span);
	}
	pins_join_spans(pins, range->start, range->end);
}

/*
 * A program may be about to map the addresses that it has just freed, so nothing of ours may land there. This
 * mapping keeps them taken while we allocate.
 */
struct plug {
	void *start;
	size_t size;
};

static struct plug plug_range(uintptr_t start, uintptr_t end)
{
	struct plug plug = { MAP_FAILED, end - page_start(start) };

	if (start < end)
		plug.start = mmap(u64_to_ptr(page_start(start)), plug.size, PROT_NONE,
				  MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
	return plug;
}

static void unplug(struct plug plug)
{
	if (plug.start != MAP_FAILED)
		munmap(plug.start, plug.size);
}

void pins_invalidate_end(struct pins *pins, const struct invalidation *range, size_t left,
			 uintptr_t to)
{
	struct plug plug = plug_range(range->start + (to == range->start ? left : 0), range->end);

	pins_stop(pins);
	end_invalidation(pins, range, left, to);
	pins_resume(pins);
	unplug(plug);
}

void pins_lose(struct pins *pins, const struct invalidation *range, uint32_t newest)
{
	struct plug plug;

	if (!pins_stop_if_covered(pins, range->start, range->end))
		return;
	plug = plug_range(range->start, range->end);
	pins_keep(pins, range, newest, false);
	end_invalidation(pins, range, 0, range->start);
	unplug(plug);
	pins_resume(pins);
}

int pins_protect(struct pins *pins, void *start, size_t size, int protection,
		 protection_changer *change)
{
	uintptr_t first = (uintptr_t)start, end = first + pages_spanned(start, size) * page_size();
	int result, cause;

	if (!pins_stop_if_covered(pins, first, end))
		return change(start, size, protection);
	result = change(start, size, protection);
	cause = errno;
	for_each_span(found, pins, first, result ? first : end) {
		struct span *span = span_within(found, first, end);

		if (!span)
			continue;
		span->protection = protection;
		span->lacks = (PROT_READ | PROT_WRITE) & ~protection;
	}
	pins_join_spans(pins, first, end);
	pins_resume(pins);
	errno = cause;
	return result;
}

static const struct invalidation *find_pending(const struct umem *umem, size_t offset, size_t size)
{
	size_t at = 0;

	for (const struct span *span = &umem->first; at < offset + size; span = span->next) {
		at += span_size(span);
		if (at > offset && span->pending)
			return span->pending;
	}
	return NULL;
}

void umem_await_pages(struct umem_port *port, struct umem *umem, size_t offset, size_t size)
{
	const struct invalidation *pending;

	for (int64_t end = 0; (pending = find_pending(umem, offset, size));) {
		end = end ? end : clock_now() + INVALIDATION_TIMEOUT_MS * NS_PER_MS;
		if (clock_now() > end) {
			port->stale = pending->unmapping;
			return;
		}
		vshim_spin_unlock(&port->lock);
		sched_yield();
		vshim_spin_lock(&port->lock);
	}
}

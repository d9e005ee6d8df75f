// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "memory/unmapping.h"

#include <errno.h>
#include <sched.h>
#include <string.h>
#include <sys/mman.h>

#include "base/clock.h"
#include "base/log.h"
#include "memory/pages.h"

/* A library's hook inside the call may be waiting for a thread that waits for the access. */
enum { HOLD_PATIENCE_MS = 2000 };

static uintptr_t page_start(uintptr_t address)
{
	return address - address % page_size();
}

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
static struct span *keep_run(struct span *first, const struct hold *hold, uint32_t newest,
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
	alias = has_pages && !hold->drops_shared ? pages_alias(u64_to_ptr(start), end - start) :
						   NULL;
	kept = kept_pages_new(first->umem->pins, alias ? alias : pins_alloc(end - start),
			      end - start);
	kept->is_alias = alias;
	for (span = first;; span = (struct span *)span->at.next_found) {
		if (span_is_free(span, newest)) {
			span->kept = kept;
			span->copy = kept->start + (span->at.start - start);
			span->hold = hold;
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

static bool pins_keep(struct pins *pins, const struct hold *hold, uint32_t newest, bool has_pages)
{
	bool keeps = false;

	for_each_span(span, pins, hold->start, hold->end)
		if (span_is_free(span, newest))
			span_within(span, hold->start, hold->end);
	for_each_span(span, pins, hold->start, hold->end) {
		if (span_is_free(span, newest)) {
			span = keep_run(span, hold, newest, has_pages);
			keeps = true;
		}
	}
	return keeps;
}

bool pins_hold(struct pins *pins, const struct hold *hold)
{
	bool holds;

	if (!pins_stop_if_covered(pins, hold->start, hold->end))
		return false;
	holds = pins_keep(pins, hold, pins->serial, true);
	pins_resume(pins);
	return holds;
}

/* An MR of shared pages goes on working as it did, which a correct program may count on. */
static void span_blame(struct span *span, const struct hold *hold)
{
	if (!span->unmapping.function && !span->kept->is_alias)
		span->unmapping = hold->unmapping;
}

static bool span_is_spared(const struct span *span, const struct hold *hold)
{
	return hold->spares_shared &&
	       (span->kept->is_alias || page_is_resident(u64_to_ptr(page_start(span->at.start))));
}

static void settle_spans(struct pins *pins, const struct hold *hold, size_t left, uintptr_t to)
{
	uintptr_t first_lost = hold->start + left, shift = to - hold->start;

	for_each_span(span, pins, hold->start, hold->end) {
		bool is_lost;

		if (span->hold != hold)
			continue;
		span_within(span, hold->start, first_lost);
		span->hold = NULL;
		is_lost = span->at.start >= first_lost && !span_is_spared(span, hold);
		if (is_lost || shift)
			span_blame(span, hold);
		if (is_lost) {
			span_unlist(span);
			continue;
		}
		if (shift)
			span_place(span, span->at.start + shift, span->at.end + shift);
		span_drop_kept(span);
	}
	pins_join_spans(pins, hold->start, hold->end);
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

void pins_settle(struct pins *pins, const struct hold *hold, size_t left, uintptr_t to)
{
	struct plug plug = plug_range(hold->start + (to == hold->start ? left : 0), hold->end);

	pins_stop(pins);
	settle_spans(pins, hold, left, to);
	pins_resume(pins);
	unplug(plug);
}

void pins_lose(struct pins *pins, const struct hold *hold, uint32_t newest)
{
	struct plug plug;

	if (!pins_stop_if_covered(pins, hold->start, hold->end))
		return;
	plug = plug_range(hold->start, hold->end);
	pins_keep(pins, hold, newest, false);
	settle_spans(pins, hold, 0, hold->start);
	unplug(plug);
	pins_resume(pins);
}

void pins_suspect(struct pins *pins, const struct hold *block)
{
	bool is_news = false;

	pthread_mutex_lock(&pins->lock);
	for_each_span(span, pins, block->start, block->end)
		is_news |= !span->umem->is_suspect;
	pthread_mutex_unlock(&pins->lock);
	if (!is_news)
		return;
	pins_stop(pins);
	for_each_span(span, pins, block->start, block->end)
		span->umem->is_suspect = span->umem->has_changed = true;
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

/* Returns whether the bytes must be waited for; or sets *missing to the first of their pages that is unmapped. */
static bool umem_is_in_doubt(const struct umem *umem, size_t offset, size_t size,
			     struct hold *missing)
{
	for (const struct span *span = &umem->first; size; span = span->next) {
		size_t skipped = min(offset, span_size(span)),
		       part = min(span_size(span) - skipped, size);
		uintptr_t at = span->at.start + skipped, end = at + part;

		offset -= skipped;
		size -= part;
		if (part && span->hold)
			return true;
		if (!part || !umem->is_suspect || span->kept || span->lacks ||
		    pages_exist(u64_to_ptr(at), part, false))
			continue;
		for (at = page_start(at); at < end && pages_exist(u64_to_ptr(at), 1, false);)
			at += page_size();
		missing->start = at;
		missing->end = at + page_size();
		return true;
	}
	return false;
}

void umem_await_pages(struct umem_port *port, struct umem *umem, size_t offset, size_t size)
{
	struct hold missing = { .unmapping.function = "the allocator, after a free" };
	int cause = errno;

	for (int64_t end = 0; umem_is_in_doubt(umem, offset, size, &missing); missing.end = 0) {
		end = end ? end : clock_now() + HOLD_PATIENCE_MS * NS_PER_MS;
		if (!missing.end && clock_now() > end) {
			log_error(
				"a transfer may be lost, as a call that unmaps its memory does not return");
			break;
		}
		vshim_spin_unlock(&port->lock);
		if (missing.end)
			pins_lose(umem->pins, &missing, umem->serial);
		else
			sched_yield();
		vshim_spin_lock(&port->lock);
	}
	errno = cause;
}

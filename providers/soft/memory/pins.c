// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "memory/pins.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "base/alloc.h"
#include "base/log.h"
#include "memory/pages.h"

#define for_each_span(each, pins, start, end)                                                      \
	for (struct span *each = (struct span *)interval_find_all(&(pins)->tree, start, end);      \
	     each; each = (struct span *)each->at.next_found)

/* To go on would let a peer write to memory that is now another's. */
static void *pins_alloc(size_t size)
{
	void *memory = raw_alloc(size);

	if (memory)
		return memory;
	log_error("no memory is left for a copy of %zu registered bytes that the program gives up",
		  size);
	_exit(2);
}

void pins_init(struct pins *pins)
{
	for (size_t i = 0; i < ARRAY_SIZE(pins->ports); i++)
		vshim_spin_init(&pins->ports[i].lock, PTHREAD_PROCESS_PRIVATE);
	vshim_spin_init(&pins->protection_lock, PTHREAD_PROCESS_PRIVATE);
	pthread_mutex_init(&pins->lock, NULL);
	allow_races(&pins->count, sizeof(pins->count));
	allow_races(pins->filter, sizeof(pins->filter));
}

static void pins_stop(struct pins *pins)
{
	pthread_mutex_lock(&pins->lock);
	for (size_t i = 0; i < ARRAY_SIZE(pins->ports); i++)
		vshim_spin_lock(&pins->ports[i].lock);
}

static void pins_resume(struct pins *pins)
{
	for (size_t i = 0; i < ARRAY_SIZE(pins->ports); i++)
		vshim_spin_unlock(&pins->ports[i].lock);
	pthread_mutex_unlock(&pins->lock);
}

static size_t filter_blocks(uintptr_t start, uintptr_t end)
{
	return min(((end - 1) >> PIN_FILTER_SHIFT) - (start >> PIN_FILTER_SHIFT) + 1,
		   PIN_FILTER_SIZE);
}

static void pins_count(struct pins *pins, const struct span *span, uint32_t change)
{
	for (size_t i = filter_blocks(span->at.start, span->at.end); i--;) {
		uint32_t *count =
			&pins->filter[((span->at.start >> PIN_FILTER_SHIFT) + i) % PIN_FILTER_SIZE];

		STORE(*count, *count + change, RELAXED);
	}
	STORE(pins->count, pins->count + change, RELAXED);
}

bool pins_may_cover(const struct pins *pins, uintptr_t start, uintptr_t end)
{
	for (size_t i = start < end ? filter_blocks(start, end) : 0; i--;)
		if (LOAD(pins->filter[((start >> PIN_FILTER_SHIFT) + i) % PIN_FILTER_SIZE],
			 RELAXED))
			return true;
	return false;
}

bool pins_cover(struct pins *pins, uintptr_t start, uintptr_t end)
{
	bool covers;

	pthread_mutex_lock(&pins->lock);
	covers = interval_find_all(&pins->tree, start, end);
	pthread_mutex_unlock(&pins->lock);
	return covers;
}

static void span_list(struct span *span)
{
	interval_insert(&span->umem->pins->tree, &span->at);
	pins_count(span->umem->pins, span, 1);
}

static void span_unlist(struct span *span)
{
	interval_remove(&span->umem->pins->tree, &span->at);
	pins_count(span->umem->pins, span, UINT32_MAX);
}

/* The filter never seems empty between the two, to a thread that has no lock. */
static void span_place(struct span *span, uintptr_t start, uintptr_t end)
{
	struct pins *pins = span->umem->pins;
	struct span before = *span;

	interval_remove(&pins->tree, &span->at);
	span->at.start = start;
	span->at.end = end;
	span_list(span);
	pins_count(pins, &before, UINT32_MAX);
}

static size_t span_size(const struct span *span)
{
	return span->at.end - span->at.start;
}

/* A copy has its span's offset in a page, so a span can be split between any two pages. */
static void span_new_copy(struct span *span)
{
	size_t slack = span->at.start % page_size();

	span->copy = (uint8_t *)pins_alloc(slack + span_size(span)) + slack;
	span->is_dirty = false;
	span->umem->has_changed = true;
}

static void span_drop_copy(struct span *span)
{
	size_t slack = (uintptr_t)span->copy % page_size();

	if (span->copy)
		munmap(span->copy - slack, slack + span_size(span));
	span->copy = NULL;
}

/* Returns the part from that address on, which follows the first in the list of those found too. */
static struct span *span_split(struct span *span, uintptr_t address)
{
	struct span *rest = pins_alloc(sizeof(*rest));

	*rest = *span;
	rest->at.start = address;
	if (span->copy)
		rest->copy += address - span->at.start;
	span_list(rest);
	span_place(span, span->at.start, address);
	span->next = rest;
	span->at.next_found = &rest->at;
	span->umem->has_changed = true;
	return rest;
}

/* Returns the part of the span that is in the range, or NULL. */
static struct span *span_within(struct span *span, uintptr_t start, uintptr_t end)
{
	if (span->at.start >= end || span->at.end <= start)
		return NULL;
	if (span->at.start < start)
		span = span_split(span, start);
	if (span->at.end > end)
		span_split(span, end);
	return span;
}

static bool span_is_plain(const struct span *span)
{
	return !span->copy && !span->unmapping.function && !span->lacks;
}

/* So that a umem whose pages are all as they were is fast again. */
static void umem_join_spans(struct umem *umem)
{
	for (struct span *span = &umem->first; span->next;) {
		struct span *next = span->next;

		if (!span_is_plain(span) || !span_is_plain(next)) {
			span = next;
			continue;
		}
		span_place(span, span->at.start, next->at.end);
		span_unlist(next);
		span->next = next->next;
		raw_free(next);
	}
	umem->has_changed = umem->first.next || !span_is_plain(&umem->first);
}

/* Joining frees spans, so the umems are listed first, each once. */
static void pins_join_spans(struct pins *pins, uintptr_t start, uintptr_t end)
{
	struct umem *list = NULL;

	for_each_span(span, pins, start, end)
	{
		if (span->umem->is_listed)
			continue;
		span->umem->is_listed = true;
		span->umem->next_listed = list;
		list = span->umem;
	}
	for (; list; list = list->next_listed) {
		list->is_listed = false;
		umem_join_spans(list);
	}
}

void umem_pin(struct umem *umem, struct pins *pins)
{
	umem->pins = pins;
	umem->first.umem = umem;
	umem->first.at.start = (uintptr_t)umem->start;
	umem->first.at.end = (uintptr_t)umem->start + umem->length;
	pthread_mutex_lock(&pins->lock);
	span_list(&umem->first);
	pins->pages += pages_spanned(umem->start, umem->length);
	pthread_mutex_unlock(&pins->lock);
}

void umem_unpin(struct umem *umem)
{
	struct pins *pins = umem->pins;

	if (!pins)
		return;
	pthread_mutex_lock(&pins->lock);
	for (struct span *span = &umem->first, *next; span; span = next) {
		next = span->next;
		if (!span->copy || span->hold)
			span_unlist(span);
		span_drop_copy(span);
		if (span != &umem->first)
			raw_free(span);
	}
	pins->pages -= pages_spanned(umem->start, umem->length);
	pthread_mutex_unlock(&pins->lock);
	umem->pins = NULL;
}

void pins_recount(struct pins *pins, size_t more, size_t fewer)
{
	pthread_mutex_lock(&pins->lock);
	pins->pages += more - fewer;
	pthread_mutex_unlock(&pins->lock);
}

static void protect_pages(uintptr_t start, size_t size, int protection)
{
	size_t slack = start % page_size();

	mprotect(u64_to_ptr(start - slack), size + slack, protection);
}

void span_open(const struct span *span, uintptr_t start, size_t size, int access)
{
	if (!(span->lacks & access))
		return;
	vshim_spin_lock(&span->umem->pins->protection_lock);
	protect_pages(start, size, span->protection | access | PROT_READ);
}

void span_close(const struct span *span, uintptr_t start, size_t size, int access)
{
	if (!(span->lacks & access))
		return;
	protect_pages(start, size, span->protection);
	vshim_spin_unlock(&span->umem->pins->protection_lock);
}

/* Pages may be missing already, if a raw system call has unmapped them. */
static void span_transfer(const struct span *span, int access)
{
	void *pages = u64_to_ptr(span->at.start);

	span_open(span, span->at.start, span_size(span), access);
	if (pages_exist(pages, span_size(span), access == PROT_WRITE))
		memcpy(access == PROT_WRITE ? pages : span->copy,
		       access == PROT_WRITE ? span->copy : pages, span_size(span));
	span_close(span, span->at.start, span_size(span), access);
}

bool pins_hold(struct pins *pins, const struct hold *hold)
{
	bool holds = false;

	pins_stop(pins);
	for_each_span(found, pins, hold->start, hold->end)
	{
		struct span *span = found->copy ? NULL : span_within(found, hold->start, hold->end);

		if (!span)
			continue;
		span_new_copy(span);
		span_transfer(span, PROT_READ);
		span->hold = hold;
		holds = true;
	}
	pins_resume(pins);
	return holds;
}

static void span_blame(struct span *span, const struct hold *hold)
{
	if (!span->unmapping.function)
		span->unmapping = hold->unmapping;
}

/*
 * A program may be about to map the addresses that it has just freed, so nothing of ours may land there. This
 * mapping keeps them taken while spans are allocated.
 */
struct plug {
	void *start;
	size_t size;
};

static struct plug plug_range(uintptr_t start, uintptr_t end)
{
	uintptr_t first = start - start % page_size();

	return (struct plug){ start < end ? mmap(u64_to_ptr(first), end - first, PROT_NONE,
						 MAP_PRIVATE | MAP_ANONYMOUS, -1, 0) :
					    MAP_FAILED,
			      end - first };
}

static void unplug(struct plug plug)
{
	if (plug.start != MAP_FAILED)
		munmap(plug.start, plug.size);
}

void pins_settle(struct pins *pins, const struct hold *hold, size_t left, uintptr_t to,
		 bool keeps_writes)
{
	uintptr_t first_lost = hold->start + left, shift = to - hold->start;
	struct plug plug = plug_range(shift ? hold->start : first_lost, hold->end);

	pins_stop(pins);
	for_each_span(span, pins, hold->start, hold->end)
	{
		if (span->hold != hold)
			continue;
		if (span->at.start < first_lost && span->at.end > first_lost)
			span_split(span, first_lost);
		span->hold = NULL;
		if (span->at.start >= first_lost) {
			span_blame(span, hold);
			span_unlist(span);
			continue;
		}
		if (shift) {
			span_blame(span, hold);
			span_place(span, span->at.start + shift, span->at.end + shift);
		}
		if (keeps_writes && span->is_dirty)
			span_transfer(span, PROT_WRITE);
		span_drop_copy(span);
	}
	pins_join_spans(pins, hold->start, first_lost);
	pins_resume(pins);
	unplug(plug);
}

void pins_lose(struct pins *pins, const struct hold *hold)
{
	struct plug plug = plug_range(hold->start, hold->end);

	pins_stop(pins);
	for_each_span(found, pins, hold->start, hold->end)
	{
		struct span *span = found->copy ? NULL : span_within(found, hold->start, hold->end);

		if (!span)
			continue;
		span_new_copy(span);
		span_blame(span, hold);
		span_unlist(span);
	}
	pins_resume(pins);
	unplug(plug);
}

int pins_protect(struct pins *pins, void *start, size_t size, int protection,
		 protection_changer *change)
{
	uintptr_t first = (uintptr_t)start, end = first + pages_spanned(start, size) * page_size();
	int result, cause;

	pins_stop(pins);
	result = change(start, size, protection);
	cause = errno;
	for_each_span(found, pins, first, result ? first : end)
	{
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

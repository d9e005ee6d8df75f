// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "memory/pins.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "base/alloc.h"
#include "base/log.h"
#include "memory/pages.h"

/* Records come from the kernel, in blocks that are never given back. */
union pin_record {
	union pin_record *next_free;
	struct span span;
	struct kept_pages kept;
};

enum { RECORDS_IN_BLOCK = 256 };

void *pins_alloc(size_t size)
{
	void *memory = raw_alloc(size);

	if (memory)
		return memory;
	log_error("no memory is left for a copy of %zu registered bytes that the program gives up",
		  size);
	_exit(2);
}

static void record_free(struct pins *pins, void *memory)
{
	union pin_record *record = memory;

	record->next_free = pins->free_records;
	pins->free_records = record;
}

static void *record_new(struct pins *pins)
{
	union pin_record *record = pins->free_records;

	if (record) {
		pins->free_records = record->next_free;
		return record;
	}
	record = pins_alloc(RECORDS_IN_BLOCK * sizeof(*record));
	for (size_t i = 1; i < RECORDS_IN_BLOCK; i++)
		record_free(pins, record + i);
	return record;
}

void pins_init(struct pins *pins)
{
	for (size_t i = 0; i < ARRAY_SIZE(pins->ports); i++)
		vshim_spin_init(&pins->ports[i].lock, PTHREAD_PROCESS_PRIVATE);
	vshim_spin_init(&pins->protection_lock, PTHREAD_PROCESS_PRIVATE);
	pthread_mutex_init(&pins->lock, NULL);
	allow_races(&pins->count, sizeof(pins->count));
	allow_races(&pins->serial, sizeof(pins->serial));
	allow_races(pins->filter, sizeof(pins->filter));
	allow_races(pins->heaps, sizeof(pins->heaps));
}

void pins_stop(struct pins *pins)
{
	pthread_mutex_lock(&pins->lock);
	for (size_t i = 0; i < ARRAY_SIZE(pins->ports); i++)
		vshim_spin_lock(&pins->ports[i].lock);
}

void pins_resume(struct pins *pins)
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

static void span_list(struct span *span)
{
	interval_insert(&span->umem->pins->tree, &span->at);
	pins_count(span->umem->pins, span, 1);
}

void span_unlist(struct span *span)
{
	interval_remove(&span->umem->pins->tree, &span->at);
	pins_count(span->umem->pins, span, UINT32_MAX);
}

/* The filter never seems empty between the two, to a thread that has no lock. */
void span_place(struct span *span, uintptr_t start, uintptr_t end)
{
	struct pins *pins = span->umem->pins;
	struct span before = *span;

	interval_remove(&pins->tree, &span->at);
	span->at.start = start;
	span->at.end = end;
	span_list(span);
	pins_count(pins, &before, UINT32_MAX);
}

struct kept_pages *kept_pages_new(struct pins *pins, void *start, size_t size)
{
	struct kept_pages *kept = record_new(pins);

	*kept = (struct kept_pages){ .start = start, .size = size };
	return kept;
}

void span_drop_kept(struct span *span)
{
	struct kept_pages *kept = span->kept;

	if (kept && !--kept->spans) {
		munmap(kept->start, kept->size);
		record_free(span->umem->pins, kept);
	}
	span->kept = NULL;
	span->copy = NULL;
}

/* Returns the part from that address on, which follows the first in the list of those found too. */
static struct span *span_split(struct span *span, uintptr_t address)
{
	struct span *rest = record_new(span->umem->pins);

	*rest = *span;
	rest->at.start = address;
	if (span->kept) {
		rest->copy += address - span->at.start;
		span->kept->spans++;
	}
	span_list(rest);
	span_place(span, span->at.start, address);
	span->next = rest;
	span->at.next_found = &rest->at;
	span->umem->has_changed = true;
	return rest;
}

struct span *span_within(struct span *span, uintptr_t start, uintptr_t end)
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
		record_free(umem->pins, next);
	}
	umem->has_changed = umem->first.next || !span_is_plain(&umem->first);
}

/* Joining frees spans, so the umems are listed first, each once. */
void pins_join_spans(struct pins *pins, uintptr_t start, uintptr_t end)
{
	struct umem *list = NULL;

	for_each_span(span, pins, start, end) {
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
	umem->serial = pins->serial + 1;
	STORE(pins->serial, umem->serial, RELAXED);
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
		if (!span->copy || span->pending)
			span_unlist(span);
		span_drop_kept(span);
		if (span != &umem->first)
			record_free(pins, span);
	}
	if (umem->heap)
		STORE(umem->heap->umems, umem->heap->umems - 1, RELAXED);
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

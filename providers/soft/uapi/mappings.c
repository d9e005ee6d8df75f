// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "uapi/mappings.h"

#include "memory/pages.h"
#include "uapi/file.h"

static struct pins *process_pins(const struct process *process)
{
	struct uapi *uapi = process_uapi(process);

	return uapi ? &uapi->node.pins : NULL;
}

bool vshim_soft_has_pins(const struct process *process)
{
	const struct pins *pins = process_pins(process);

	return pins && LOAD(pins->count, RELAXED);
}

uint32_t vshim_soft_newest_pin(const struct process *process)
{
	const struct pins *pins = process_pins(process);

	return pins ? LOAD(pins->serial, RELAXED) : 0;
}

struct pins_call {
	struct pins *pins; /* NULL if there is nothing to do */
	int cause;
};

/* Does not enter the device unless an MR may have some of the range. */
static struct pins_call pins_call_begin(const struct process *process, uintptr_t start,
					uintptr_t end)
{
	struct pins *pins = process_pins(process);

	if (!pins || !pins_may_cover(pins, start, end) ||
	    !host_enter(&container_of(pins, struct node, pins)->host))
		return (struct pins_call){ NULL, 0 };
	return (struct pins_call){ pins, errno };
}

static void pins_call_end(struct pins_call *call)
{
	host_leave(&container_of(call->pins, struct node, pins)->host);
	call->pins = NULL;
	errno = call->cause;
}

/* Runs the statement that follows inside the device, at most once. */
#define if_pinned(call, process, start, end)                                                       \
	for (struct pins_call call = pins_call_begin(process, start, end); call.pins;              \
	     pins_call_end(&call))

bool vshim_soft_invalidate_start(const struct process *process, const struct invalidation *range)
{
	bool is_pinned = false;

	if_pinned(call, process, range->start, range->end)
		is_pinned = pins_invalidate_start(call.pins, range);
	return is_pinned;
}

void vshim_soft_invalidate_end(const struct process *process, const struct invalidation *range,
			       size_t left, uintptr_t to)
{
	if_pinned(call, process, range->start, range->end)
		pins_invalidate_end(call.pins, range, left, to);
}

void vshim_soft_lose(const struct process *process, const struct invalidation *range,
		     uint32_t newest)
{
	if_pinned(call, process, range->start, range->end)
		pins_lose(call.pins, range, newest);
}

void vshim_soft_watch_block(const struct process *process, const struct invalidation *block)
{
	if_pinned(call, process, block->start, block->end)
		pins_watch_block(call.pins, block->start, block->end);
}

void vshim_soft_find_lost(const struct process *process, const struct invalidation *range,
			  enum page_search search)
{
	if_pinned(call, process, range->start, range->end)
		pins_find_lost(call.pins, range, search);
}

void vshim_soft_find_trimmed(const struct process *process, const struct invalidation *block)
{
	const struct pins *pins = process_pins(process);
	struct invalidation heap = *block;

	if (pins && pins_may_have_lost(pins, block->start, &heap))
		vshim_soft_find_lost(process, &heap, SEARCH_TRIMMED);
}

bool vshim_soft_resolve_fault(const struct process *process, const void *address)
{
	struct pins *pins = process_pins(process);
	int cause = errno;
	bool is_resolved = pins && pins_resolve_fault(pins, (uintptr_t)address);

	errno = cause;
	return is_resolved;
}

int vshim_soft_protect(const struct process *process, void *start, size_t size, int protection,
		       protection_changer *change)
{
	uintptr_t end = (uintptr_t)start + pages_spanned(start, size) * page_size();
	struct pins_call call = pins_call_begin(process, (uintptr_t)start, end);
	int result;

	if (!call.pins)
		return change(start, size, protection);
	result = pins_protect(call.pins, start, size, protection, change);
	call.cause = errno;
	pins_call_end(&call);
	return result;
}

/* An allocator gives back the end of a block, or all of it. */
size_t vshim_soft_mapped_size(const struct invalidation *range)
{
	uintptr_t at = range->start;

	if (pages_are_mapped(u64_to_ptr(at), range->end - at))
		at = range->end;
	while (at < range->end && pages_are_mapped(u64_to_ptr(at), 1))
		at = page_start(at) + page_size();
	return min(at, range->end) - range->start;
}

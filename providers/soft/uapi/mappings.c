// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "uapi/mappings.h"

#include "memory/pages.h"
#include "uapi/file.h"

bool vshim_soft_has_pins(const struct process *process)
{
	const struct uapi *uapi = process_uapi(process);

	return uapi && LOAD(uapi->node.pins.count, RELAXED);
}

uint32_t vshim_soft_newest_pin(const struct process *process)
{
	const struct uapi *uapi = process_uapi(process);

	return uapi ? LOAD(uapi->node.pins.serial, RELAXED) : 0;
}

/* Returns NULL, and does not enter the device, unless an MR may have some of the range. */
static struct node *enter_if_pinned(const struct process *process, uintptr_t start, uintptr_t end)
{
	struct uapi *uapi = process_uapi(process);
	struct node *node = uapi ? &uapi->node : NULL;

	return node && pins_may_cover(&node->pins, start, end) && host_enter(&node->host) ? node :
											    NULL;
}

void vshim_soft_suspect(const struct process *process, const struct hold *block)
{
	struct node *node = enter_if_pinned(process, block->start, block->end);

	if (!node)
		return;
	pins_suspect(&node->pins, block);
	host_leave(&node->host);
}

bool vshim_soft_hold(const struct process *process, const struct hold *hold)
{
	struct node *node = enter_if_pinned(process, hold->start, hold->end);
	int cause = errno;
	bool holds;

	if (!node)
		return false;
	holds = pins_hold(&node->pins, hold);
	host_leave(&node->host);
	errno = cause;
	return holds;
}

void vshim_soft_settle(const struct process *process, const struct hold *hold, size_t left,
		       uintptr_t to)
{
	struct node *node = enter_if_pinned(process, hold->start, hold->end);
	int cause = errno;

	if (!node)
		return;
	pins_settle(&node->pins, hold, left, to);
	host_leave(&node->host);
	errno = cause;
}

void vshim_soft_lose(const struct process *process, const struct hold *hold, uint32_t newest)
{
	struct node *node = enter_if_pinned(process, hold->start, hold->end);
	int cause = errno;

	if (!node)
		return;
	pins_lose(&node->pins, hold, newest);
	host_leave(&node->host);
	errno = cause;
}

int vshim_soft_protect(const struct process *process, void *start, size_t size, int protection,
		       protection_changer *change)
{
	uintptr_t end = (uintptr_t)start + pages_spanned(start, size) * page_size();
	struct node *node = enter_if_pinned(process, (uintptr_t)start, end);
	int result;

	if (!node)
		return change(start, size, protection);
	result = pins_protect(&node->pins, start, size, protection, change);
	host_leave(&node->host);
	return result;
}

/* An allocator gives back the end of a block, or all of it, so the last page tells if it has kept all. */
size_t vshim_soft_mapped_size(const struct hold *hold)
{
	uintptr_t at = hold->start, page = page_size();
	int cause = errno;

	if (pages_exist(u64_to_ptr(at), 1, false) &&
	    pages_exist(u64_to_ptr(hold->end - 1), 1, false))
		at = hold->end;
	while (at < hold->end && pages_exist(u64_to_ptr(at), 1, false))
		at += page - at % page;
	errno = cause;
	return min(at, hold->end) - hold->start;
}

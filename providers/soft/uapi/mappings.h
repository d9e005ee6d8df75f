/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/*
 * The program's calls that may take pages from an MR: see memory/unmapping.h and lost_pages.h. Each function keeps
 * errno, and does nothing in a thread that is inside the device.
 */
#ifndef SOFT_UAPI_MAPPINGS_H
#define SOFT_UAPI_MAPPINGS_H

#include "memory/lost_pages.h"
#include "uapi/process.h"

/* Whether the process has any MR; and a number that is higher for each newer one. */
bool vshim_soft_has_pins(const struct process *process);
uint32_t vshim_soft_newest_pin(const struct process *process);

/* As their namesakes among the pins_ functions. The second follows only if the first returns true. */
bool vshim_soft_invalidate_start(const struct process *process, const struct invalidation *range);
void vshim_soft_invalidate_end(const struct process *process, const struct invalidation *range,
			       size_t left, uintptr_t to);
void vshim_soft_lose(const struct process *process, const struct invalidation *range,
		     uint32_t newest);
void vshim_soft_watch_block(const struct process *process, const struct invalidation *block);
void vshim_soft_find_lost(const struct process *process, const struct invalidation *range,
			  enum page_search search);

/* After the block was freed: finds the pages that the allocator has given back around it. */
void vshim_soft_find_trimmed(const struct process *process, const struct invalidation *block);

/* As pins_resolve_fault(), so this one is for a thread that is inside the device. */
bool vshim_soft_resolve_fault(const struct process *process, const void *address);

/* As mprotect(), which change is. */
int vshim_soft_protect(const struct process *process, void *start, size_t size, int protection,
		       protection_changer *change);

/* How many bytes from the start of the range are mapped. */
size_t vshim_soft_mapped_size(const struct invalidation *range);

#endif

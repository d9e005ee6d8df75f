/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* For the interposers that may take pages from an MR. */
#ifndef SOFT_INTERPOSE_INVALIDATION_H
#define SOFT_INTERPOSE_INVALIDATION_H

#include <unistd.h>

#include "interpose/state.h"
#include "uapi/mappings.h"

/* The off_t of the names that have no "64". musl's is always wide, and so is that of the newer 32-bit CPUs. */
#ifdef __GLIBC__
typedef __off_t plain_off_t;
#else
typedef off_t plain_off_t;
#endif

#define UNMAPPING(function) ((struct unmapping){ function, __builtin_return_address(0) })

/* Empty if the range wraps round, which the kernel refuses. */
static inline struct invalidation page_range(const void *start, size_t size,
					     struct unmapping unmapping)
{
	uintptr_t mask = (uintptr_t)getpagesize() - 1, first = (uintptr_t)start & ~mask;
	uintptr_t end = ((uintptr_t)start + size + mask) & ~mask;

	return (struct invalidation){ .start = first,
				      .end = size && end > first ? end : first,
				      .unmapping = unmapping };
}

static inline void invalidate_end_whole(const struct invalidation *range, bool is_lost)
{
	vshim_soft_invalidate_end(&vshim_soft_process, range,
				  is_lost ? 0 : range->end - range->start, range->start);
}

#endif

// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/* The system calls that take pages away, or change what may be done to them. */
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include "interpose/invalidation.h"
#include "interpose/next.h"

/* As Linux numbers them on every CPU. Not every libc names them. */
enum {
	REMAP_TO_ADDRESS = 2,
	REMAP_KEEPS_RANGE = 4,
	ADVICE_REMOVE = 9,
	ADVICE_DONTNEED_LOCKED = 24
};

INTERPOSE(int, munmap, void *start, size_t size)
{
	struct invalidation range = page_range(start, size, UNMAPPING("munmap"));
	bool is_pinned = vshim_soft_invalidate_start(&vshim_soft_process, &range);
	int result = NEXT(munmap)(start, size);

	if (is_pinned)
		invalidate_end_whole(&range, !result);
	return result;
}

/* A new mapping at an MR's address shows that something has unmapped that address unseen. */
static void *mapped(void *result, const struct invalidation *replaced, bool is_pinned, size_t size)
{
	struct invalidation unseen =
		page_range(result, size, (struct unmapping){ UNSEEN_UNMAPPING, NULL });

	if (is_pinned)
		invalidate_end_whole(replaced, result != MAP_FAILED);
	else if (result != MAP_FAILED)
		vshim_soft_lose(&vshim_soft_process, &unseen,
				vshim_soft_newest_pin(&vshim_soft_process));
	return result;
}

#define MMAP(name, offset_type)                                                                    \
	INTERPOSE(void *, name, void *start, size_t size, int protection, int flags, int fd,       \
		  offset_type offset)                                                              \
	{                                                                                          \
		struct invalidation range = page_range(start, size, UNMAPPING("mmap"));            \
		bool is_pinned = flags & MAP_FIXED &&                                              \
				 vshim_soft_invalidate_start(&vshim_soft_process, &range);         \
                                                                                                   \
		return mapped(NEXT(name)(start, size, protection, flags, fd, offset), &range,      \
			      is_pinned, size);                                                    \
	}

MMAP(mmap, plain_off_t)
MMAP(mmap64, int64_t)

INTERPOSE(void *, mremap, void *start, size_t size, size_t new_size, int flags, ...)
{
	struct invalidation source = page_range(start, size, UNMAPPING("mremap")), target;
	void *wanted = NULL, *result;
	bool is_pinned, target_is_pinned;
	va_list rest;

	va_start(rest, flags);
	if (flags & (REMAP_TO_ADDRESS | REMAP_KEEPS_RANGE))
		wanted = va_arg(rest, void *);
	va_end(rest);
	target = page_range(wanted, new_size, source.unmapping);
	is_pinned = vshim_soft_invalidate_start(&vshim_soft_process, &source);
	target_is_pinned = flags & REMAP_TO_ADDRESS &&
			   vshim_soft_invalidate_start(&vshim_soft_process, &target);
	result = NEXT(mremap)(start, size, new_size, flags, wanted);
	if (target_is_pinned)
		invalidate_end_whole(&target, result != MAP_FAILED);
	if (is_pinned && result == MAP_FAILED)
		invalidate_end_whole(&source, false);
	else if (is_pinned)
		vshim_soft_invalidate_end(&vshim_soft_process, &source,
					  min(source.end - source.start, target.end - target.start),
					  (uintptr_t)result);
	return result;
}

INTERPOSE(int, madvise, void *start, size_t size, int advice)
{
	struct invalidation range = page_range(start, size, UNMAPPING("madvise"));
	bool is_pinned;
	int result;

	range.shared = advice == ADVICE_REMOVE ? SHARED_PAGES_REMOVED : SHARED_PAGES_STAY;
	is_pinned = (advice == MADV_DONTNEED || advice == ADVICE_REMOVE ||
		     advice == ADVICE_DONTNEED_LOCKED) &&
		    vshim_soft_invalidate_start(&vshim_soft_process, &range);
	if (advice == MADV_DONTFORK)
		STORE(vshim_soft_process.hides_pages, true, RELAXED);
	result = NEXT(madvise)(start, size, advice);
	if (is_pinned)
		invalidate_end_whole(&range, !result);
	return result;
}

static protection_changer next_protect;

INTERPOSE(int, mprotect, void *start, size_t size, int protection)
{
	return vshim_soft_protect(&vshim_soft_process, start, size, protection, next_protect);
}

static int next_protect(void *start, size_t size, int protection)
{
	return NEXT(mprotect)(start, size, protection);
}

/* The size of the mapping that starts there, or 0. */
static size_t mapping_size(const void *start)
{
	FILE *maps = fopen("/proc/self/maps", "re");
	size_t size = 0, room = 0;
	char *line = NULL, *end;

	while (maps && !size && getline(&line, &room, maps) > 0)
		if (strtoul(line, &end, 16) == (uintptr_t)start)
			size = strtoul(end + 1, NULL, 16) - (uintptr_t)start;
	free(line);
	if (maps)
		fclose(maps);
	return size;
}

INTERPOSE(int, shmdt, void *start)
{
	size_t size = vshim_soft_has_pins(&vshim_soft_process) ? mapping_size(start) : 0;
	struct invalidation range = page_range(start, size, UNMAPPING("shmdt"));
	bool is_pinned = vshim_soft_invalidate_start(&vshim_soft_process, &range);
	int result = NEXT(shmdt)(start);

	if (is_pinned)
		invalidate_end_whole(&range, !result);
	return result;
}

INTERPOSE(void *, sbrk, intptr_t change)
{
	char *end = change < 0 ? NEXT(sbrk)(0) : NULL;
	struct invalidation range = { .unmapping = UNMAPPING("sbrk") };
	void *result;
	bool is_pinned;

	/* The page that the new end lies in stays. */
	if (end) {
		range.start = page_range(end + change - 1, 1, range.unmapping).end;
		range.end = page_range(end - 1, 1, range.unmapping).end;
	}
	is_pinned = vshim_soft_invalidate_start(&vshim_soft_process, &range);
	result = NEXT(sbrk)(change);
	if (is_pinned)
		invalidate_end_whole(&range, result != MAP_FAILED);
	return result;
}

#ifndef SOFT_STATIC
/* An allocator or a signal handler may be the first to call these, and can't look them up. */
__attribute__((constructor)) static void prepare_mappings(void)
{
	NEXT(munmap);
	NEXT(mmap);
	NEXT(mmap64);
	NEXT(mremap);
	NEXT(madvise);
	NEXT(mprotect);
	NEXT(sbrk);
}
#endif

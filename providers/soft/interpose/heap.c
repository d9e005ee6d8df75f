// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/* libc's allocator unmaps memory with calls that can't be interposed, so its own functions are. */
#include <dlfcn.h>
#include <limits.h>

#include "interpose/holds.h"
#include "interpose/next.h"

enum { TRIM_THRESHOLD = -1 }; /* M_TRIM_THRESHOLD */

size_t usable_size(void *block) __asm__("malloc_usable_size") __attribute__((weak));
int set_heap_option(int option, int value) __asm__("mallopt") __attribute__((weak));

static bool knows_sizes, keeps_heap;

/*
 * A freed block that stays mapped keeps its pages, as on hardware, and a cached MR may rightly be used for the
 * next block there. But any later free() could trim the heap, so from now on none does.
 */
static void keep_heap(void)
{
	if (set_heap_option && !__atomic_exchange_n(&keeps_heap, true, __ATOMIC_RELAXED))
		set_heap_option(TRIM_THRESHOLD, -1);
}

/* A block of less than half a page is never a mapping of its own. */
static bool hold_block(void *block, struct hold *hold)
{
	size_t size;

	if (!block || !vshim_soft_has_pins(&vshim_soft_process) || !LOAD(knows_sizes, RELAXED))
		return false;
	size = usable_size(block);
	hold->start = (uintptr_t)block;
	hold->end = hold->start + size;
	if (size >= (size_t)getpagesize() / 2)
		return vshim_soft_hold(&vshim_soft_process, hold);
	if (!LOAD(keeps_heap, RELAXED) && vshim_soft_is_pinned(&vshim_soft_process, block, size))
		keep_heap();
	return false;
}

/* An MR may cover more of the pages that have gone than the block did. */
static void settle_block(const struct hold *hold, bool is_live)
{
	size_t left = vshim_soft_mapped_size(hold);
	struct hold gone = hold_of_pages(u64_to_ptr(hold->start + left),
					 hold->end - hold->start - left, hold->unmapping);

	vshim_soft_settle(&vshim_soft_process, hold, left, hold->start, is_live);
	vshim_soft_lose(&vshim_soft_process, &gone);
	if (left)
		keep_heap();
}

static bool has_next_free(void);

INTERPOSE(void, free, void *block)
{
	struct hold hold = { .unmapping = UNMAPPING("free") };
	bool holds = hold_block(block, &hold);

	if (has_next_free())
		NEXT(free)(block);
	if (holds)
		settle_block(&hold, false);
}

INTERPOSE(void *, realloc, void *block, size_t size)
{
	struct hold hold = { .unmapping = UNMAPPING("realloc") };
	bool holds = hold_block(block, &hold);
	void *result = NEXT(realloc)(block, size);

	if (holds)
		settle_block(&hold, (uintptr_t)result == hold.start ?
					    size >= hold.end - hold.start :
					    !result && size);
	return result;
}

INTERPOSE(int, malloc_trim, size_t pad)
{
	return LOAD(keeps_heap, RELAXED) ? 0 : NEXT(malloc_trim)(pad);
}

#ifdef SOFT_STATIC
static bool has_next_free(void)
{
	return true;
}

__attribute__((constructor)) static void prepare_heap(void)
{
	knows_sizes = usable_size;
}
#else
/* dlsym() may free the last error's text. That block is left, as free() is what is being looked up. */
static bool has_next_free(void)
{
	static bool is_looking;

	if (!LOAD(next_free, RELAXED) && !__atomic_exchange_n(&is_looking, true, __ATOMIC_RELAXED))
		NEXT(free);
	return LOAD(next_free, RELAXED);
}

/* An allocator that replaces libc's need not replace malloc_usable_size(). */
__attribute__((constructor)) static void prepare_heap(void)
{
	Dl_info of_free, of_size;

	NEXT(realloc);
	knows_sizes = has_next_free() && usable_size && dladdr((void *)next_free, &of_free) &&
		      dladdr((void *)usable_size, &of_size) &&
		      of_free.dli_fbase == of_size.dli_fbase;
}
#endif

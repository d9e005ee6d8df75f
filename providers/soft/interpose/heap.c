// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/* libc's allocator unmaps memory with calls that can't be interposed, so its own functions are. */
#include <dlfcn.h>

#include "interpose/invalidation.h"
#include "interpose/next.h"
#include "memory/pages.h"

size_t usable_size(void *block) __asm__("malloc_usable_size") __attribute__((weak));

static bool knows_sizes;

/* A call that may give a block back. */
struct release {
	struct invalidation block;
	bool is_watched, is_pinned;
	uint32_t newest_pin;
	char *heap_end;
};

#if HAS_GLIBC_MALLOC
extern void *current_break __asm__("__curbrk");

/* Under UCX's hook even sbrk(0) sets the break, and so may undo another thread's growth of the heap. */
static char *heap_end(void)
{
	return LOAD(current_break, RELAXED);
}
#else
static char *heap_end(void)
{
	return NULL;
}
#endif

/* In glibc, just the blocks that are mappings of their own end with a page. */
static bool may_be_unmapped(const struct invalidation *block)
{
	uintptr_t page = (uintptr_t)getpagesize();

	return block->end - block->start >= page / 2 && (!HAS_GLIBC_MALLOC || !(block->end % page));
}

/*
 * A block that stays in the heap keeps its pages, as on hardware, and a cached MR may rightly be used for the
 * next block there. But any later call may trim the heap.
 */
static void release_begin(struct release *release, void *block, struct unmapping unmapping)
{
	release->is_watched = vshim_soft_has_pins(&vshim_soft_process);
	if (!release->is_watched)
		return;
	release->newest_pin = vshim_soft_newest_pin(&vshim_soft_process);
	release->heap_end = heap_end();
	release->block = (struct invalidation){ .start = (uintptr_t)block,
						.end = (uintptr_t)block,
						.unmapping = unmapping };
	if (block && LOAD(knows_sizes, RELAXED))
		release->block.end += usable_size(block);
	vshim_soft_watch_block(&vshim_soft_process, &release->block);
	release->is_pinned = may_be_unmapped(&release->block) &&
			     vshim_soft_invalidate_start(&vshim_soft_process, &release->block);
}

/* An MR may cover more of the pages that have gone than the block did. */
static void release_lose(const struct release *release, uintptr_t start, uintptr_t end)
{
	struct invalidation gone =
		page_range(u64_to_ptr(start), end - start, release->block.unmapping);

	vshim_soft_lose(&vshim_soft_process, &gone, release->newest_pin);
}

static void release_end(const struct release *release)
{
	const struct invalidation *block = &release->block;
	uintptr_t end, old_end;

	if (!release->is_watched)
		return;
	if (release->is_pinned) {
		size_t left = vshim_soft_mapped_size(block);

		vshim_soft_invalidate_end(&vshim_soft_process, block, left, block->start);
		release_lose(release, block->start + left, block->end);
	}
	end = (uintptr_t)heap_end();
	if (block->start > end)
		vshim_soft_find_trimmed(&vshim_soft_process, block);
	old_end = (uintptr_t)release->heap_end;
	if (end >= old_end)
		return;
	end += -end % (uintptr_t)getpagesize();
	release_lose(release, end, max(end, old_end));
}

static bool has_next_free(void);

INTERPOSE(void, free, void *block)
{
	struct release release;

	if (!block || !has_next_free())
		return;
	release_begin(&release, block, UNMAPPING("free"));
	NEXT(free)(block);
	release_end(&release);
}

INTERPOSE(void *, realloc, void *block, size_t size)
{
	struct release release;

	release_begin(&release, block, UNMAPPING("realloc"));
	block = NEXT(realloc)(block, size);
	release_end(&release);
	return block;
}

/* It discards the pages of free blocks in the middle of every heap too. */
INTERPOSE(int, malloc_trim, size_t pad)
{
	struct invalidation all = { .end = UINTPTR_MAX, .unmapping = UNMAPPING("malloc_trim") };
	struct release release;
	int result;

	release_begin(&release, NULL, all.unmapping);
	result = NEXT(malloc_trim)(pad);
	release_end(&release);
	vshim_soft_find_lost(&vshim_soft_process, &all, SEARCH_TRIMMED);
	return result;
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

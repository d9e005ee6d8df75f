// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/* libc unmaps a finished thread's stack and an unloaded library with calls that can't be interposed. */
#include <pthread.h>

#include "interpose/invalidation.h"
#include "interpose/next.h"

/* LinuxThreads has none. */
int get_thread_attributes(pthread_t thread,
			  pthread_attr_t *attributes) __asm__("pthread_getattr_np")
	__attribute__((weak));
int get_stack(const pthread_attr_t *attributes, void **start,
	      size_t *size) __asm__("pthread_attr_getstack") __attribute__((weak));

static struct invalidation stack_range(pthread_t thread, struct unmapping unmapping)
{
	pthread_attr_t attributes;
	void *start = NULL;
	size_t size = 0;

	if (vshim_soft_has_pins(&vshim_soft_process) && thread && get_thread_attributes &&
	    get_stack && !get_thread_attributes(thread, &attributes)) {
		get_stack(&attributes, &start, &size);
		pthread_attr_destroy(&attributes);
	}
	return page_range(start, size, unmapping);
}

/* glibc may keep the stack for another thread, and then discards only the most of it. */
INTERPOSE(int, pthread_join, pthread_t thread, void **result)
{
	struct invalidation stack = stack_range(thread, UNMAPPING("the end of a thread"));
	int error = NEXT(pthread_join)(thread, result);

	vshim_soft_watch_block(&vshim_soft_process, &stack);
	vshim_soft_find_lost(&vshim_soft_process, &stack, SEARCH_TRIMMED);
	return error;
}

#ifndef SOFT_STATIC
INTERPOSE(int, dlclose, void *library)
{
	struct invalidation all = { .end = UINTPTR_MAX, .unmapping = UNMAPPING("dlclose") };
	int result = NEXT(dlclose)(library);

	vshim_soft_find_lost(&vshim_soft_process, &all, SEARCH_UNMAPPED);
	return result;
}
#endif

// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "base/linuxthreads.h"

#if HAS_LINUXTHREADS
#include <string.h>

#include "base/futex_mutex.h"
#include "base/heap.h"

/* The futex is the recursion count, which starts as 0, and which libc never uses in a default mutex. */
int linuxthreads_mutex_trylock(pthread_mutex_t *mutex)
{
	return futex_mutex_try(&mutex->__m_count) ? 0 : EBUSY;
}

int linuxthreads_mutex_lock(pthread_mutex_t *mutex)
{
	futex_mutex_lock(&mutex->__m_count);
	return 0;
}

int linuxthreads_mutex_unlock(pthread_mutex_t *mutex)
{
	futex_mutex_unlock(&mutex->__m_count);
	return 0;
}

/* malloc() has no argument that could lead to the heap. */
static struct heap linuxthreads_heap = HEAP_INITIALIZER;

void *linuxthreads_malloc(size_t size)
{
	return heap_alloc(&linuxthreads_heap, size, 1);
}

void *linuxthreads_calloc(size_t count, size_t size)
{
	size_t total = size && count > SIZE_MAX / size ? SIZE_MAX : count * size;
	void *memory = linuxthreads_malloc(total);

	return memory && !heap_maps_alone(total) ? memset(memory, 0, total) : memory;
}

void *linuxthreads_realloc(void *memory, size_t size)
{
	return heap_resize(&linuxthreads_heap, memory, size);
}

int linuxthreads_posix_memalign(void **memory, size_t alignment, size_t size)
{
	*memory = heap_alloc(&linuxthreads_heap, size, alignment);
	return *memory ? 0 : errno;
}

void linuxthreads_free(void *memory)
{
	heap_free(&linuxthreads_heap, memory);
}

void linuxthreads_forked(void)
{
	linuxthreads_heap = (struct heap)HEAP_INITIALIZER;
}
#endif

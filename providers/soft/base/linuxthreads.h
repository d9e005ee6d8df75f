/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/*
 * On LinuxThreads the device has mutexes and a heap of its own, under the standard names. A thread that waits
 * for one of libc's locks, malloc()'s included, is woken by a signal to its process ID. The device's thread may
 * share that ID with the program (see thread.h), which could then take the signal.
 *
 * The build includes this header ahead of every file but those of interpose/ and run/. On other libcs it
 * changes nothing.
 */
#ifndef SOFT_BASE_LINUXTHREADS_H
#define SOFT_BASE_LINUXTHREADS_H

#include <pthread.h>
#include <stdlib.h>

#include "base/util.h"

#if defined(__UCLIBC__) && !defined(__UCLIBC_HAS_THREADS_NATIVE__)
#define HAS_LINUXTHREADS 1

/* For mutexes of the default kind. These keep errno. */
INTERNAL int linuxthreads_mutex_lock(pthread_mutex_t *mutex);
INTERNAL int linuxthreads_mutex_trylock(pthread_mutex_t *mutex);
INTERNAL int linuxthreads_mutex_unlock(pthread_mutex_t *mutex);

INTERNAL void *linuxthreads_malloc(size_t size);
INTERNAL void *linuxthreads_calloc(size_t count, size_t size);
INTERNAL void *linuxthreads_realloc(void *memory, size_t size);
INTERNAL int linuxthreads_posix_memalign(void **memory, size_t alignment, size_t size);
INTERNAL void linuxthreads_free(void *memory);

/* In a forked child: starts a new heap, as another thread may have been changing the parent's. */
INTERNAL void linuxthreads_forked(void);

#define pthread_mutex_lock linuxthreads_mutex_lock
#define pthread_mutex_trylock linuxthreads_mutex_trylock
#define pthread_mutex_unlock linuxthreads_mutex_unlock
#define malloc linuxthreads_malloc
#define calloc linuxthreads_calloc
#define realloc linuxthreads_realloc
#define posix_memalign linuxthreads_posix_memalign
#define free linuxthreads_free
#else
#define HAS_LINUXTHREADS 0

static inline void linuxthreads_forked(void)
{
}
#endif

#endif

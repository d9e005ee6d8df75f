/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/*
 * A thread for the device. It is one of libc's wherever libc can start any.
 *
 * qemu-user refuses the clone() flags of LinuxThreads, and accepts those of NPTL. There the thread is cloned
 * with NPTL's flags, and has its own errno, cancellation state and thread-specific data. A cloned thread must
 * never wait for one of libc's locks: see linuxthreads.h.
 */
#ifndef SOFT_BASE_THREAD_H
#define SOFT_BASE_THREAD_H

#include <pthread.h>
#include <stdbool.h>

#include "base/race.h"
#include "base/util.h"

/* Starts as zeros, and may be started again once it has been joined. */
struct thread {
	pthread_t id;
	char *stack_top; /* if the thread is cloned; the stack is kept for the next start */
	uint32_t state; /* of a cloned thread; the kernel clears this futex as the thread ends */
};

/* The thread inherits the signal mask, and may use that one key. Returns an errno. */
INTERNAL int thread_start(struct thread *thread, pthread_key_t key, void *(*body)(void *),
			  void *argument);
INTERNAL void thread_join(struct thread *thread);

/* If so, the program can have no threads of its own. */
static inline bool thread_is_cloned(const struct thread *thread)
{
	return LOAD(thread->stack_top, RELAXED);
}

#endif

/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/*
 * The process in which the device is a guest, and what the device holds there. No lock is taken for
 * fork(), so a child must be able to read these tables at any moment.
 */
#ifndef SOFT_BASE_HOST_H
#define SOFT_BASE_HOST_H

#include <pthread.h>
#include <signal.h>
#include <stdbool.h>

#include "base/fd_table.h"
#include "base/list.h"
#include "base/thread.h"

/* What a thread had before its signals were blocked and its cancellation disabled. */
struct interruptions {
	sigset_t signals;
	int cancel_state;
};

struct host {
	pthread_key_t is_inside; /* set in a thread while it runs the device's code */
	struct thread thread; /* the background thread */

	/* Held from the call that makes a descriptor until the descriptor is recorded or closed. */
	pthread_mutex_t lock;
	uint32_t lock_count; /* odd while the lock is held */
	uint32_t open_count; /* the same, for host_lock_to_open() alone */
	struct interruptions opener;
	int placeholders[3]; /* for standard descriptors that are closed */

	struct fd_table private_fds;
	struct list mappings, lingering_pipes;
};

/* Signals for faults stay unblocked, or the kernel would kill the process for one. */
INTERNAL void interruptions_disable(struct interruptions *saved);
INTERNAL void interruptions_restore(const struct interruptions *saved);

/* For the data path, where a signal handler may fork(), and fork() takes malloc()'s locks. */
INTERNAL void *malloc_uninterrupted(size_t size);
INTERNAL void free_uninterrupted(void *memory);

/* Returns false in a signal handler that has interrupted the device, and so can take no lock. */
INTERNAL bool host_enter(struct host *host);
INTERNAL void host_leave(struct host *host);
INTERNAL bool thread_is_inside(pthread_key_t key);

/* With interruptions disabled. The holder must not call malloc() or free(): see alloc.h. */
INTERNAL void host_lock(struct host *host);
INTERNAL void host_unlock(struct host *host);

/*
 * As host_lock(), but disables interruptions itself, and ensures that no new descriptor is 0, 1 or 2,
 * where the program's stdio could reach it. The second function keeps errno.
 */
INTERNAL void host_lock_to_open(struct host *host);
INTERNAL void host_unlock_after_open(struct host *host);

#endif

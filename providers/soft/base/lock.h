/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* A mutex that threads which only poll leave to threads which wait. */
#ifndef SOFT_BASE_LOCK_H
#define SOFT_BASE_LOCK_H

#include <pthread.h>
#include <sched.h>
#include <stdbool.h>

#include "base/futex_mutex.h"
#include "base/race.h"

enum { MAX_LOCK_YIELDS = 1000 };

struct lock {
	int word, waiters;
	bool is_watched; /* by a race detector, which understands only the next */
	pthread_mutex_t mutex;
};

static inline void lock_init(struct lock *lock)
{
	*lock = (struct lock){ .is_watched = vshim_spin_is_watched };
	pthread_mutex_init(&lock->mutex, NULL);
}

static inline bool lock_take_if_free(struct lock *lock)
{
	return __builtin_expect(lock->is_watched, false) ? !pthread_mutex_trylock(&lock->mutex) :
							   futex_mutex_try(&lock->word);
}

static inline void lock_acquire(struct lock *lock)
{
	if (__builtin_expect(lock_take_if_free(lock), true))
		return;
	ADD(lock->waiters, 1);
	if (lock->is_watched)
		pthread_mutex_lock(&lock->mutex);
	else
		futex_mutex_lock(&lock->word);
	ADD(lock->waiters, -1);
}

static inline bool lock_try(struct lock *lock)
{
	return !LOAD(lock->waiters, RELAXED) && lock_take_if_free(lock);
}

/* For a thread that has just released the lock, and would get it back before a waiter has woken. */
static inline void lock_acquire_last(struct lock *lock)
{
	for (int turn = 0; turn < MAX_LOCK_YIELDS && LOAD(lock->waiters, RELAXED); turn++)
		sched_yield();
	lock_acquire(lock);
}

static inline void lock_release(struct lock *lock)
{
	if (__builtin_expect(lock->is_watched, false))
		pthread_mutex_unlock(&lock->mutex);
	else
		futex_mutex_unlock(&lock->word);
}

#endif

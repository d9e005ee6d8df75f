// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/* The word is 0 when free. Taking it needs only an atomic exchange, and releasing it a store. */
#include <errno.h>
#include <pthread.h>
#include <stdbool.h>
#include <verbshim/arch/select.h>
#include <verbshim/spinlock.h>

#include "annotate.h"
#include "backoff.h"

_Static_assert(sizeof(vshim_spinlock_t) == sizeof(pthread_spinlock_t), "fits libc's type");

/* Elsewhere the atomic load could be a library call, and that library may be built on this lock. */
static bool is_held(vshim_spinlock_t *lock)
{
#if __GCC_ATOMIC_INT_LOCK_FREE == 2
	return __atomic_load_n(lock, __ATOMIC_RELAXED);
#else
	return *lock;
#endif
}

int vshim_spin_init(vshim_spinlock_t *lock, int pshared)
{
	if (pshared != PTHREAD_PROCESS_PRIVATE && pshared != PTHREAD_PROCESS_SHARED)
		return EINVAL;
	*lock = 0;
	ANNOTATE(ANNOTATE_RWLOCK_CREATE(lock));
	return 0;
}

int vshim_spin_destroy(vshim_spinlock_t *lock)
{
	if (is_held(lock))
		return EBUSY;
	ANNOTATE(ANNOTATE_RWLOCK_DESTROY(lock));
	return 0;
}

/* On x86 the exchange also fences write-combining stores, which rdma-core counts on. */
int vshim_spin_trylock(vshim_spinlock_t *lock)
{
	annotate_word(lock);
	if (VSHIM_ARCH_TEST_AND_SET(lock))
		return EBUSY;
	ANNOTATE(ANNOTATE_RWLOCK_ACQUIRED(lock, 1));
	return 0;
}

int vshim_spin_lock(vshim_spinlock_t *lock)
{
	unsigned int round = 0;

	/* Waiters only read, so that they don't take the cache line from the holder. */
	while (vshim_spin_trylock(lock)) {
		do
			vshim_backoff(&round);
		while (is_held(lock));
	}
	return 0;
}

int vshim_spin_unlock(vshim_spinlock_t *lock)
{
	ANNOTATE(ANNOTATE_RWLOCK_RELEASED(lock, 1));
	__sync_lock_release(lock);
	return 0;
}

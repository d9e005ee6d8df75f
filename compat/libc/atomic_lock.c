// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "atomic_lock.h"

#include <stdint.h>
#include <verbshim/spinlock.h>

enum { LOCKS = 16, CACHE_LINE = 64 };

/* Exported, so that the loader gives a program and its libraries one table between them. */
struct vshim_padded_lock {
	_Alignas(CACHE_LINE) vshim_spinlock_t lock;
} vshim_atomic_locks[LOCKS] = { 0 };

static vshim_spinlock_t *lock_of(const volatile void *object)
{
	return &vshim_atomic_locks[(uintptr_t)object / CACHE_LINE % LOCKS].lock;
}

void vshim_atomic_lock(const volatile void *object)
{
	__sync_synchronize();
	vshim_spin_lock(lock_of(object));
}

void vshim_atomic_unlock(const volatile void *object)
{
	vshim_spin_unlock(lock_of(object));
	__sync_synchronize();
}

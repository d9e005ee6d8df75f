/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/*
 * POSIX's spinlock, on any libc and on CPUs without compare-and-swap. Where libc lacks
 * pthread_spin_*, the overlay gives these functions those names.
 *
 * Each returns 0 or an error number, leaves errno alone and is no cancellation point.
 */
#ifndef VSHIM_SPINLOCK_H
#define VSHIM_SPINLOCK_H

#ifdef __cplusplus
extern "C" {
#endif

/* As large as pthread_spinlock_t, but a lock is used through one family of functions only. */
typedef volatile int vshim_spinlock_t;

#define VSHIM_SPINLOCK_INITIALIZER 0

/* Any lock in shared memory works between processes. EINVAL: pshared is no PTHREAD_PROCESS_*. */
int vshim_spin_init(vshim_spinlock_t *lock, int pshared);

/* EBUSY: the lock is held. */
int vshim_spin_destroy(vshim_spinlock_t *lock);

/* Spins briefly and then sleeps, so the holder runs whatever its priority or CPU. */
int vshim_spin_lock(vshim_spinlock_t *lock);

/* EBUSY: the lock is held. */
int vshim_spin_trylock(vshim_spinlock_t *lock);

int vshim_spin_unlock(vshim_spinlock_t *lock);

#ifdef __cplusplus
}
#endif

#endif

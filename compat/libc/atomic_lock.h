/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
#ifndef VSHIM_ATOMIC_LOCK_H
#define VSHIM_ATOMIC_LOCK_H

/* Takes and releases the lock that stands for this address. Each is a full fence. */
void vshim_atomic_lock(const volatile void *object);
void vshim_atomic_unlock(const volatile void *object);

#endif

// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/* LinuxThreads defines _POSIX_SPIN_LOCKS and the type, yet has no functions. */
#define _GNU_SOURCE
#include <pthread.h>

int (*volatile probe)(pthread_spinlock_t *) = pthread_spin_lock;

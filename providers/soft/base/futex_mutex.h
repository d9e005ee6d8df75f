/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* A mutex of one word, which starts as 0. Unless threads meet, it costs no call. These keep errno. */
#ifndef SOFT_BASE_FUTEX_MUTEX_H
#define SOFT_BASE_FUTEX_MUTEX_H

#include <stdbool.h>

#include "base/util.h"

enum { MUTEX_FREE, MUTEX_HELD, MUTEX_CONTENDED };

INTERNAL void futex_mutex_lock(int *word);
INTERNAL void futex_mutex_wake(int *word);

/* NOLINTNEXTLINE(readability-non-const-parameter) */
static inline bool futex_mutex_try(int *word)
{
	return __atomic_compare_exchange_n(word, &(int){ MUTEX_FREE }, MUTEX_HELD, false,
					   __ATOMIC_ACQUIRE, __ATOMIC_RELAXED);
}

static inline void futex_mutex_unlock(int *word)
{
	if (__atomic_exchange_n(word, MUTEX_FREE, __ATOMIC_RELEASE) == MUTEX_CONTENDED)
		futex_mutex_wake(word);
}

#endif

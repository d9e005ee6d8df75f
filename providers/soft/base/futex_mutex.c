// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "base/futex_mutex.h"

#include "libc/futex.h"

static void mutex_futex(int *word, int operation, uint32_t value)
{
	int cause = errno;

	vshim_futex(word, operation | FUTEX_PRIVATE_FLAG, value, NULL, 0);
	errno = cause;
}

SLOW_PATH void futex_mutex_lock(int *word)
{
	if (futex_mutex_try(word))
		return;
	while (__atomic_exchange_n(word, MUTEX_CONTENDED, __ATOMIC_ACQUIRE))
		mutex_futex(word, FUTEX_WAIT, MUTEX_CONTENDED);
}

SLOW_PATH void futex_mutex_wake(int *word)
{
	mutex_futex(word, FUTEX_WAKE, 1);
}

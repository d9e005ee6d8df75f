// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/* A condition variable that is only LinuxThreads' lock and list has no room for a clock. */
#include <pthread.h>

#ifdef _PTHREAD_DESCR_DEFINED
_Static_assert(sizeof(pthread_cond_t) > sizeof(struct _pthread_fastlock) + sizeof(_pthread_descr),
	       "the clock is not stored");
#endif

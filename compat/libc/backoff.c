// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "backoff.h"

#include <errno.h>
#include <pthread.h>
#include <time.h>
#include <verbshim/arch/select.h>

enum {
	SPINS = 128,
	FIRST_SLEEP_NS = 2000,
	DOUBLINGS = 8, /* to half a millisecond */
};

/*
 * A timed sleep, because sched_yield() never lets a lower priority run, and a futex would need an
 * atomic instruction in every unlock.
 */
static void sleep_for(long nanoseconds)
{
	struct timespec duration = { .tv_nsec = nanoseconds };
	int saved_errno = errno;
	int cancel_state;

	pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &cancel_state);
	nanosleep(&duration, NULL);
	pthread_setcancelstate(cancel_state, &cancel_state);
	errno = saved_errno;
}

void vshim_backoff(unsigned int *round)
{
	if (*round < SPINS)
		VSHIM_ARCH_RELAX();
	else
		sleep_for((long)FIRST_SLEEP_NS << (*round - SPINS));
	if (*round < SPINS + DOUBLINGS)
		++*round;
}

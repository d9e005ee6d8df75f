// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/*
 * LinuxThreads accepts pthread_condattr_setclock() and then waits by the real-time clock anyway.
 *
 * The clock is kept in the condition variable itself, so that every library agrees on it and none
 * is left over in reused memory. Its internal lock has two words and uses one: the first on a CPU
 * with compare-and-swap, else the second. The other takes a mark that neither could hold otherwise.
 */
#include <errno.h>
#include <pthread.h>
#include <stdbool.h>
#include <stdint.h>
#include <time.h>

#undef pthread_cond_init
#undef pthread_cond_timedwait

enum {
	MONOTONIC_MARK = 6, /* not 0, not a test-and-set's value, not an aligned pointer */
	NS_PER_SECOND = 1000000000,
	LONGEST_WAIT_SECONDS = 24 * 60 * 60, /* keeps the sum within a 32-bit time_t */
};

/* A recursive mutex has the same kind of internal lock, and can be held while we look. */
static bool lock_uses_first_word(void)
{
	pthread_mutex_t sample = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;
	bool used;

	pthread_mutex_lock(&sample);
	used = sample.__m_lock.__status;
	pthread_mutex_unlock(&sample);
	return used;
}

int vshim_cond_init(pthread_cond_t *cond, const pthread_condattr_t *attr)
{
	clockid_t clock = CLOCK_REALTIME;
	int error = pthread_cond_init(cond, attr);

	if (!error && attr)
		error = pthread_condattr_getclock(attr, &clock);
	if (error || clock != CLOCK_MONOTONIC)
		return error;
	if (lock_uses_first_word())
		cond->__c_lock.__spinlock = MONOTONIC_MARK;
	else
		cond->__c_lock.__status = MONOTONIC_MARK;
	return 0;
}

static int64_t nanoseconds_until(const struct timespec *deadline)
{
	struct timespec now;

	clock_gettime(CLOCK_MONOTONIC, &now);
	if (deadline->tv_sec < now.tv_sec)
		return 0;
	if (deadline->tv_sec - now.tv_sec > LONGEST_WAIT_SECONDS)
		return (int64_t)LONGEST_WAIT_SECONDS * NS_PER_SECOND;
	return (int64_t)(deadline->tv_sec - now.tv_sec) * NS_PER_SECOND + deadline->tv_nsec -
	       now.tv_nsec;
}

static struct timespec real_time_after(int64_t nanoseconds)
{
	struct timespec time;

	clock_gettime(CLOCK_REALTIME, &time);
	if (nanoseconds > 0) {
		nanoseconds += time.tv_nsec;
		time.tv_sec += (time_t)(nanoseconds / NS_PER_SECOND);
		time.tv_nsec = (long)(nanoseconds % NS_PER_SECOND);
	}
	return time;
}

int vshim_cond_timedwait(pthread_cond_t *cond, pthread_mutex_t *mutex,
			 const struct timespec *deadline)
{
	struct timespec real_deadline;
	int error;

	if (cond->__c_lock.__status != MONOTONIC_MARK &&
	    cond->__c_lock.__spinlock != MONOTONIC_MARK)
		return pthread_cond_timedwait(cond, mutex, deadline);
	if (deadline->tv_nsec < 0 || deadline->tv_nsec >= NS_PER_SECOND)
		return EINVAL;

	real_deadline = real_time_after(nanoseconds_until(deadline));
	error = pthread_cond_timedwait(cond, mutex, &real_deadline);

	/* If the real-time clock was set forward, that was a spurious wake-up, not a timeout. */
	return error == ETIMEDOUT && nanoseconds_until(deadline) > 0 ? 0 : error;
}

// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/* The kernel's id of another thread is libc's secret, so only the caller's CPUs can be reached. */
#include <errno.h>
#include <pthread.h>
#include <sched.h>

#include "error_number.h"

int vshim_setaffinity(pthread_t thread, size_t size, const cpu_set_t *cpus)
{
	int saved_errno = errno;

	if (!pthread_equal(thread, pthread_self()))
		return EOPNOTSUPP;
	return error_number(sched_setaffinity(0, size, cpus), saved_errno);
}

int vshim_getaffinity(pthread_t thread, size_t size, cpu_set_t *cpus)
{
	int saved_errno = errno;

	if (!pthread_equal(thread, pthread_self()))
		return EOPNOTSUPP;
	return error_number(sched_getaffinity(0, size, cpus), saved_errno);
}

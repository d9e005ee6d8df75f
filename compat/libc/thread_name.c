// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/* The kernel's id of another thread is libc's secret, so only the caller can be named. */
#include <errno.h>
#include <pthread.h>
#include <string.h>
#include <sys/prctl.h>

#include "error_number.h"

enum { LONGEST_NAME = 15 };

int vshim_setname(pthread_t thread, const char *name)
{
	int saved_errno = errno;

	if (strlen(name) > LONGEST_NAME)
		return ERANGE;
	if (!pthread_equal(thread, pthread_self()))
		return EOPNOTSUPP;
	return error_number(prctl(PR_SET_NAME, name, 0UL, 0UL, 0UL), saved_errno);
}

// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "harness/threads.h"

#include <errno.h>
#include <pthread.h>

static void *do_nothing(void *argument)
{
	return argument;
}

/* LinuxThreads returns EAGAIN for any failure, but leaves clone()'s own cause in errno. */
static bool threads_are_refused(void)
{
	pthread_t thread;
	int error;

	errno = 0;
	error = pthread_create(&thread, NULL, do_nothing, NULL);
	if (!error)
		pthread_join(thread, NULL);
	return error == EAGAIN && errno == EINVAL;
}

int skip_if_thread_refused(int result)
{
	int cause = errno;

	if ((result < 0 ? cause : result) == EAGAIN && threads_are_refused())
		skip_because("needs a thread, and this system refuses libc's flags for clone()");
	errno = cause;
	return result;
}

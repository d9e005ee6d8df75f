// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "interpose/state.h"

#include <stdlib.h>

#include "interpose/acks.h"

struct process vshim_soft_process = { .membership = PTHREAD_MUTEX_INITIALIZER,
				      .count_acks = vshim_soft_count_acks };

static void before_fork(void)
{
	vshim_soft_forks(&vshim_soft_process, 1);
}

static void in_parent(void)
{
	vshim_soft_forks(&vshim_soft_process, -1);
}

static void in_child(void)
{
	vshim_soft_forked(&vshim_soft_process);
}

/* These take no lock, so no order of the program's own handlers can deadlock with ours. */
static void watch_forks(void)
{
	pthread_atfork(before_fork, in_parent, in_child);
}

int vshim_soft_open_device(int device, provider_wrapper *wrap_provider)
{
	static pthread_once_t once = PTHREAD_ONCE_INIT;

	pthread_once(&once, watch_forks);
	return vshim_soft_open(&vshim_soft_process, device, wrap_provider);
}

#if VSHIM_HAVE_VALGRIND && defined(__GLIBC__)
/* Helgrind blames a thread that holds a lock as the process ends. */
static void stop_thread(__attribute__((unused)) int status, __attribute__((unused)) void *unused)
{
	vshim_soft_exits(&vshim_soft_process, true);
}
#endif

__attribute__((destructor)) static void before_exit(void)
{
#if VSHIM_HAVE_VALGRIND && defined(__GLIBC__)
	/* What on_exit() registers during one destructor runs after them all, as they may use the device. */
	if (RUNNING_ON_VALGRIND && !on_exit(stop_thread, NULL))
		return;
#endif
	vshim_soft_exits(&vshim_soft_process, false);
}

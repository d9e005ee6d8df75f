/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* The program's waits for descriptors, which may be waits for a CQ's event: see check/waiters.h. */
#ifndef SOFT_UAPI_WAITS_H
#define SOFT_UAPI_WAITS_H

#include <poll.h>

#include "uapi/process.h"

struct waiter;

/*
 * Before a poll(), a select(), and a wait for one descriptor, which may be an epoll. caller is the call's
 * return address. Each keeps errno, and its result is for vshim_soft_wait_ends().
 */
struct waiter *vshim_soft_poll_starts(struct process *process, const struct pollfd *fds,
				      nfds_t count, const void *caller);
struct waiter *vshim_soft_select_starts(struct process *process, int count,
					const unsigned long *readable, const void *caller);
struct waiter *vshim_soft_wait_starts(struct process *process, int fd, const void *caller);

void vshim_soft_wait_ends(struct waiter *waiter);

#endif

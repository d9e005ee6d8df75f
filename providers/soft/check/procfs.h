/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* What /proc knows of the program's threads and epolls. Each is called after host_enter(), and keeps errno. */
#ifndef SOFT_CHECK_PROCFS_H
#define SOFT_CHECK_PROCFS_H

#include <sys/types.h>

#include "base/host.h"

struct thread_status {
	bool is_asleep; /* in a system call; false if the thread has ended */
	bool is_alone; /* but for the device's own thread */
};

INTERNAL struct thread_status procfs_thread(struct host *host, pid_t tid);

/* Whether fd is that file, or an epoll that would report the file readable, directly or through others. */
INTERNAL bool procfs_fd_watches(struct host *host, int fd, uint32_t identity);

#endif

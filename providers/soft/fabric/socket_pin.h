/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/*
 * connect(), sendmsg() and chmod() follow links, and in a shared fabric another user may put one under any name at any
 * moment. So there a socket's name is opened and checked, and the call goes through that descriptor, in OWN_FDS.
 */
#ifndef SOFT_FABRIC_SOCKET_PIN_H
#define SOFT_FABRIC_SOCKET_PIN_H

#include <fcntl.h>
#include <sys/stat.h>

#include "base/fd.h"
#include "fabric/description.h"

#define OWN_FDS "/proc/thread-self/fd/"

/* With the host locked to open. NULL sets errno, to ENOENT if the name is a link of either kind or no socket. */
static inline struct private_fd *socket_pin(const struct private_fd *directory, const char *name)
{
	int dir = fd_number(directory);
	struct private_fd *pin =
		fd_adopt(directory->host, openat(dir, name, O_PATH | O_NOFOLLOW | O_CLOEXEC));

	if (!pin || is_only_name(dir, name, pin->number, S_IFSOCK))
		return pin;
	fd_close(pin);
	errno = ENOENT;
	return NULL;
}

#endif

/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* RDMA netlink sockets, for the calls that are not only on sockets. */
#ifndef SOFT_INTERPOSE_SOCKETS_H
#define SOFT_INTERPOSE_SOCKETS_H

#include <stdbool.h>
#include <sys/types.h>

#include "interpose/state.h"
#include "uapi/io.h"

/* As write(). False means that fd is no such socket, and then errno is kept. */
bool vshim_soft_socket_write(int fd, const void *data, size_t size, ssize_t *result);

/* After a call that has copied a descriptor, whose result is copy. Returns that, and keeps errno. */
int vshim_soft_socket_copied(int fd, int copy);

/* After a call that has read from a descriptor. Returns its result, and keeps errno. */
ssize_t vshim_soft_socket_has_read(int fd, ssize_t result);

/* Is the result of the call, which reads a descriptor that is none of the device's. */
#define FOREIGN_READ(fd, call)                                                                     \
	(vshim_soft_will_read(&vshim_soft_process, fd),                                            \
	 vshim_soft_has_read(&vshim_soft_process, fd, vshim_soft_socket_has_read(fd, call)))

#endif

/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* The kernel's side of a NETLINK_RDMA socket. Nothing here takes a lock, or needs an open device. */
#ifndef SOFT_UAPI_NETLINK_H
#define SOFT_UAPI_NETLINK_H

#include <stdbool.h>

#include "base/fd_table.h"
#include "uapi/netlink_client.h"

/* Answers each request in what the program has sent. Returns ENOBUFS if an answer was lost. */
int vshim_soft_netlink_answer(const struct netlink_client *client, const void *data, size_t size);

/*
 * The table says which descriptors are such sockets. It holds each one's identity, so close() need not
 * be watched. The first returns an errno, and the second keeps errno.
 */
int vshim_soft_netlink_adopt(struct fd_table *sockets, int fd);
bool vshim_soft_is_netlink(struct fd_table *sockets, int fd);

#endif

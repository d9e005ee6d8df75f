// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include <errno.h>
#include <sys/socket.h>

#include "next.h"

enum { PROTOCOL_RDMA = 20 }; /* NETLINK_RDMA */

/* libibverbs would ask the real kernel for devices. Refused, it reads sysfs. */
INTERPOSE(socket, int domain, int type, int protocol)
{
	if (domain != AF_NETLINK || protocol != PROTOCOL_RDMA)
		return NEXT(socket)(domain, type, protocol);
	errno = EPROTONOSUPPORT;
	return -1;
}

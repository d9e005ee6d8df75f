/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* A context's handle of an XRC domain. The node is locked. */
#ifndef SOFT_CORE_XRC_DOMAIN_H
#define SOFT_CORE_XRC_DOMAIN_H

#include "core/object.h"

struct xrcd {
	struct object object;
	uint32_t slot; /* the same in each process that has the domain */
	struct private_fd *inode; /* keeps the inode's number from going to another file; or NULL */
};

/* As ibv_open_xrcd(): the device's domain of that file, or a new one if fd is -1. */
INTERNAL int xrcd_open(struct context *context, int fd, int flags, struct xrcd **xrcd);
INTERNAL void xrcd_close(struct xrcd *xrcd);

#endif

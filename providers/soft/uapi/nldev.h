/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* The commands of RDMA netlink that describe devices, as Linux's nldev.c has them. */
#ifndef SOFT_UAPI_NLDEV_H
#define SOFT_UAPI_NLDEV_H

#include "uapi/nlmsg.h"

/* Writes the command's answer, or the entries of its dump. Returns an errno. */
INTERNAL int nldev_run(struct nl_request *request);

#endif

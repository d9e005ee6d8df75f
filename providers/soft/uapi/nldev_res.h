/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* The commands of `rdma resource`, which show what all the fabric's processes have on a device. */
#ifndef SOFT_UAPI_NLDEV_RES_H
#define SOFT_UAPI_NLDEV_RES_H

#include "uapi/nldev_device.h"

INTERNAL int nldev_put_summary(struct nl_request *request, const struct nldev_device *device);

/* A dump has each resource of the command's type. Otherwise the request names one by its number. */
INTERNAL int nldev_put_resources(struct nl_request *request, const struct nldev_device *device);

/* The same for `rdma statistic mr`. No card has counters of an MR, so each has only its number. */
INTERNAL int nldev_put_mr_stats(struct nl_request *request, const struct nldev_device *device);

#endif

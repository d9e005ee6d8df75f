/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* The commands of `rdma statistic`. A port has its hw_counters, and no QP is ever bound to a counter. */
#ifndef SOFT_UAPI_NLDEV_STAT_H
#define SOFT_UAPI_NLDEV_STAT_H

#include "uapi/nldev_device.h"

INTERNAL int nldev_put_stats(struct nl_request *request, const struct nldev_device *device);

/* The names of the port's counters, of which none is optional. */
INTERNAL int nldev_put_stat_status(struct nl_request *request, const struct nldev_device *device);

#endif

/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
#ifndef VSHIM_GUARD_H
#define VSHIM_GUARD_H

#include <stdbool.h>

/*
 * Whether a hardware provider may open the RDMA device of this name. If not, closes cmd_fd, as any
 * failed open must, sets errno to EOPNOTSUPP and, once for each device, says why.
 */
bool vshim_guard_admits(const char *device, int cmd_fd);

#endif

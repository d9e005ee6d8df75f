/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* The device has none of uverbs' ioctl() methods, and only tells libibverbs's probe for them from the rest. */
#ifndef SOFT_UAPI_IOCTL_PROBE_H
#define SOFT_UAPI_IOCTL_PROBE_H

enum ioctl_type { IOCTL_INVALID, IOCTL_PROBE, IOCTL_COMMAND };

enum ioctl_type vshim_soft_ioctl_type(unsigned long request, const void *argument);

#endif

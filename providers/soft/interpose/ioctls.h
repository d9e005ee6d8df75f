/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
#ifndef SOFT_INTERPOSE_IOCTLS_H
#define SOFT_INTERPOSE_IOCTLS_H

/* For an RDMA ioctl() that the device refuses: tells the user if libibverbs won't fall back to write(). */
void vshim_soft_refuses_ioctl(unsigned long request, const void *argument);

#endif

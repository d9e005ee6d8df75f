// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "uapi/ioctl_probe.h"

#include <rdma/ib_user_ioctl_cmds.h>
#include <rdma/rdma_user_ioctl_cmds.h>
#include <stdint.h>

/* UVERBS_METHOD_INVOKE_WRITE, which headers before Linux 5.0 lack. */
enum { METHOD_INVOKE_WRITE = 0 };

/* The probe names a write() command, and gives it no buffers. musl's request is an int. */
enum ioctl_type vshim_soft_ioctl_type(unsigned long request, const void *argument)
{
	const struct ib_uverbs_ioctl_hdr *header = argument;

	if ((uint32_t)request != (uint32_t)RDMA_VERBS_IOCTL || !header)
		return IOCTL_INVALID;
	if (header->object_id == UVERBS_OBJECT_DEVICE && header->method_id == METHOD_INVOKE_WRITE &&
	    header->num_attrs == 1)
		return IOCTL_PROBE;
	return IOCTL_COMMAND;
}

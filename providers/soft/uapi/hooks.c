// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/* Where a checking build of a provider enters the device. */
#include "uapi/hooks.h"

#include "uapi/file.h"

void vshim_soft_take_hook(struct process *process, const struct vshim_site *site,
			  const void *address, const void *data, size_t size)
{
	struct uapi *uapi = process_uapi(process);
	int cause = errno;

	if (!uapi || !uapi->checker.barriers.node || !host_enter(&uapi->node.host))
		return;
	node_lock(&uapi->node);
	barriers_take_hook(&uapi->checker.barriers, site, address, data, size);
	node_unlock(&uapi->node);
	host_leave(&uapi->node.host);
	errno = cause;
}

// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "uapi/hooks.h"

#include "interpose/state.h"

void vshim_soft_hook(const struct vshim_site *site, const void *address, const void *data,
		     size_t size)
{
	vshim_soft_take_hook(&vshim_soft_process, site, address, data, size);
}

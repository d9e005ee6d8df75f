/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
#ifndef SOFT_UAPI_HOOKS_H
#define SOFT_UAPI_HOOKS_H

#include "check/include/barrier_hooks.h"
#include "uapi/process.h"

/* As vshim_soft_hook(). Does nothing unless the run checks barriers. */
void vshim_soft_take_hook(struct process *process, const struct vshim_site *site,
			  const void *address, const void *data, size_t size);

#endif

/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* Every provider's open and import pass through this one call, before they touch the device. */
#pragma GCC system_header
#include_next <infiniband/driver.h>

#include <verbshim/guard.h>

#ifndef _verbs_init_and_alloc_context
#define _verbs_init_and_alloc_context(device, cmd_fd, ...)                                         \
	(vshim_guard_admits((device)->name, cmd_fd) ?                                              \
		 _verbs_init_and_alloc_context(device, cmd_fd, __VA_ARGS__) :                      \
		 NULL)
#endif

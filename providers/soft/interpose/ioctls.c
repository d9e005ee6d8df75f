// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "interpose/ioctls.h"

#include <unistd.h>

#include "base/race.h"
#include "interpose/environment.h"
#include "interpose/obstacles.h"
#include "uapi/ioctl_probe.h"

/* A libibverbs that has both interfaces starts by asking which the kernel has. */
void vshim_soft_refuses_ioctl(unsigned long request, const void *argument)
{
	static bool is_known;
	enum ioctl_type type = vshim_soft_ioctl_type(request, argument);
	struct carrier carrier = vshim_soft_carrier(environ);

	if (type == IOCTL_INVALID || LOAD(is_known, RELAXED))
		return;
	STORE(is_known, true, RELAXED);
	if (type == IOCTL_COMMAND)
		vshim_soft_tell_of_ioctls(&carrier);
}

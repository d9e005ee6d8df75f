// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "memory/memlock.h"

#include <sys/resource.h>

#include "base/capability.h"
#include "base/memlock.h"

uint64_t memlock_limit(void)
{
	struct rlimit limit;

	if (getrlimit(RLIMIT_MEMLOCK, &limit) || limit.rlim_cur == RLIM_INFINITY ||
	    limit.rlim_cur == memlock_stand_in() || has_capability(CAP_IPC_LOCK))
		return NO_MEMLOCK_LIMIT;
	return limit.rlim_cur;
}

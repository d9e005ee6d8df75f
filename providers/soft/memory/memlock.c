// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "memory/memlock.h"

#include <linux/capability.h>
#include <stdbool.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "base/memlock.h"

#define INITIAL_USER_NAMESPACE 0xeffffffdU /* its inode */

/* Linux asks for the capability in the initial user namespace. */
static bool has_ipc_lock(void)
{
	struct __user_cap_header_struct header = { _LINUX_CAPABILITY_VERSION_3, 0 };
	struct __user_cap_data_struct sets[_LINUX_CAPABILITY_U32S_3] = { 0 };
	struct stat namespace;

	return !syscall(SYS_capget, &header, sets) && sets[0].effective & 1U << CAP_IPC_LOCK &&
	       (stat("/proc/self/ns/user", &namespace) ||
		namespace.st_ino == INITIAL_USER_NAMESPACE);
}

uint64_t memlock_limit(void)
{
	struct rlimit limit;

	if (getrlimit(RLIMIT_MEMLOCK, &limit) || limit.rlim_cur == RLIM_INFINITY ||
	    limit.rlim_cur == memlock_stand_in() || has_ipc_lock())
		return NO_MEMLOCK_LIMIT;
	return limit.rlim_cur;
}

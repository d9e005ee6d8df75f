// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "base/capability.h"

#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#define INITIAL_USER_NAMESPACE 0xeffffffdU /* its inode */

bool has_capability(unsigned int capability)
{
	struct __user_cap_header_struct header = { _LINUX_CAPABILITY_VERSION_3, 0 };
	struct __user_cap_data_struct sets[_LINUX_CAPABILITY_U32S_3] = { 0 };
	struct stat namespace;

	return !syscall(SYS_capget, &header, sets) &&
	       sets[capability / 32].effective & 1U << capability % 32 &&
	       (stat("/proc/self/ns/user", &namespace) ||
		namespace.st_ino == INITIAL_USER_NAMESPACE);
}

// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include <errno.h>
#include <fcntl.h>
#include <sys/auxv.h>
#include <unistd.h>

/* libc kept no copy of the vector, so this needs /proc. Without it, errno is open()'s. */
unsigned long vshim_getauxval(unsigned long type)
{
	int fd = open("/proc/self/auxv", O_RDONLY | O_CLOEXEC);
	struct {
		unsigned long type, value;
	} entry;

	if (fd < 0)
		return 0;
	while (read(fd, &entry, sizeof(entry)) == sizeof(entry) && entry.type != AT_NULL) {
		if (entry.type == type) {
			close(fd);
			return entry.value;
		}
	}
	close(fd);
	errno = ENOENT;
	return 0;
}

// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/* uClibc-ng can be built to ignore the "e" mode, which leaks descriptors into every exec. */
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#undef fopen

static int open_flags(const char *mode)
{
	int flags = O_CLOEXEC;

	if (strchr(mode, '+'))
		flags |= O_RDWR;
	else
		flags |= mode[0] == 'r' ? O_RDONLY : O_WRONLY;
	if (mode[0] != 'r')
		flags |= O_CREAT | (mode[0] == 'a' ? O_APPEND : O_TRUNC);
	return strchr(mode, 'x') ? flags | O_EXCL : flags;
}

/* The flag goes to open(): setting it afterwards would race with another thread's exec. */
FILE *vshim_fopen(const char *path, const char *mode)
{
	FILE *stream;
	int fd, error;

	if (!strchr(mode, 'e') || !strchr("rwa", mode[0]))
		return fopen(path, mode);
	fd = open(path, open_flags(mode), 0666);
	if (fd < 0)
		return NULL;
	stream = fdopen(fd, mode);
	if (!stream) {
		error = errno;
		close(fd);
		errno = error;
	}
	return stream;
}

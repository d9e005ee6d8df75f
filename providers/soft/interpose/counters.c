// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/* sysfs makes an attribute's text at each read from its start. A counter's file is rewritten before one. */
#include "interpose/counters.h"

#include <stdio.h>
#include <string.h>

#include "interpose/invalidation.h"
#include "interpose/next.h"
#include "interpose/redirect.h"
#include "uapi/counter_files.h"

static bool has_opened_counter;

static SLOW_PATH void refresh_counter(int fd)
{
	struct path_buffer buffer;
	const char *path = path_of_fd(&buffer, fd);
	int cause = errno;

	if (unredirect(path) != path && vshim_soft_refresh_counter(fabric_path(), path))
		STORE(has_opened_counter, true, RELAXED);
	errno = cause;
}

int vshim_soft_has_opened(const char *path, int fd)
{
	const char *slash = fd < 0 ? NULL : strrchr(path, '/');

	if (fd >= 0 && vshim_soft_is_counter_name(slash ? slash + 1 : path))
		refresh_counter(fd);
	return fd;
}

static bool may_be_counter(bool is_at_start)
{
	return is_at_start && LOAD(has_opened_counter, RELAXED);
}

#define FROM_START(type, name, is_at_start, fd, parameters, ...)                                   \
	INTERPOSE(type, name, SPREAD parameters)                                                   \
	{                                                                                          \
		if (may_be_counter(is_at_start))                                                   \
			refresh_counter(fd);                                                       \
		return NEXT(name)(__VA_ARGS__);                                                    \
	}

#define SEEK(name, offset_type)                                                                    \
	FROM_START(offset_type, name, !offset && whence == SEEK_SET, fd,                           \
		   (int fd, offset_type offset, int whence), fd, offset, whence)
#define FSEEK(name, offset_type)                                                                   \
	FROM_START(int, name, !offset && whence == SEEK_SET, fileno(file),                         \
		   (FILE * file, offset_type offset, int whence), file, offset, whence)
#define PREAD(name, offset_type)                                                                   \
	FROM_START(ssize_t, name, !offset, fd,                                                     \
		   (int fd, void *to, size_t size, offset_type offset), fd, to, size, offset)
#define FORTIFIED_PREAD(name, offset_type)                                                         \
	FROM_START(ssize_t, name, !offset, fd,                                                     \
		   (int fd, void *to, size_t size, offset_type offset, size_t room), fd, to, size, \
		   offset, room)

SEEK(lseek, plain_off_t)
SEEK(lseek64, int64_t)
PREAD(pread, plain_off_t)
PREAD(pread64, int64_t)
FORTIFIED_PREAD(__pread_chk, plain_off_t)
FORTIFIED_PREAD(__pread64_chk, int64_t)
FSEEK(fseek, long)
FSEEK(fseeko, plain_off_t)
FSEEK(fseeko64, int64_t)

INTERPOSE(void, rewind, FILE *file)
{
	if (may_be_counter(true))
		refresh_counter(fileno(file));
	NEXT(rewind)(file);
}

#ifndef SOFT_STATIC
/* A signal handler may be the first to call these, and can't look them up. */
__attribute__((constructor)) static void prepare_seeks(void)
{
	NEXT(lseek);
	NEXT(lseek64);
	NEXT(pread);
	NEXT(pread64);
}
#endif

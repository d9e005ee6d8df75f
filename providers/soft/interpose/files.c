// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/* Makes the device nodes exist, under every spelling that libcs have for stat() and open(). */
#include <fcntl.h>
#include <stdarg.h>
#include <string.h>

#include "next.h"

#define NODES "/dev/infiniband/uverbs"

/* It stands in as a real device that refuses every command. sysfs/ gives its numbers. */
static const char *real_path(const char *path)
{
	return path && !strncmp(path, NODES, strlen(NODES)) ? "/dev/full" : path;
}

#define STAT(name)                                                                                 \
	INTERPOSE(name, const char *path, void *status)                                            \
	{                                                                                          \
		return NEXT(name)(real_path(path), status);                                        \
	}

#define VERSIONED_STAT(name)                                                                       \
	INTERPOSE(name, int version, const char *path, void *status)                               \
	{                                                                                          \
		return NEXT(name)(version, real_path(path), status);                               \
	}

/* O_TMPFILE has O_DIRECTORY's bit in it, and old headers lack the name. */
#define OPEN(name)                                                                                 \
	INTERPOSE(name, const char *path, int flags, ...)                                          \
	{                                                                                          \
		unsigned int mode = 0;                                                             \
		va_list args;                                                                      \
                                                                                                   \
		va_start(args, flags);                                                             \
		if (flags & O_CREAT || (flags & O_DIRECTORY && flags & O_ACCMODE))                 \
			mode = va_arg(args, unsigned int);                                         \
		va_end(args);                                                                      \
		return NEXT(name)(real_path(path), flags, mode);                                   \
	}

#define FORTIFIED_OPEN(name)                                                                       \
	INTERPOSE(name, const char *path, int flags)                                               \
	{                                                                                          \
		return NEXT(name)(real_path(path), flags);                                         \
	}

STAT(stat)
STAT(stat64)
STAT(__stat_time64) /* 32-bit musl */
STAT(__stat64_time64) /* 32-bit glibc with 64-bit time */
VERSIONED_STAT(__xstat) /* glibc before 2.33 */
VERSIONED_STAT(__xstat64)
OPEN(open)
OPEN(open64)
FORTIFIED_OPEN(__open_2)
FORTIFIED_OPEN(__open64_2)

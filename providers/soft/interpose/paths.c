// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/* The calls that take a path, under each name that a libc has for them. */
#include <fcntl.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/types.h>

#include "interpose/counters.h"
#include "interpose/next.h"
#include "interpose/provider.h"
#include "interpose/redirect.h"
#include "interpose/state.h"

#define FOUND redirect(&buffer, path)
#define FOUND_AT redirect_at(&buffer, dir, path)

#define REDIRECT(type, name, parameters, ...)                                                      \
	INTERPOSE(type, name, SPREAD parameters)                                                   \
	{                                                                                          \
		struct path_buffer buffer;                                                         \
                                                                                                   \
		return NEXT(name)(__VA_ARGS__);                                                    \
	}

/* As to an ordinary user of Linux, no attribute can be written. */
static bool is_refused(const struct path_buffer *buffer, bool writes)
{
	if (!writes || !buffer->is_in_view || buffer->device != NO_DEVICE)
		return false;
	errno = EACCES;
	return true;
}

/* A counter's own refresh opens it for writing. */
static int has_opened(const char *path, int flags, int fd)
{
	return (flags & O_ACCMODE) == O_RDONLY ? vshim_soft_has_opened(path, fd) : fd;
}

/* Is the result of the call, which opens `found`, unless that is a device node. */
#define OPENED(dir, call)                                                                          \
	(found = redirect_at(&buffer, dir, path),                                                  \
	 buffer.device != NO_DEVICE && !(flags & O_PATH) ?                                         \
		 vshim_soft_open_device(buffer.device, vshim_soft_wrap_provider) :                 \
	 is_refused(&buffer, (flags & O_ACCMODE) != O_RDONLY) ? -1 :                               \
								has_opened(path, flags, call))

/* O_TMPFILE has O_DIRECTORY's bit in it, and old headers lack the name. */
#define OPEN(name, dir, parameters, ...)                                                           \
	INTERPOSE(int, name, SPREAD parameters, ...)                                               \
	{                                                                                          \
		unsigned int mode = 0;                                                             \
		struct path_buffer buffer;                                                         \
		const char *found;                                                                 \
		va_list rest;                                                                      \
                                                                                                   \
		va_start(rest, flags);                                                             \
		if (flags & O_CREAT || (flags & O_DIRECTORY && flags & O_ACCMODE))                 \
			mode = va_arg(rest, unsigned int);                                         \
		va_end(rest);                                                                      \
		return OPENED(dir, NEXT(name)(__VA_ARGS__, mode));                                 \
	}

#define FORTIFIED_OPEN(name, dir, parameters, ...)                                                 \
	INTERPOSE(int, name, SPREAD parameters)                                                    \
	{                                                                                          \
		struct path_buffer buffer;                                                         \
		const char *found;                                                                 \
                                                                                                   \
		return OPENED(dir, NEXT(name)(__VA_ARGS__));                                       \
	}

#define FOPEN(name, parameters, ...)                                                               \
	INTERPOSE(FILE *, name, SPREAD parameters)                                                 \
	{                                                                                          \
		struct path_buffer buffer;                                                         \
		const char *found = FOUND;                                                         \
		FILE *file = is_refused(&buffer, strpbrk(mode, "wa+")) ? NULL :                    \
									 NEXT(name)(__VA_ARGS__);  \
                                                                                                   \
		if (file && path)                                                                  \
			vshim_soft_has_opened(path, fileno(file));                                 \
		return file;                                                                       \
	}

OPEN(open, AT_FDCWD, (const char *path, int flags), found, flags)
OPEN(open64, AT_FDCWD, (const char *path, int flags), found, flags)
OPEN(openat, dir, (int dir, const char *path, int flags), dir, found, flags)
OPEN(openat64, dir, (int dir, const char *path, int flags), dir, found, flags)
FORTIFIED_OPEN(__open_2, AT_FDCWD, (const char *path, int flags), found, flags)
FORTIFIED_OPEN(__open64_2, AT_FDCWD, (const char *path, int flags), found, flags)
FORTIFIED_OPEN(__openat_2, dir, (int dir, const char *path, int flags), dir, found, flags)
FORTIFIED_OPEN(__openat64_2, dir, (int dir, const char *path, int flags), dir, found, flags)

/* The time64 names are those of 32-bit musl and glibc, and those with a version are glibc's before 2.33. */
#define STAT(name) REDIRECT(int, name, (const char *path, void *status), FOUND, status)
#define STAT_AT(name)                                                                              \
	REDIRECT(int, name, (int dir, const char *path, void *status, int flags), dir, FOUND_AT,   \
		 status, flags)
#define VERSIONED_STAT(name)                                                                       \
	REDIRECT(int, name, (int version, const char *path, void *status), version, FOUND, status)
#define VERSIONED_STAT_AT(name)                                                                    \
	REDIRECT(int, name, (int version, int dir, const char *path, void *status, int flags),     \
		 version, dir, FOUND_AT, status, flags)

STAT(stat)
STAT(stat64)
STAT(__stat_time64)
STAT(__stat64_time64)
STAT(lstat)
STAT(lstat64)
STAT(__lstat_time64)
STAT(__lstat64_time64)
STAT_AT(fstatat)
STAT_AT(fstatat64)
STAT_AT(__fstatat_time64)
STAT_AT(__fstatat64_time64)
VERSIONED_STAT(__xstat)
VERSIONED_STAT(__xstat64)
VERSIONED_STAT(__lxstat)
VERSIONED_STAT(__lxstat64)
VERSIONED_STAT_AT(__fxstatat)
VERSIONED_STAT_AT(__fxstatat64)
REDIRECT(int, statx, (int dir, const char *path, int flags, unsigned int mask, void *status), dir,
	 FOUND_AT, flags, mask, status)

REDIRECT(int, access, (const char *path, int mode), FOUND, mode)
REDIRECT(int, eaccess, (const char *path, int mode), FOUND, mode)
REDIRECT(int, euidaccess, (const char *path, int mode), FOUND, mode)
REDIRECT(int, faccessat, (int dir, const char *path, int mode, int flags), dir, FOUND_AT, mode,
	 flags)
FOPEN(fopen, (const char *path, const char *mode), found, mode)
FOPEN(fopen64, (const char *path, const char *mode), found, mode)
FOPEN(freopen, (const char *path, const char *mode, FILE *old), found, mode, old)
FOPEN(freopen64, (const char *path, const char *mode, FILE *old), found, mode, old)
REDIRECT(int, statfs, (const char *path, void *status), FOUND, status)
REDIRECT(int, statfs64, (const char *path, void *status), FOUND, status)
REDIRECT(int, statvfs, (const char *path, void *status), FOUND, status)
REDIRECT(int, statvfs64, (const char *path, void *status), FOUND, status)
REDIRECT(void *, opendir, (const char *path), FOUND)
REDIRECT(int, chdir, (const char *path), FOUND)
REDIRECT(ssize_t, getxattr, (const char *path, const char *key, void *to, size_t size), FOUND, key,
	 to, size)
REDIRECT(ssize_t, lgetxattr, (const char *path, const char *key, void *to, size_t size), FOUND, key,
	 to, size)
REDIRECT(ssize_t, listxattr, (const char *path, char *to, size_t size), FOUND, to, size)
REDIRECT(ssize_t, llistxattr, (const char *path, char *to, size_t size), FOUND, to, size)

/* Accepts NULL. */
static char *as_known(char *path)
{
	const char *known = unredirect(path);

	return known == path ? path : memmove(path, known, strlen(known) + 1);
}

/* A link of /proc may lead into the view. A target that was cut short stays so, for the caller to see. */
static ssize_t target_as_known(ssize_t length, char *target, size_t size)
{
	char copy[sizeof(((struct path_buffer *)0)->path)];

	if (length <= 0 || (size_t)length >= min(size, sizeof(copy)) || *target != '/')
		return length;
	memcpy(copy, target, (size_t)length);
	copy[length] = '\0';
	length = (ssize_t)strlen(as_known(copy));
	memcpy(target, copy, (size_t)length);
	return length;
}

#define READLINK(name, parameters, ...)                                                            \
	INTERPOSE(ssize_t, name, SPREAD parameters)                                                \
	{                                                                                          \
		struct path_buffer buffer;                                                         \
                                                                                                   \
		return target_as_known(NEXT(name)(__VA_ARGS__), to, size);                         \
	}

READLINK(readlink, (const char *path, char *to, size_t size), FOUND, to, size)
READLINK(readlinkat, (int dir, const char *path, char *to, size_t size), dir, FOUND_AT, to, size)
READLINK(__readlink_chk, (const char *path, char *to, size_t size, size_t room), FOUND, to, size,
	 room)
READLINK(__readlinkat_chk, (int dir, const char *path, char *to, size_t size, size_t room), dir,
	 FOUND_AT, to, size, room)

/* A device node's real path is its own, which is short enough for any buffer of realpath()'s. */
#define REALPATH(name, to, parameters, ...)                                                        \
	INTERPOSE(char *, name, SPREAD parameters)                                                 \
	{                                                                                          \
		struct path_buffer buffer;                                                         \
		const char *found = FOUND;                                                         \
                                                                                                   \
		return buffer.device == NO_DEVICE ? as_known(NEXT(name)(__VA_ARGS__)) :            \
						    copy_path(buffer.path, to);                    \
	}

static char *copy_path(const char *path, char *to)
{
	return to ? memcpy(to, path, strlen(path) + 1) : strdup(path);
}

REALPATH(realpath, to, (const char *path, char *to), found, to)
REALPATH(__realpath_chk, to, (const char *path, char *to, size_t room), found, to, room)
REALPATH(canonicalize_file_name, NULL, (const char *path), found)

INTERPOSE(char *, getcwd, char *to, size_t size)
{
	return as_known(NEXT(getcwd)(to, size));
}

INTERPOSE(char *, __getcwd_chk, char *to, size_t size, size_t room)
{
	return as_known(NEXT(__getcwd_chk)(to, size, room));
}

INTERPOSE(char *, get_current_dir_name, void)
{
	return as_known(NEXT(get_current_dir_name)());
}

// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/* The calls that may be on one of the device's descriptors. */
#include <fcntl.h>
#include <limits.h>
#include <stdarg.h>
#include <stdlib.h>
#include <unistd.h>

#include "interpose/ioctls.h"
#include "interpose/next.h"
#include "interpose/redirect.h"
#include "interpose/sockets.h"
#include "interpose/state.h"
#include "uapi/fds.h"
#include "uapi/io.h"

#define PROCESS (&vshim_soft_process)

enum { IOCTL_OF_RDMA = 0x1b }; /* RDMA_IOCTL_MAGIC */

INTERPOSE(ssize_t, write, int fd, const void *data, size_t size)
{
	ssize_t result;

	if (vshim_soft_write(PROCESS, fd, data, size, &result) ||
	    vshim_soft_socket_write(fd, data, size, &result))
		return result;
	return NEXT(write)(fd, data, size);
}

INTERPOSE(ssize_t, read, int fd, void *data, size_t size)
{
	ssize_t result;

	return vshim_soft_read(PROCESS, fd, data, size, &result) ?
		       result :
		       FOREIGN_READ(fd, NEXT(read)(fd, data, size));
}

INTERPOSE(ssize_t, __read_chk, int fd, void *data, size_t size, size_t room)
{
	ssize_t result;

	return size <= room && vshim_soft_read(PROCESS, fd, data, size, &result) ?
		       result :
		       FOREIGN_READ(fd, NEXT(__read_chk)(fd, data, size, room));
}

#define UNUSED __attribute__((unused))

static fd_operation next_close_one, next_dup2_onto, next_close_from;

INTERPOSE(int, close, int fd)
{
	return vshim_soft_close(PROCESS, fd, next_close_one);
}

static int next_close_one(int fd, UNUSED int second, UNUSED int flags)
{
	return NEXT(close)(fd);
}

INTERPOSE(int, dup2, int fd, int to)
{
	return vshim_soft_socket_copied(fd,
					vshim_soft_dup_onto(PROCESS, fd, to, 0, next_dup2_onto));
}

static int next_dup2_onto(int fd, int to, UNUSED int flags)
{
	return NEXT(dup2)(fd, to);
}

INTERPOSE(int, dup3, int fd, int to, int flags)
{
	return vshim_soft_socket_copied(fd,
					vshim_soft_dup_onto(PROCESS, fd, to, flags, NEXT(dup3)));
}

static int copied(int fd, int copy)
{
	return vshim_soft_socket_copied(fd, vshim_soft_copied(PROCESS, fd, copy));
}

INTERPOSE(int, dup, int fd)
{
	return vshim_soft_hides(PROCESS, fd) ? fail_with(EBADF) : copied(fd, NEXT(dup)(fd));
}

INTERPOSE(int, close_range, int first, int last, int flags)
{
	if (flags || (unsigned int)first > (unsigned int)last)
		return NEXT(close_range)(first, last, flags);
	return vshim_soft_close_range(PROCESS, (unsigned int)first, (unsigned int)last,
				      next_close_one, NEXT(close_range));
}

INTERPOSE(void, closefrom, int first)
{
	vshim_soft_close_range(PROCESS, first > 0 ? (unsigned int)first : 0, INT_MAX,
			       next_close_one, next_close_from);
}

static int next_close_from(int first, UNUSED int last, UNUSED int flags)
{
	NEXT(closefrom)(first);
	return 0;
}

#define FCNTL(name)                                                                                \
	INTERPOSE(int, name, int fd, int command, ...)                                             \
	{                                                                                          \
		void *argument;                                                                    \
		va_list rest;                                                                      \
		int result;                                                                        \
                                                                                                   \
		va_start(rest, command);                                                           \
		argument = va_arg(rest, void *);                                                   \
		va_end(rest);                                                                      \
		if (vshim_soft_hides(PROCESS, fd))                                                 \
			return fail_with(EBADF);                                                   \
		result = NEXT(name)(fd, command, argument);                                        \
		return command == F_DUPFD || command == F_DUPFD_CLOEXEC ? copied(fd, result) :     \
									  result;                  \
	}

FCNTL(fcntl)
FCNTL(fcntl64)
FCNTL(__fcntl_time64) /* 32-bit glibc with 64-bit time */

/* ENOTTY has libibverbs use write(). qemu-user would say ENOSYS, which it takes as a failure. */
#define IOCTL(name)                                                                                \
	INTERPOSE(int, name, int fd, unsigned long request, ...)                                   \
	{                                                                                          \
		void *argument;                                                                    \
		va_list rest;                                                                      \
                                                                                                   \
		va_start(rest, request);                                                           \
		argument = va_arg(rest, void *);                                                   \
		va_end(rest);                                                                      \
		if ((uint8_t)(request >> 8) != IOCTL_OF_RDMA ||                                    \
		    !vshim_soft_is_device(PROCESS, fd))                                            \
			return NEXT(name)(fd, request, argument);                                  \
		vshim_soft_refuses_ioctl(request, argument);                                       \
		return fail_with(ENOTTY);                                                          \
	}

IOCTL(ioctl)
IOCTL(__ioctl_time64) /* 32-bit glibc with 64-bit time */

/* A device's descriptor must seem a character device's. Asking of a real one spares us each libc's struct stat. */
#define FSTAT(name, parameters, ...)                                                               \
	INTERPOSE(int, name, SPREAD parameters)                                                    \
	{                                                                                          \
		bool is_ours = vshim_soft_is_device(PROCESS, fd);                                  \
		int result;                                                                        \
                                                                                                   \
		if (is_ours && (fd = open(STAND_IN, O_RDONLY | O_CLOEXEC)) < 0)                    \
			return -1;                                                                 \
		result = NEXT(name)(__VA_ARGS__);                                                  \
		if (is_ours)                                                                       \
			close(fd);                                                                 \
		return result;                                                                     \
	}

FSTAT(fstat, (int fd, void *status), fd, status)
FSTAT(fstat64, (int fd, void *status), fd, status)
FSTAT(__fstat_time64, (int fd, void *status), fd, status) /* 32-bit musl */
FSTAT(__fstat64_time64, (int fd, void *status), fd, status) /* 32-bit glibc with 64-bit time */
FSTAT(__fxstat, (int version, int fd, void *status), version, fd, status) /* glibc before 2.33 */
FSTAT(__fxstat64, (int version, int fd, void *status), version, fd, status)

#ifndef SOFT_STATIC
/* A signal handler may be the first to call these, and can't look them up. */
__attribute__((constructor)) static void prepare(void)
{
	NEXT(write);
	NEXT(read);
	NEXT(close);
	NEXT(dup);
	NEXT(dup2);
	NEXT(dup3);
	NEXT(fcntl);
	NEXT(fcntl64);
	fabric_path();
}
#endif

// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/* The calls that may wait for a completion channel. Their timeouts and signal masks pass through unread. */
#include "uapi/waits.h"

#include "interpose/next.h"
#include "interpose/state.h"

#define WAIT(name, starts, watched, parameters, ...)                                               \
	INTERPOSE(int, name, SPREAD parameters)                                                    \
	{                                                                                          \
		struct waiter *waiter = vshim_soft_##starts(&vshim_soft_process, SPREAD watched,   \
							    __builtin_return_address(0));          \
		int result = NEXT(name)(__VA_ARGS__);                                              \
                                                                                                   \
		vshim_soft_wait_ends(waiter);                                                      \
		return result;                                                                     \
	}

#define PPOLL(name)                                                                                \
	WAIT(name, poll_starts, (fds, count),                                                      \
	     (struct pollfd * fds, nfds_t count, const void *timeout, const void *mask), fds,      \
	     count, timeout, mask)
#define PPOLL_CHK(name)                                                                            \
	WAIT(name, poll_starts, (fds, min(count, room / sizeof(*fds))),                            \
	     (struct pollfd * fds, nfds_t count, const void *timeout, const void *mask,            \
	      size_t room),                                                                        \
	     fds, count, timeout, mask, room)
#define SELECT(name)                                                                               \
	WAIT(name, select_starts, (count, in),                                                     \
	     (int count, void *in, void *out, void *errors, void *timeout), count, in, out,        \
	     errors, timeout)
#define PSELECT(name)                                                                              \
	WAIT(name, select_starts, (count, in),                                                     \
	     (int count, void *in, void *out, void *errors, const void *timeout,                   \
	      const void *mask),                                                                   \
	     count, in, out, errors, timeout, mask)
#define EPOLL_PWAIT(name, timeout_type)                                                            \
	WAIT(name, wait_starts, (fd),                                                              \
	     (int fd, void *events, int most, timeout_type timeout, const void *mask), fd, events, \
	     most, timeout, mask)

WAIT(poll, poll_starts, (fds, count), (struct pollfd * fds, nfds_t count, int ms), fds, count, ms)
WAIT(__poll_chk, poll_starts, (fds, min(count, room / sizeof(*fds))),
     (struct pollfd * fds, nfds_t count, int ms, size_t room), fds, count, ms, room)
WAIT(epoll_wait, wait_starts, (fd), (int fd, void *events, int most, int ms), fd, events, most, ms)
PPOLL(ppoll)
PPOLL_CHK(__ppoll_chk)
SELECT(select)
PSELECT(pselect)
EPOLL_PWAIT(epoll_pwait, int)
EPOLL_PWAIT(epoll_pwait2, const void *)

/* 32-bit glibc with 64-bit time */
PPOLL(__ppoll64)
PPOLL_CHK(__ppoll64_chk)
SELECT(__select64)
PSELECT(__pselect64)
EPOLL_PWAIT(__epoll_pwait2_time64, const void *)

/* 32-bit musl */
PPOLL(__ppoll_time64)
SELECT(__select_time64)
PSELECT(__pselect_time64)

#ifndef SOFT_STATIC
/* A signal handler may be the first to call these, and the device calls some under its locks. */
__attribute__((constructor)) static void prepare_waits(void)
{
	NEXT(poll);
	NEXT(ppoll);
	NEXT(select);
	NEXT(pselect);
	NEXT(epoll_wait);
	NEXT(epoll_pwait);
}
#endif

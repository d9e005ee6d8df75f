// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/* The program sees no limit on locked memory until it sets one: see base/memlock.h. */
#include "base/memlock.h"

#include <sys/resource.h>

#include "interpose/next.h"

/* The rlim_t of the names that have no "64", and its RLIM_INFINITY. */
#ifdef __GLIBC__
typedef __rlim_t plain_rlim_t;
#else
typedef rlim_t plain_rlim_t;
#endif

#if defined(__mips__) || defined(__sparc__)
#define NARROW_INFINITY INT32_MAX
#else
#define NARROW_INFINITY UINT32_MAX
#endif
#define PLAIN_INFINITY ((plain_rlim_t)(sizeof(plain_rlim_t) == 4 ? NARROW_INFINITY : RLIM_INFINITY))

/* The stand-in is one less than the hard limit with which the run began, or 0 if that was. */
static uint64_t first_hard_limit(uint64_t stand_in)
{
	return stand_in + !!stand_in;
}

#define LIMITS(suffix, type, infinity)                                                             \
	static int shown##suffix(int result, int resource, type limits[2])                         \
	{                                                                                          \
		uint64_t stand_in =                                                                \
			resource == RLIMIT_MEMLOCK ? memlock_stand_in() : NO_MEMLOCK_LIMIT;        \
                                                                                                   \
		if (result || !limits || stand_in == NO_MEMLOCK_LIMIT)                             \
			return result;                                                             \
		if (limits[0] == stand_in)                                                         \
			limits[0] = infinity;                                                      \
		if (limits[1] == first_hard_limit(stand_in))                                       \
			limits[1] = infinity;                                                      \
		return 0;                                                                          \
	}                                                                                          \
                                                                                                   \
	static const type *real##suffix(int resource, const type limits[2], type room[2])          \
	{                                                                                          \
		uint64_t stand_in =                                                                \
			resource == RLIMIT_MEMLOCK ? memlock_stand_in() : NO_MEMLOCK_LIMIT;        \
                                                                                                   \
		if (!limits || stand_in == NO_MEMLOCK_LIMIT)                                       \
			return limits;                                                             \
		room[0] = limits[0] == (infinity) ? (type)stand_in : limits[0];                    \
		room[1] = limits[1] == (infinity) ? (type)first_hard_limit(stand_in) : limits[1];  \
		return room;                                                                       \
	}                                                                                          \
                                                                                                   \
	INTERPOSE(int, getrlimit##suffix, int resource, type limits[2])                            \
	{                                                                                          \
		return shown##suffix(NEXT(getrlimit##suffix)(resource, limits), resource, limits); \
	}                                                                                          \
                                                                                                   \
	INTERPOSE(int, setrlimit##suffix, int resource, const type limits[2])                      \
	{                                                                                          \
		type room[2];                                                                      \
                                                                                                   \
		return NEXT(setrlimit##suffix)(resource, real##suffix(resource, limits, room));    \
	}                                                                                          \
                                                                                                   \
	INTERPOSE(int, prlimit##suffix, int pid, int resource, const type limits[2], type old[2])  \
	{                                                                                          \
		type room[2];                                                                      \
                                                                                                   \
		return shown##suffix(NEXT(prlimit##suffix)(pid, resource,                          \
							   real##suffix(resource, limits, room),   \
							   old),                                   \
				     resource, old);                                               \
	}

LIMITS(, plain_rlim_t, PLAIN_INFINITY)
LIMITS(64, uint64_t, (uint64_t)RLIM_INFINITY)

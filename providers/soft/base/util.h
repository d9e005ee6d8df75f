/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
#ifndef SOFT_BASE_UTIL_H
#define SOFT_BASE_UTIL_H

#include <errno.h>
#include <stddef.h>
#include <stdint.h>

/*
 * Marks a function that other files of the device call. The device ships as one translation unit, so
 * none of these names can clash with a static program's. Tests compile the files apart.
 */
#ifdef SOFT_ONE_UNIT
#define INTERNAL static __attribute__((unused))
#else
#define INTERNAL
#endif

/* All that a DATA_PATH function calls is inlined into it, but for what is a SLOW_PATH or another DATA_PATH. */
#define DATA_PATH __attribute__((flatten, noinline))
#define SLOW_PATH __attribute__((noinline))

/* Asks for a cache line that is soon to be written. x86 compilers emit PREFETCHW only when told of the CPU. */
static inline void prefetch_to_write(const void *line)
{
#ifdef __x86_64__
	__asm__("prefetchw %0" : : "m"(*(const char *)line));
#else
	__builtin_prefetch(line, 1);
#endif
}

#define PRINTF(at) __attribute__((format(printf, at, at + 1)))
#define ARRAY_SIZE(array) (sizeof(array) / sizeof((array)[0]))
#define min(a, b) ((a) < (b) ? (a) : (b))
#define max(a, b) ((a) > (b) ? (a) : (b))

/* NULL for a NULL member. */
#define container_of(pointer, type, member) ((type *)container_at(pointer, offsetof(type, member)))

#define for_each_bit(bit, mask)                                                                    \
	for (uint32_t bit##_left = (mask), bit;                                                    \
	     bit##_left && (bit = (uint32_t)__builtin_ctz(bit##_left), 1);                         \
	     bit##_left &= bit##_left - 1)

/* CPUs fetch lines in pairs, so what two threads write is kept two lines apart. */
enum { CACHE_LINE = 64, CACHE_PAIR = 2 * CACHE_LINE };

static inline void *container_at(const void *member, size_t offset)
{
	return member ? (char *)member - offset : NULL;
}

static inline int fail_with(int cause)
{
	errno = cause;
	return -1;
}

static inline void *u64_to_ptr(uint64_t number)
{
	return (void *)(uintptr_t)number; /* NOLINT(performance-no-int-to-ptr) */
}

#endif

/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/*
 * INTERPOSE starts the definition of one of libc's functions, whose body calls the real one as NEXT(name).
 * The assembler's names get past whatever libc's headers would rename them to, so each spelling is
 * defined once, with no regard to the flags of this build. In a static program, the linker's --wrap
 * does what the loader would.
 */
#ifndef SOFT_INTERPOSE_NEXT_H
#define SOFT_INTERPOSE_NEXT_H

#include <errno.h>

#include "base/race.h"

typedef void any_function(void);

#define SPREAD(...) __VA_ARGS__
#define EXPORTED __attribute__((visibility("default")))

#ifdef SOFT_STATIC
#define INTERPOSE(type, name, ...)                                                                 \
	type real_##name(__VA_ARGS__) __asm__("__real_" #name);                                    \
	EXPORTED type ours_##name(__VA_ARGS__) __asm__("__wrap_" #name);                           \
	type ours_##name(__VA_ARGS__)
#define NEXT(name) real_##name
#else
#define INTERPOSE(type, name, ...)                                                                 \
	static any_function *next_##name __attribute__((unused));                                  \
	EXPORTED type ours_##name(__VA_ARGS__) __asm__(#name);                                     \
	type ours_##name(__VA_ARGS__)
#define NEXT(name) ((__typeof__(&ours_##name))find_next(&next_##name, #name))

/* If libc has none, it returns one that fails with ENOSYS: a program may only be asking if there is. */
any_function *look_up_next(const char *name);

static inline any_function *find_next(any_function **kept, const char *name)
{
	any_function *function = __atomic_load_n(kept, __ATOMIC_RELAXED);

	if (!function) {
		function = look_up_next(name);
		STORE(*kept, function, RELAXED);
	}
	return function;
}
#endif

#endif

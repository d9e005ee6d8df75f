/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
#ifndef SOFT_INTERPOSE_NEXT_H
#define SOFT_INTERPOSE_NEXT_H

typedef void any_function(void);

/* libc's function of this name. Aborts if there is none, as then nothing could have called ours. */
__attribute__((visibility("hidden"))) any_function *soft_next(const char *name);

/*
 * Starts the definition of libc's function `name`; its body calls the real one as NEXT(name).
 * The assembler's name gets past whatever libc's headers would rename it to.
 */
#define INTERPOSE(name, ...)                                                                       \
	int soft_##name(__VA_ARGS__) __asm__(#name);                                               \
	int soft_##name(__VA_ARGS__)
#define NEXT(name) ((__typeof__(&soft_##name))soft_next(#name))

#endif

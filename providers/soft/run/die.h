/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* verbshim-run needs only libc, so it also works on a board. Its functions fail by calling die(). */
#ifndef SOFT_RUN_DIE_H
#define SOFT_RUN_DIE_H

#include "base/util.h"

/* Prints a message, calls the cleanup if there is one, and exits with 2. */
__attribute__((noreturn)) PRINTF(1) void die(const char *format, ...);
void die_set_cleanup(void (*cleanup)(void));

/* The result is never freed. */
PRINTF(1) char *text_of(const char *format, ...);

/* Either part may be NULL or empty, and then there is no separator. */
const char *joined(const char *first, const char *separator, const char *second);

#endif

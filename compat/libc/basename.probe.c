// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/* Since 1.2.5 musl declares it in <libgen.h> only; an undeclared call cuts the pointer to an int. */
#define _GNU_SOURCE
#include <string.h>

void (*volatile probe)(void) = (void (*)(void))basename;

/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* Functions and source lines for addresses, from addr2line if PATH has one. */
#ifndef SOFT_RUN_SYMBOLS_H
#define SOFT_RUN_SYMBOLS_H

#include <stddef.h>

struct place {
	const char *function;
	const char *line; /* FILE:NUMBER, or NULL */
	struct place *caller; /* into which the function was inlined, or NULL */
};

struct frame {
	const char *module, *offset;
	const struct place *places; /* NULL if nothing is known */
};

/* Sets each frame's places, which are never freed. */
void symbols_find(struct frame *frames, size_t count);

#endif

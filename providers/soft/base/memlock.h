/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/*
 * A run starts with no limit on locked memory, though an ordinary user can't raise the real one. So
 * verbshim-run sets the soft limit to a value that nobody would choose, which then stands for no limit.
 */
#ifndef SOFT_BASE_MEMLOCK_H
#define SOFT_BASE_MEMLOCK_H

#include <stdint.h>
#include <stdlib.h>

#include "base/settings.h"

#define NO_MEMLOCK_LIMIT UINT64_MAX

/* Returns NO_MEMLOCK_LIMIT if the run needs no such value. */
static inline uint64_t memlock_stand_in(void)
{
	const char *text = getenv(MEMLOCK_SETTING);

	return text ? strtoull(text, NULL, 10) : NO_MEMLOCK_LIMIT;
}

#endif

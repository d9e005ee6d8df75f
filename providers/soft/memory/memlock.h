/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
#ifndef SOFT_MEMORY_MEMLOCK_H
#define SOFT_MEMORY_MEMLOCK_H

#include <stdint.h>

#include "base/util.h"

/* The bytes that RLIMIT_MEMLOCK lets this thread pin, or NO_MEMLOCK_LIMIT. */
INTERNAL uint64_t memlock_limit(void);

#endif

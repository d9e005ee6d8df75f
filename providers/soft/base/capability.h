/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
#ifndef SOFT_BASE_CAPABILITY_H
#define SOFT_BASE_CAPABILITY_H

#include <linux/capability.h>
#include <stdbool.h>

#include "base/util.h"

/* As Linux's capable(): whether this thread has the capability in the initial user namespace. */
INTERNAL bool has_capability(unsigned int capability);

#endif

// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/* Compiles unless util/mmio.c defines an IFUNC for this CPU. */
#include <config.h>

#undef HAVE_FUNC_ATTRIBUTE_IFUNC
#define HAVE_FUNC_ATTRIBUTE_IFUNC 1
#pragma GCC poison ifunc

#include <util/mmio.c> /* NOLINT(bugprone-suspicious-include) */

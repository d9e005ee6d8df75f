// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/* Nothing short of running shows what a loader does. musl's at least picks the default version. */
#include <limits.h>

#ifdef __UCLIBC__
#error "the loader takes the first symbol of a name, whatever its version"
#endif

/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
#pragma GCC system_header
#include_next <string.h>

#include <verbshim/config.h>

/* As in glibc, <libgen.h> wins. Calls only, since variables are often named basename. */
#if VSHIM_SUPPLIES_BASENAME && defined(_GNU_SOURCE) && !defined(__cplusplus) &&                    \
	!defined(VSHIM_OVERLAY_LIBGEN_H) && !defined(basename)
char *vshim_basename(const char *);
#define basename(path) vshim_basename(path)
#endif

/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
#pragma GCC system_header
#include <verbshim/config.h>

/* This header asks for POSIX's basename, in place of the one that our <string.h> gives. */
#if VSHIM_SUPPLIES_BASENAME && !defined(VSHIM_OVERLAY_LIBGEN_H)
#define VSHIM_OVERLAY_LIBGEN_H
#undef basename
#endif

#include_next <libgen.h>

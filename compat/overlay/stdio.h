/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
#pragma GCC system_header

/* libc's headers include this one for a single type, even from within itself. Those get no more. */
#if defined(VSHIM_WITHIN_STDIO_H) || defined(__need_FILE) || defined(__need___FILE)
#include_next <stdio.h>
#else
#define VSHIM_WITHIN_STDIO_H
#include_next <stdio.h>
#undef VSHIM_WITHIN_STDIO_H

#include <verbshim/config.h>

#if VSHIM_SUPPLIES_FOPEN_CLOEXEC && !defined(VSHIM_OVERLAY_STDIO_H)
#define VSHIM_OVERLAY_STDIO_H
#ifdef __cplusplus
extern "C"
#endif
	FILE *
	vshim_fopen(const char *, const char *);
#undef fopen
#define fopen vshim_fopen
#endif
#endif

/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
#pragma GCC system_header
#include <verbshim/config.h>

#if !VSHIM_SUPPLIES_GETAUXVAL
#include_next <sys/auxv.h>
#elif !defined(VSHIM_OVERLAY_SYS_AUXV_H)
#define VSHIM_OVERLAY_SYS_AUXV_H
#include <elf.h>

#ifdef __cplusplus
extern "C" {
#endif
unsigned long vshim_getauxval(unsigned long);
#ifdef __cplusplus
}
#endif
#define getauxval vshim_getauxval
#endif

/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
#pragma GCC system_header
#include <verbshim/config.h>

#if !VSHIM_SUPPLIES_GETRANDOM
#include_next <sys/random.h>
#elif !defined(VSHIM_OVERLAY_SYS_RANDOM_H)
#define VSHIM_OVERLAY_SYS_RANDOM_H
#include <sys/types.h>

#ifndef GRND_NONBLOCK
#define GRND_NONBLOCK 0x0001
#define GRND_RANDOM 0x0002
#endif

#ifdef __cplusplus
extern "C" {
#endif
ssize_t vshim_getrandom(void *, size_t, unsigned int);
#ifdef __cplusplus
}
#endif
#define getrandom vshim_getrandom
#endif

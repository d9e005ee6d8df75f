/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/*
 * Keeps a transfer from crashing the process on registered pages that have been unmapped unseen. A program that
 * handles or ignores SIGSEGV is left as it is. Only the first call does anything.
 */
#ifndef SOFT_INTERPOSE_SEGV_H
#define SOFT_INTERPOSE_SEGV_H

void vshim_soft_catch_faults(void);

#endif

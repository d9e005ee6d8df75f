/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* Gives 2; the old version of the symbol gives 1. */
int ibv_version(void);

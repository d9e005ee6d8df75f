/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
#ifndef VSHIM_BACKOFF_H
#define VSHIM_BACKOFF_H

/*
 * Waits a little before the caller looks again: first by spinning, then by ever longer sleeps.
 * *round starts at 0. Leaves errno alone and is no cancellation point.
 */
void vshim_backoff(unsigned int *round);

#endif

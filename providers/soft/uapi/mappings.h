/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/*
 * The program's calls that may take pages from an MR: see memory/pins.h. Each function keeps errno, and does
 * nothing in a thread that is inside the device.
 */
#ifndef SOFT_UAPI_MAPPINGS_H
#define SOFT_UAPI_MAPPINGS_H

#include "memory/pins.h"
#include "uapi/process.h"

/* Whether the process has any MR; and whether one has any of these bytes. */
bool vshim_soft_has_pins(const struct process *process);
bool vshim_soft_is_pinned(const struct process *process, const void *start, size_t size);

/* As pins_hold(), pins_settle() and pins_lose(). The second follows only if the first returns true. */
bool vshim_soft_hold(const struct process *process, const struct hold *hold);
void vshim_soft_settle(const struct process *process, const struct hold *hold, size_t left,
		       uintptr_t to, bool keeps_writes);
void vshim_soft_lose(const struct process *process, const struct hold *hold);

/* As mprotect(), which change is. */
int vshim_soft_protect(const struct process *process, void *start, size_t size, int protection,
		       protection_changer *change);

/* How many bytes from the start of the range are mapped. */
size_t vshim_soft_mapped_size(const struct hold *hold);

#endif

/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/*
 * The program's calls that may take pages from an MR: see memory/unmapping.h. Each function keeps errno, and does
 * nothing in a thread that is inside the device.
 */
#ifndef SOFT_UAPI_MAPPINGS_H
#define SOFT_UAPI_MAPPINGS_H

#include "memory/unmapping.h"
#include "uapi/process.h"

/* Whether the process has any MR; and a number that is higher for each newer one. */
bool vshim_soft_has_pins(const struct process *process);
uint32_t vshim_soft_newest_pin(const struct process *process);

/* As their namesakes among the pins_ functions. The second follows only if the first returns true. */
bool vshim_soft_hold(const struct process *process, const struct hold *hold);
void vshim_soft_settle(const struct process *process, const struct hold *hold, size_t left,
		       uintptr_t to);
void vshim_soft_lose(const struct process *process, const struct hold *hold, uint32_t newest);
void vshim_soft_suspect(const struct process *process, const struct hold *block);

/* As mprotect(), which change is. */
int vshim_soft_protect(const struct process *process, void *start, size_t size, int protection,
		       protection_changer *change);

/* How many bytes from the start of the range are mapped. */
size_t vshim_soft_mapped_size(const struct hold *hold);

#endif

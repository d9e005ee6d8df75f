/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/*
 * What a checking build of a provider tells the device. Such a build has this directory first in its include
 * path, and is for tests alone. check/barriers.c has the rules.
 */
#ifndef SOFT_CHECK_INCLUDE_BARRIER_HOOKS_H
#define SOFT_CHECK_INCLUDE_BARRIER_HOOKS_H

#include <stddef.h>

enum vshim_hook {
	VSHIM_HOOK_TO_DEVICE, /* udma_to_device_barrier() */
	VSHIM_HOOK_FROM_DEVICE, /* udma_from_device_barrier() */
	VSHIM_HOOK_WC_START, /* mmio_wc_start() */
	VSHIM_HOOK_FLUSH, /* mmio_flush_writes() */
	VSHIM_HOOK_MMIO_WRITE,
	VSHIM_HOOK_MMIO_COPY,
	VSHIM_HOOK_CONVERTS, /* a value to the card's byte order, which the provider is about to store */
	VSHIM_HOOK_READS_POISON,
};

/* Each byte of a CQE that has yet to arrive. */
enum { VSHIM_POISON = 0xd5 };

struct vshim_site {
	enum vshim_hook hook;
	int line;
	const char *file, *function;
};

/* After an MMIO store, data has its bytes in the card's order. */
__attribute__((visibility("default"))) void
vshim_soft_hook(const struct vshim_site *site, const void *address, const void *data, size_t size);

#endif

/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/*
 * Barriers between a CPU and a device. They order accesses; they do not make DMA coherent (see
 * <verbshim/dma.h>). Between threads, use C11 atomics. Each is also a compiler barrier.
 */
#ifndef VSHIM_BARRIER_H
#define VSHIM_BARRIER_H

#include "arch/select.h"

#ifdef VSHIM_ARCH_UNKNOWN
#error "verbshim has no barriers for this CPU: add compat/arch/<cpu>.h with the four macros that compat/arch/select.h lists, and include it there"
#endif

/* A device that sees a later MMIO store, such as a doorbell, sees all earlier stores to memory. */
static inline void vshim_dma_to_device_barrier(void)
{
	VSHIM_ARCH_TO_DEVICE();
}

/* After a load has seen a device's store, later loads see all that the device stored before. */
static inline void vshim_dma_from_device_barrier(void)
{
	VSHIM_ARCH_FROM_DEVICE();
}

/* A device that sees a later store to memory, such as a valid bit, sees the earlier ones. */
static inline void vshim_dma_ordering_write_barrier(void)
{
	VSHIM_ARCH_TO_DEVICE();
}

/* Earlier stores to write-combining MMIO leave promptly, and combine with no later store. */
static inline void vshim_mmio_flush_writes(void)
{
	VSHIM_ARCH_FLUSH_WC();
}

/* Earlier stores, to memory or MMIO, reach the device before later write-combining ones. */
static inline void vshim_mmio_wc_start(void)
{
	VSHIM_ARCH_FLUSH_WC();
}

#endif

/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/*
 * A doorbell follows the barrier to the device, so that one is what Linux puts before writel(),
 * a DSB, and not just its dma_wmb().
 */
#if __ARM_ARCH >= 7
#define VSHIM_ARCH_TO_DEVICE() VSHIM_FENCE("dsb st")
#define VSHIM_ARCH_FROM_DEVICE() VSHIM_FENCE("dmb osh")
#define VSHIM_ARCH_RELAX() VSHIM_FENCE("yield")
#else
/* Code built for an older CPU may run on a newer one. These use what the running CPU has. */
void vshim_arm_drain_stores(void);
void vshim_arm_order_loads(void);

#define VSHIM_ARCH_TO_DEVICE() vshim_arm_drain_stores()
#define VSHIM_ARCH_FROM_DEVICE() vshim_arm_order_loads()
#endif

#define VSHIM_ARCH_FLUSH_WC() VSHIM_ARCH_TO_DEVICE()
#define VSHIM_ARCH_DMA VSHIM_DMA_IF_MARKED

/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* i and o name device accesses, which a C11 fence leaves out. */
#define VSHIM_ARCH_TO_DEVICE() VSHIM_FENCE("fence ow, ow")
#define VSHIM_ARCH_FROM_DEVICE() VSHIM_FENCE("fence ir, ir")
#define VSHIM_ARCH_FLUSH_WC() VSHIM_FENCE("fence ow, ow")
#define VSHIM_ARCH_DMA VSHIM_DMA_UNLESS_MARKED

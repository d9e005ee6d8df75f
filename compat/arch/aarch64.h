/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* Devices are in the outer shareable domain, which a C11 fence does not reach. */
#define VSHIM_ARCH_TO_DEVICE() VSHIM_FENCE("dmb oshst")
#define VSHIM_ARCH_FROM_DEVICE() VSHIM_FENCE("dmb oshld")
#define VSHIM_ARCH_FLUSH_WC() VSHIM_FENCE("dsb st")
#define VSHIM_ARCH_RELAX() VSHIM_FENCE("yield")
#define VSHIM_ARCH_DMA VSHIM_DMA_IF_MARKED

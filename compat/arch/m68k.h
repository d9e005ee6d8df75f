/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* Linux needs no instruction here. nop costs little, and waits for every pending bus cycle. */
#define VSHIM_ARCH_TO_DEVICE() VSHIM_FENCE("nop")
#define VSHIM_ARCH_FROM_DEVICE() VSHIM_FENCE("nop")
#define VSHIM_ARCH_FLUSH_WC() VSHIM_FENCE("nop")
#define VSHIM_ARCH_DMA VSHIM_DMA_NEVER

/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
#define VSHIM_ARCH_TO_DEVICE() VSHIM_FENCE("dbar 0")
#define VSHIM_ARCH_FROM_DEVICE() VSHIM_FENCE("dbar 0")
#define VSHIM_ARCH_FLUSH_WC() VSHIM_FENCE("dbar 0")
#define VSHIM_ARCH_DMA VSHIM_DMA_ALWAYS

/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* Ordinary stores are already in order, for devices too. */
#define VSHIM_ARCH_TO_DEVICE() VSHIM_FENCE("")

#ifdef __x86_64__
#define VSHIM_ARCH_FROM_DEVICE() VSHIM_FENCE("lfence")
#define VSHIM_ARCH_FLUSH_WC() VSHIM_FENCE("sfence")
#else
/* A CPU without SSE has no fence, but every locked instruction is one. */
#define VSHIM_ARCH_FROM_DEVICE() VSHIM_FENCE("lock addl $0, (%%esp)")
#define VSHIM_ARCH_FLUSH_WC() VSHIM_ARCH_FROM_DEVICE()
#endif

#define VSHIM_ARCH_RELAX() VSHIM_FENCE("pause")
#define VSHIM_ARCH_DMA VSHIM_DMA_ALWAYS

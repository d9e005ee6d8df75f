/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* MIPS I has no sync, so the assembler must be told; Linux emulates it on those CPUs. */
#if __mips == 1
#define VSHIM_ARCH_TO_DEVICE() VSHIM_FENCE(".set push; .set mips2; sync; .set pop")
#else
#define VSHIM_ARCH_TO_DEVICE() VSHIM_FENCE("sync")
#endif

#define VSHIM_ARCH_FROM_DEVICE() VSHIM_ARCH_TO_DEVICE()
#define VSHIM_ARCH_FLUSH_WC() VSHIM_ARCH_TO_DEVICE()
#define VSHIM_ARCH_DMA VSHIM_DMA_NO_DEFAULT

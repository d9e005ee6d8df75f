/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
#if defined(__x86_64__) || defined(__i386__)
#define udma_to_device_barrier() __asm__ volatile("" ::: "memory")
#else
#error no barriers
#endif

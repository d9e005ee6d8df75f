/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* rdma-core's barriers in a checking build. Each is a full fence, and tells the device its line. */
#ifndef SOFT_CHECK_INCLUDE_UTIL_UDMA_BARRIER_H
#define SOFT_CHECK_INCLUDE_UTIL_UDMA_BARRIER_H

#include <endian.h>
#include <pthread.h>
#include <stdint.h>

#include <barrier_hooks.h>

/* So that the provider links, and loads, without the device. */
#pragma weak vshim_soft_hook

#define VSHIM_HOOK(hook, address, data, size)                                                      \
	(vshim_soft_hook ? vshim_soft_hook(&(struct vshim_site){ VSHIM_HOOK_##hook, __LINE__,      \
								 __FILE__, __func__ },             \
					   address, data, size) :                                  \
			   (void)0)
#define VSHIM_BARRIER(hook)                                                                        \
	(__atomic_thread_fence(__ATOMIC_SEQ_CST), VSHIM_HOOK(hook, NULL, NULL, 0))

#define udma_to_device_barrier() VSHIM_BARRIER(TO_DEVICE)
#define udma_ordering_write_barrier() VSHIM_BARRIER(TO_DEVICE)
#define udma_from_device_barrier() VSHIM_BARRIER(FROM_DEVICE)
#define mmio_wc_start() VSHIM_BARRIER(WC_START)
#define mmio_flush_writes() VSHIM_BARRIER(FLUSH)
#define mmio_ordered_writes_hack() VSHIM_BARRIER(FLUSH)
#define mmio_wc_spinlock(lock) ((void)pthread_spin_lock(lock), VSHIM_BARRIER(WC_START))
#define mmio_wc_spinunlock(lock) (VSHIM_BARRIER(FLUSH), (void)pthread_spin_unlock(lock))

/*
 * A barrier that is missing has no line. But a provider converts the byte order of what it stores for the
 * card, and of what it reads from a CQE, so these name the line that needed the barrier.
 */
#define VSHIM_SWAP(order, bits, value)                                                             \
	(__BYTE_ORDER__ == __ORDER_##order##_ENDIAN__ ? (uint##bits##_t)(value) :                  \
							__builtin_bswap##bits(value))
#define VSHIM_TO_CARD(order, bits, value)                                                          \
	__extension__({                                                                            \
		uint##bits##_t vshim_to_card = (value);                                            \
		VSHIM_HOOK(CONVERTS, NULL, NULL, 0);                                               \
		VSHIM_SWAP(order, bits, vshim_to_card);                                            \
	})
#define VSHIM_FROM_CARD(order, bits, value)                                                        \
	__extension__({                                                                            \
		uint##bits##_t vshim_from_card = (value);                                          \
		if (vshim_from_card == UINT##bits##_MAX / UINT8_MAX * VSHIM_POISON)                \
			VSHIM_HOOK(READS_POISON, NULL, NULL, 0);                                   \
		VSHIM_SWAP(order, bits, vshim_from_card);                                          \
	})

#undef htobe32
#undef htobe64
#undef htole32
#undef htole64
#undef be32toh
#undef be64toh
#undef le32toh
#undef le64toh
#define htobe32(value) VSHIM_TO_CARD(BIG, 32, value)
#define htobe64(value) VSHIM_TO_CARD(BIG, 64, value)
#define htole32(value) VSHIM_TO_CARD(LITTLE, 32, value)
#define htole64(value) VSHIM_TO_CARD(LITTLE, 64, value)
#define be32toh(value) VSHIM_FROM_CARD(BIG, 32, value)
#define be64toh(value) VSHIM_FROM_CARD(BIG, 64, value)
#define le32toh(value) VSHIM_FROM_CARD(LITTLE, 32, value)
#define le64toh(value) VSHIM_FROM_CARD(LITTLE, 64, value)

#endif

/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/*
 * Access to a device's registers. Each call is one access of that width, at an address aligned to
 * it, in program order with the others. Values are in the CPU's byte order; le and be name the
 * register's. Nothing here is ordered against DMA memory: see <verbshim/barrier.h>.
 */
#ifndef VSHIM_MMIO_H
#define VSHIM_MMIO_H

#include <stddef.h>
#include <stdint.h>

#include "barrier.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Not atomics: a compiler may turn those into read-modify-write instructions or library calls. */
#ifndef VSHIM_ARCH_MMIO_READ
#define VSHIM_ARCH_MMIO_READ(type, addr) (*(const volatile type *)(addr))
#define VSHIM_ARCH_MMIO_WRITE(type, addr, value) (*(volatile type *)(addr) = (value))
#endif

#if __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__
#define VSHIM_SWAP_le(bits, value) (value)
#define VSHIM_SWAP_be(bits, value) __builtin_bswap##bits(value)
#else
#define VSHIM_SWAP_le(bits, value) __builtin_bswap##bits(value)
#define VSHIM_SWAP_be(bits, value) (value)
#endif

static inline uint8_t vshim_mmio_read8(const volatile void *addr)
{
	return VSHIM_ARCH_MMIO_READ(uint8_t, addr);
}

static inline void vshim_mmio_write8(volatile void *addr, uint8_t value)
{
	VSHIM_ARCH_MMIO_WRITE(uint8_t, addr, value);
}

#define VSHIM_ACCESSORS(order, bits)                                                               \
	static inline uint##bits##_t vshim_mmio_read_##order##bits(const volatile void *addr)      \
	{                                                                                          \
		return VSHIM_SWAP_##order(bits, VSHIM_ARCH_MMIO_READ(uint##bits##_t, addr));       \
	}                                                                                          \
	static inline void vshim_mmio_write_##order##bits(volatile void *addr,                     \
							  uint##bits##_t value)                    \
	{                                                                                          \
		VSHIM_ARCH_MMIO_WRITE(uint##bits##_t, addr, VSHIM_SWAP_##order(bits, value));      \
	}

/* vshim_mmio_read_le16(), vshim_mmio_write_be32() and so on */
VSHIM_ACCESSORS(le, 16)
VSHIM_ACCESSORS(be, 16)
VSHIM_ACCESSORS(le, 32)
VSHIM_ACCESSORS(be, 32)

#if __SIZEOF_LONG__ == 8
#define VSHIM_MMIO_64BIT 1
VSHIM_ACCESSORS(le, 64)
VSHIM_ACCESSORS(be, 64)
#else
/*
 * On a 32-bit CPU a 64-bit write is two stores, the lower address first, with no other such write
 * of this program between them. There is no 64-bit read, as it could tear.
 */
#define VSHIM_MMIO_64BIT 0
void vshim_mmio_write_be64(volatile void *addr, uint64_t value);

static inline void vshim_mmio_write_le64(volatile void *addr, uint64_t value)
{
	vshim_mmio_write_be64(addr, __builtin_bswap64(value));
}
#endif

/*
 * Copies size bytes to a device, a word at a time and in ascending order. Both addresses and the
 * size are multiples of sizeof(long).
 */
static inline void vshim_mmio_copy(volatile void *to, const void *from, size_t size)
{
	unsigned long word;
	size_t at;

	for (at = 0; at < size; at += sizeof(word)) {
		__builtin_memcpy(&word, (const char *)from + at, sizeof(word));
		VSHIM_ARCH_MMIO_WRITE(unsigned long, (volatile char *)to + at, word);
	}
}

#undef VSHIM_ACCESSORS
#undef VSHIM_SWAP_le
#undef VSHIM_SWAP_be

#ifdef __cplusplus
}
#endif

#endif

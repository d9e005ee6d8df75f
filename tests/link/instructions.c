// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/* One small function for each thing that instructions.sh disassembles. */
#include <verbshim/barrier.h>
#include <verbshim/mmio.h>

#ifdef THEIRS
#include <util/udma_barrier.h>
#define vshim_dma_to_device_barrier udma_to_device_barrier
#define vshim_dma_ordering_write_barrier udma_ordering_write_barrier
#define vshim_dma_from_device_barrier udma_from_device_barrier
#define vshim_mmio_flush_writes mmio_flush_writes
#define vshim_mmio_wc_start mmio_wc_start
#endif

#define FUNCTION(type, name, ...)                                                                  \
	type name(__VA_ARGS__);                                                                    \
	type name(__VA_ARGS__)

/* The first store survives only if the barrier holds the compiler back too. */
#define BARRIER(name, barrier)                                                                     \
	FUNCTION(void, name, int *memory)                                                          \
	{                                                                                          \
		*memory = 1;                                                                       \
		barrier();                                                                         \
		*memory = 2;                                                                       \
	}

BARRIER(to_device, vshim_dma_to_device_barrier)
BARRIER(ordering, vshim_dma_ordering_write_barrier)
BARRIER(from_device, vshim_dma_from_device_barrier)
BARRIER(flush, vshim_mmio_flush_writes)
BARRIER(wc_start, vshim_mmio_wc_start)

FUNCTION(int, test_and_set, volatile int *word)
{
	return VSHIM_ARCH_TEST_AND_SET(word);
}

/* To one address, where plain stores would be folded into the last. */
FUNCTION(void, stores, void *device, uint32_t value)
{
	vshim_mmio_write8(device, (uint8_t)value);
#if __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__
	vshim_mmio_write_le16(device, (uint16_t)value);
	vshim_mmio_write_le32(device, value);
#else
	vshim_mmio_write_be16(device, (uint16_t)value);
	vshim_mmio_write_be32(device, value);
#endif
}

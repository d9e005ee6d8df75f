// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include <verbshim/arch/select.h>

#if __SIZEOF_LONG__ < 8 && !defined(VSHIM_ARCH_UNKNOWN)
#include <verbshim/mmio.h>
#include <verbshim/spinlock.h>

/* A device can't tell whose half it is given, so the halves of two writers must not mix. */
void vshim_mmio_write_be64(volatile void *addr, uint64_t value)
{
	static vshim_spinlock_t lock = VSHIM_SPINLOCK_INITIALIZER;

	vshim_spin_lock(&lock);
	vshim_mmio_wc_start();
	vshim_mmio_write_be32(addr, (uint32_t)(value >> 32));
	vshim_mmio_write_be32((volatile char *)addr + 4, (uint32_t)value);
	vshim_mmio_flush_writes();
	vshim_spin_unlock(&lock);
}
#endif

/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* MMIO in a checking build. rdma-core's own accessors make each store, and the device is then told. */
#ifndef SOFT_CHECK_INCLUDE_UTIL_MMIO_H
#define SOFT_CHECK_INCLUDE_UTIL_MMIO_H

#pragma GCC system_header
#include_next <util/mmio.h>
#include <util/udma_barrier.h>

#define VSHIM_MMIO_WRITE(accessor, bits, address, in_card_order)                                   \
	__extension__({                                                                            \
		void *vshim_address = (address);                                                   \
		uint##bits##_t vshim_written = (in_card_order);                                    \
		accessor(vshim_address, vshim_written);                                            \
		VSHIM_HOOK(MMIO_WRITE, vshim_address, &vshim_written, sizeof(vshim_written));      \
	})

#define mmio_write32_be(address, value) VSHIM_MMIO_WRITE(mmio_write32_be, 32, address, value)
#define mmio_write32_le(address, value) VSHIM_MMIO_WRITE(mmio_write32_le, 32, address, value)
#define mmio_write64_be(address, value) VSHIM_MMIO_WRITE(mmio_write64_be, 64, address, value)
#define mmio_write64_le(address, value) VSHIM_MMIO_WRITE(mmio_write64_le, 64, address, value)
#define mmio_write32(address, value) mmio_write32_le(address, htole32(value))
#define mmio_write64(address, value) mmio_write64_le(address, htole64(value))

/* On some CPUs rdma-core's is a macro. */
static inline void vshim_mmio_copy(const struct vshim_site *site, void *to, const void *from,
				   size_t size)
{
	for (size_t done = 0; done < size; done += 64)
		mmio_memcpy_x64((char *)to + done, (const char *)from + done, 64);
	if (vshim_soft_hook)
		vshim_soft_hook(site, to, from, size);
}

#undef mmio_memcpy_x64
#define mmio_memcpy_x64(to, from, size)                                                            \
	vshim_mmio_copy(                                                                           \
		&(struct vshim_site){ VSHIM_HOOK_MMIO_COPY, __LINE__, __FILE__, __func__ }, to,    \
		from, size)

#endif

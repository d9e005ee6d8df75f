// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "memory/dma.h"

#include <errno.h>

#include "memory/pages.h"

int dma_pin(uint64_t address, uint64_t size, uint32_t alignment)
{
	if (address % alignment || address > UINTPTR_MAX || size > UINTPTR_MAX - address)
		return EINVAL;
	if (size && !pages_exist(u64_to_ptr(address), (size_t)size, true))
		return EFAULT;
	allow_races(u64_to_ptr(address), (size_t)size);
	return 0;
}

int dma_pin_ring(struct dma_ring *ring, uint64_t address, uint32_t count, uint32_t stride,
		 uint32_t alignment)
{
	int error = count & (count - 1) ? EINVAL :
					  dma_pin(address, (uint64_t)count * stride, alignment);

	if (!error)
		*ring = (struct dma_ring){ u64_to_ptr(address), count, stride };
	return error;
}

size_t dma_pages(const struct dma_ring *first, const struct dma_ring *second)
{
	size_t size = (size_t)first->count * first->stride;

	if (!second || !second->count)
		return pages_spanned(first->start, size);
	return pages_spanned(size && first->start < second->start ? first->start : second->start,
			     size + (size_t)second->count * second->stride);
}

void dma_show_ring(struct dma_view *view, const char *name, const struct dma_ring *ring,
		   uint32_t index, uint32_t count)
{
	view->see(view, DMA_RING, name, ring->start, (size_t)ring->count * ring->stride);
	for (count = min(count, ring->count); count;) {
		uint32_t slots = min(count, ring->count - (index & (ring->count - 1)));

		view->see(view, DMA_POSTED, name, dma_slot(ring, index),
			  (size_t)slots * ring->stride);
		index += slots;
		count -= slots;
	}
}

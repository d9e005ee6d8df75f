/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* The rings and doorbell records that a card shares with its provider, in the program's own memory. */
#ifndef SOFT_MEMORY_DMA_H
#define SOFT_MEMORY_DMA_H

#include <string.h>

#include "base/race.h"
#include "base/util.h"

struct dma_ring {
	uint8_t *start;
	uint32_t count, stride; /* count is a power of two, or 0 */
};

enum dma_role {
	DMA_RING, /* all of a ring that the card reads */
	DMA_POSTED, /* a part of one that a doorbell has announced, and that the provider is done with */
	DMA_RECORD, /* a word that the card must see before the next MMIO doorbell */
	DMA_DOORBELL, /* a register that the card must see before the next write-combined copy */
};

/* For the check of barriers, a model shows what its card may read now. name is for the report. */
struct dma_view {
	void (*see)(struct dma_view *view, enum dma_role role, const char *name, const void *start,
		    size_t size);
};

/* Shows a ring, of which count slots from that index are posted. */
INTERNAL void dma_show_ring(struct dma_view *view, const char *name, const struct dma_ring *ring,
			    uint32_t index, uint32_t count);

/* Each returns an errno, as pinning that memory would. */
INTERNAL int dma_pin(uint64_t address, uint64_t size, uint32_t alignment);
INTERNAL int dma_pin_ring(struct dma_ring *ring, uint64_t address, uint32_t count, uint32_t stride,
			  uint32_t alignment);

/* The pages of a buffer that has both rings, back to back. Either may be empty, and second NULL. */
INTERNAL size_t dma_pages(const struct dma_ring *first, const struct dma_ring *second);

static inline void *dma_slot(const struct dma_ring *ring, uint32_t index)
{
	return ring->start + (size_t)(index & (ring->count - 1)) * ring->stride;
}

/* Writes an entry that one of its bytes hands to the provider. That byte arrives last. */
static inline void dma_write_entry(uint8_t *slot, const uint8_t *entry, size_t size, size_t owner)
{
	memcpy(slot, entry, owner);
	memcpy(slot + owner + 1, entry + owner + 1, size - owner - 1);
	STORE(slot[owner], entry[owner], RELEASE);
}

#endif

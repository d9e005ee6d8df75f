/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* Registered memory. These are the only functions that move data into or out of the program. */
#ifndef SOFT_MEMORY_UMEM_H
#define SOFT_MEMORY_UMEM_H

#include "memory/pins.h"

enum umem_atomic { UMEM_FETCH_ADD, UMEM_COMPARE_SWAP, UMEM_SWAP };

/* The caller has checked the bounds of each. */
INTERNAL void umem_read(struct umem_port *port, struct umem *umem, size_t offset, uint8_t *to,
			size_t size);

/* The last word changes last: programs watch that word to learn that an RDMA write has arrived. */
INTERNAL void umem_write(struct umem_port *port, struct umem *umem, size_t offset,
			 const uint8_t *from, size_t size);

/* *value is the addend, the comparand or the new word, and becomes the original. False: the word is not aligned. */
INTERNAL bool umem_atomic(struct umem_port *port, struct umem *umem, size_t offset,
			  enum umem_atomic operation, uint64_t *value, uint64_t swap);

#endif

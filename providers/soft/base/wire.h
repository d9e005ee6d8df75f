/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* Fields of a header, at any alignment. Each function returns the end of what it has written. */
#ifndef SOFT_BASE_WIRE_H
#define SOFT_BASE_WIRE_H

#include <stdint.h>
#include <string.h>

/* This and the next write the number's lowest `size` bytes, up to 8. */
static inline uint8_t *put_be(uint8_t *at, size_t size, uint64_t number)
{
	while (size--)
		*at++ = (uint8_t)(number >> 8 * size);
	return at;
}

static inline uint8_t *put_le(uint8_t *at, size_t size, uint64_t number)
{
	for (; size--; number >>= 8)
		*at++ = (uint8_t)number;
	return at;
}

static inline uint8_t *put_copy(uint8_t *at, const void *bytes, size_t size)
{
	return (uint8_t *)memcpy(at, bytes, size) + size;
}

#endif

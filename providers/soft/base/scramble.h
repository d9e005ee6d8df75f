/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* Chance that depends on its input alone, and is the same on every CPU. */
#ifndef SOFT_BASE_SCRAMBLE_H
#define SOFT_BASE_SCRAMBLE_H

#include "base/util.h"

/* A chance is in parts per million. */
enum { PPM_PER_PERCENT = 10000, PPM_CERTAIN = 100 * PPM_PER_PERCENT };

/* Multiplying by a large odd number carries low bits up, and the shift brings them down again. */
static inline uint64_t scramble(uint64_t number)
{
	for (int round = 0; round < 3; round++)
		number = (number ^ number >> 29) * UINT64_C(0x9e3779b97f4a7c15);
	return number;
}

/* Returns a number below PPM_CERTAIN. */
static inline uint32_t roll_ppm(uint64_t number)
{
	uint32_t bits = (uint32_t)(scramble(number) >> 32);

	return bits % 100 * PPM_PER_PERCENT + bits / 100 % PPM_PER_PERCENT;
}

#endif

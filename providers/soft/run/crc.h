/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* The checksums of a frame. */
#ifndef SOFT_RUN_CRC_H
#define SOFT_RUN_CRC_H

#include <stddef.h>
#include <stdint.h>

/* Ethernet's CRC, which the ICRC is. Start from 0, and go on from each result. */
uint32_t crc32_add(uint32_t crc, const uint8_t *bytes, size_t size);

/* InfiniBand's variant CRC. */
uint16_t vcrc_of(const uint8_t *bytes, size_t size);

/* Adds big-endian words in ones' complement. */
uint16_t internet_sum(uint32_t sum, const uint8_t *bytes, size_t size);

#endif

// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "run/crc.h"

enum { SLICES = 8 };

/* A CRC of up to 32 bits that takes the lowest bit first. table[n] is for a byte that n others follow. */
struct crc {
	uint32_t polynomial;
	uint32_t (*table)[256];
};

static void crc_fill_table(const struct crc *crc)
{
	for (uint32_t byte = 0; byte < 256; byte++) {
		uint32_t rest = byte;

		for (size_t slice = 0; slice < SLICES; slice++) {
			for (int bit = 0; bit < 8; bit++)
				rest = rest >> 1 ^ (rest & 1 ? crc->polynomial : 0);
			crc->table[slice][byte] = rest;
		}
	}
}

static uint32_t crc_add(const struct crc *crc, uint32_t rest, const uint8_t *bytes, size_t size)
{
	uint32_t(*table)[256] = crc->table;

	if (!table[0][1])
		crc_fill_table(crc);
	for (; size >= SLICES; size -= SLICES, bytes += SLICES)
		rest = table[7][bytes[0] ^ (rest & 0xff)] ^
		       table[6][bytes[1] ^ (rest >> 8 & 0xff)] ^
		       table[5][bytes[2] ^ (rest >> 16 & 0xff)] ^ table[4][bytes[3] ^ rest >> 24] ^
		       table[3][bytes[4]] ^ table[2][bytes[5]] ^ table[1][bytes[6]] ^
		       table[0][bytes[7]];
	while (size--)
		rest = rest >> 8 ^ table[0][*bytes++ ^ (rest & 0xff)];
	return rest;
}

uint32_t crc32_add(uint32_t crc, const uint8_t *bytes, size_t size)
{
	static uint32_t table[SLICES][256];

	return ~crc_add(&(struct crc){ 0xedb88320, table }, ~crc, bytes, size);
}

/* The polynomial is 0x100b, here reflected. */
uint16_t vcrc_of(const uint8_t *bytes, size_t size)
{
	static uint32_t table[SLICES][256];

	return (uint16_t)~crc_add(&(struct crc){ 0xd008, table }, UINT16_MAX, bytes, size);
}

uint16_t internet_sum(uint32_t sum, const uint8_t *bytes, size_t size)
{
	for (size_t i = 0; i < size; i++)
		sum += (uint32_t)bytes[i] << (i % 2 ? 0 : 8);
	while (sum >> 16)
		sum = (sum >> 16) + (sum & UINT16_MAX);
	return (uint16_t)sum;
}

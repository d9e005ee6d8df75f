// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/* Any process of a fabric can send a capture any record. */
#include <stdlib.h>
#include <string.h>

#include "fuzz.h"
#include "run/frames.h"

static size_t carried;

static void count_frame(__attribute__((unused)) struct wire *wire,
			__attribute__((unused)) const uint8_t *frame, size_t size)
{
	if (size > MAX_FRAME)
		abort();
	carried += size;
}

/* The two bytes after the record are its payload's size. Mutation would seldom find an MTU, so it is made likely. */
int LLVMFuzzerTestOneInput(const char *data, size_t size)
{
	struct wire wire = { .link = size % 2 ? LINK_ROCE : LINK_INFINIBAND, .carry = count_frame };
	struct tap_record record;
	uint8_t *payload;
	uint16_t length;

	if (size < sizeof(record) + sizeof(length))
		return 0;
	memcpy(&record, data, sizeof(record));
	memcpy(&length, data + sizeof(record), sizeof(length));
	record.mtu %= 8;
	payload = calloc(1, length + !length);
	carried = 0;
	if (!payload ||
	    (frames_of_record(&wire, &record, payload, length) ? carried <= length : carried != 0))
		abort();
	free(payload);
	return 0;
}

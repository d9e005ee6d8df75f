/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* Turns the records of fabric/tap.h into the frames that a wire would carry. */
#ifndef SOFT_RUN_FRAMES_H
#define SOFT_RUN_FRAMES_H

#include "fabric/tap.h"

/* The longest MTU, with more than any packet's headers and trailers. */
enum { MAX_FRAME = 4096 + 256 };

struct wire {
	enum link_type link; /* RoCE or InfiniBand */
	void (*carry)(struct wire *wire, const uint8_t *frame, size_t size);

	/* QP 1 has one sequence on each port, whichever process sends. */
	struct {
		uint8_t mac[MAC_BYTES];
		uint32_t psn;
	} gsi[256];
	size_t gsi_count;
};

/* The record is in the CPU's byte order, and is not trusted. Returns false if no wire could carry it. */
bool frames_of_record(struct wire *wire, const struct tap_record *record, const uint8_t *payload,
		      size_t size);

#endif

/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/*
 * What two machines tell each other, in one byte order. Each code_*() function writes its value to a
 * message that is being made, and reads its value from one that has come, so a layout is written once.
 */
#ifndef CONFORMANCE_MESSAGE_H
#define CONFORMANCE_MESSAGE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* A frame is the type, a 16-bit size, and the body. */
enum { FRAME_HEADER = 3, MAX_BODY = 4096, MAX_FRAME = FRAME_HEADER + MAX_BODY };

/* No text protocol starts with one of these. */
enum message_type { GREETING = 0xf5, PLAN, STEP, OUTCOME };

struct message {
	enum message_type type;
	bool is_incoming;
	bool is_bad; /* a value did not fit, or was out of range; all later values read as 0 */
	size_t size, position;
	uint8_t body[MAX_BODY];
};

/* Returns the frame's size. */
size_t message_frame(const struct message *message, uint8_t frame[MAX_FRAME]);

/* Returns the size of the frame that the bytes start with, 0 if more must come, or -1 if they are no frame. */
int message_unframe(struct message *message, const uint8_t *bytes, size_t size);

/* Whether every value was good, and every byte has been read. */
bool message_is_whole(const struct message *message);

void code_bytes(struct message *message, void *bytes, size_t size);

/* Returns the value that was written or read. One that is read is never above max. */
uint64_t code_number(struct message *message, uint64_t value, uint64_t max);

#define CODE(message, lvalue, max)                                                                 \
	((lvalue) = (__typeof__(lvalue))code_number(message, (uint64_t)(lvalue), max))

/* What is read fits in size, and is printable ASCII: any other byte becomes '?'. Lines keep their '\n'. */
void code_text(struct message *message, char *text, size_t size);
void code_lines(struct message *message, char *text, size_t size);

#endif

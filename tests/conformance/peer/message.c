// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "peer/message.h"

#include <string.h>

size_t message_frame(const struct message *message, uint8_t frame[MAX_FRAME])
{
	frame[0] = (uint8_t)message->type;
	frame[1] = (uint8_t)(message->size >> 8);
	frame[2] = (uint8_t)message->size;
	memcpy(frame + FRAME_HEADER, message->body, message->size);
	return FRAME_HEADER + message->size;
}

int message_unframe(struct message *message, const uint8_t *bytes, size_t size)
{
	size_t body_size;

	if (size && (bytes[0] < GREETING || bytes[0] > OUTCOME))
		return -1;
	if (size < FRAME_HEADER)
		return 0;
	body_size = (size_t)bytes[1] << 8 | bytes[2];
	if (body_size > MAX_BODY)
		return -1;
	if (size < FRAME_HEADER + body_size)
		return 0;
	*message = (struct message){ .type = bytes[0], .is_incoming = true, .size = body_size };
	memcpy(message->body, bytes + FRAME_HEADER, body_size);
	return (int)(FRAME_HEADER + body_size);
}

bool message_is_whole(const struct message *message)
{
	return !message->is_bad && message->position == message->size;
}

void code_bytes(struct message *message, void *bytes, size_t size)
{
	size_t end = message->is_incoming ? message->size : MAX_BODY;

	message->is_bad |= size > end - message->position;
	if (message->is_bad) {
		if (message->is_incoming)
			memset(bytes, 0, size);
		return;
	}
	if (message->is_incoming) {
		memcpy(bytes, message->body + message->position, size);
	} else {
		memcpy(message->body + message->position, bytes, size);
		message->size += size;
	}
	message->position += size;
}

uint64_t code_number(struct message *message, uint64_t value, uint64_t max)
{
	uint8_t bytes[sizeof(value)];

	for (size_t i = 0; i < sizeof(bytes); i++)
		bytes[i] = (uint8_t)(value >> 8 * (sizeof(bytes) - 1 - i));
	code_bytes(message, bytes, sizeof(bytes));
	if (!message->is_incoming)
		return value;
	for (size_t i = 0; i < sizeof(bytes); i++)
		value = value << 8 | bytes[i];
	message->is_bad |= value > max;
	return message->is_bad ? 0 : value;
}

static void code_string(struct message *message, char *text, size_t size, bool has_lines)
{
	size_t length = message->is_incoming ? 0 : strlen(text);

	CODE(message, length, size - 1);
	code_bytes(message, text, length);
	if (!message->is_incoming)
		return;
	text[length] = '\0';
	for (size_t i = 0; i < length; i++)
		if ((text[i] < ' ' || text[i] > '~') && !(has_lines && text[i] == '\n'))
			text[i] = '?';
}

void code_text(struct message *message, char *text, size_t size)
{
	code_string(message, text, size, false);
}

void code_lines(struct message *message, char *text, size_t size)
{
	code_string(message, text, size, true);
}

// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/* All that the conformance suite reads from its peer, and the endpoint that a user gives it. */
#include <stdlib.h>
#include <string.h>

#include "fuzz.h"
#include "peer/endpoint.h"
#include "peer/outcomes.h"
#include "peer/protocol.h"

union content {
	struct greeting greeting;
	struct plan plan;
	struct outcome outcome;
	uint64_t number;
};

static void require(bool condition)
{
	if (!condition)
		abort();
}

static void code_content(struct message *message, union content *content)
{
	if (message->type == GREETING)
		code_greeting(message, &content->greeting);
	else if (message->type == PLAN)
		code_plan(message, &content->plan);
	else if (message->type == OUTCOME)
		code_outcome(message, &content->outcome);
	else
		CODE(message, content->number, UINT64_MAX);
}

static void check_text(const char *text, size_t size, bool has_lines)
{
	require(memchr(text, '\0', size));
	for (; *text; text++)
		require((*text >= ' ' && *text <= '~') || (has_lines && *text == '\n'));
}

/* Even a malformed message leaves text that is safe to print, and numbers that are safe as indexes. */
static void check_content(enum message_type type, const union content *content)
{
	const struct greeting *greeting = &content->greeting;
	const struct outcome *outcome = &content->outcome;
	struct outcome merged;

	if (type == GREETING) {
		check_text(greeting->version, sizeof(greeting->version), false);
		for (enum fact fact = 0; fact < FACT_COUNT; fact++)
			check_text(greeting->facts.values[fact], sizeof(*greeting->facts.values),
				   false);
	} else if (type == PLAN) {
		check_text(content->plan.filters, sizeof(content->plan.filters), false);
	} else if (type == OUTCOME) {
		check_text(outcome->text, sizeof(outcome->text), true);
		require(outcome->verdict <= SKIPPED && outcome->ending <= NOT_RUN);

		/* Nothing that a peer says makes a pass of a case that has failed here. */
		outcomes_merge(&merged, &(struct outcome){ .verdict = FAILED }, outcome);
		require(merged.verdict == FAILED && *merged.text);
		outcomes_merge(&merged, &(struct outcome){ .verdict = PASSED }, outcome);
		require(merged.verdict == outcome->verdict);
	}
}

static void read_stream(const uint8_t *bytes, size_t size)
{
	struct message message, copy;
	union content content;

	for (int used; (used = message_unframe(&message, bytes, size)) > 0;
	     bytes += used, size -= (size_t)used) {
		require((size_t)used <= size);
		memset(&content, 0, sizeof(content));
		code_content(&message, &content);
		check_content(message.type, &content);
		if (!message_is_whole(&message))
			continue;
		copy = (struct message){ .type = message.type };
		code_content(&copy, &content);
		require(message_is_whole(&copy) && copy.size == message.size);
	}
}

/* Mutation alone would seldom make a whole message, so the input also says which bytes of one to change. */
static void read_edited(enum message_type type, union content *content, const uint8_t *edits,
			size_t size)
{
	struct message message = { .type = type };
	uint8_t frame[MAX_FRAME];
	size_t frame_size;

	code_content(&message, content);
	require(message_is_whole(&message));
	frame_size = message_frame(&message, frame);
	for (; size >= 3; edits += 3, size -= 3)
		frame[((size_t)edits[0] << 8 | edits[1]) % frame_size] = edits[2];
	read_stream(frame, frame_size);
}

int LLVMFuzzerTestOneInput(const char *data, size_t size)
{
	union content greeting = { .greeting = { .version = "1.2.3",
						 .facts.values = { "rxe0", "rxe" },
						 .abilities = { .active_mtu = 1, .max_sge = 1 } } };
	union content plan = { .plan.filters = "rc/* ud/*" };
	union content outcome = { .outcome = { .verdict = FAILED, .text = "one\ntwo\n" } };
	const uint8_t *bytes = (const uint8_t *)data;
	char *text = strndup(data, size);
	struct endpoint endpoint;

	read_stream(bytes, size);
	read_edited(GREETING, &greeting, bytes, size);
	read_edited(PLAN, &plan, bytes, size);
	read_edited(OUTCOME, &outcome, bytes, size);
	if (text && endpoint_parse(&endpoint, text))
		require(*endpoint.host && strstr(text, endpoint.host) && *endpoint.port &&
			strtoul(endpoint.port, NULL, 10) <= UINT16_MAX);
	free(text);
	return 0;
}

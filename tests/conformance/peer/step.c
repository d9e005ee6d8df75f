// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "peer/step.h"

#include <errno.h>
#include <stdlib.h>

#include "harness/body.h"
#include "peer/link.h"

/* The suite ends a case's process at its time limit. */
#define NO_DEADLINE INT64_MAX

static bool is_paired;
static enum side own_side;

static struct {
	uint64_t number;
	enum side side;
	unsigned int depth;
	uint32_t random_state;
	struct message message;
} step;

void steps_play(enum side side)
{
	is_paired = true;
	own_side = side;
}

bool has_peer(void)
{
	return is_paired;
}

bool is_here(enum side side)
{
	return !is_paired || side == own_side;
}

__attribute__((noreturn)) static void out_of_step(void)
{
	FAIL("the two machines disagree on step %llu; are both programs of one build?",
	     (unsigned long long)step.number);
}

/* Any other message is left for the suite: the peer's case is over, or the peer is lost. */
static void await_step(void)
{
	body_set_turn(AWAITING_PEER);
	if (link_peek(&step.message, NO_DEADLINE) || step.message.type != STEP)
		body_abandon();
	link_consume(&step.message);
	body_set_turn(AFTER_PEER);
}

bool step_begin(enum side side)
{
	if (!is_paired)
		return true;
	if (step.depth++) {
		CHECK(side == step.side);
		return true;
	}
	step.side = side;
	step.random_state = random_save();
	if (is_here(side)) {
		body_set_turn(OWN_TURN);
		step.message = (struct message){ .type = STEP };
	} else {
		await_step();
	}
	step.number++;
	if (code_number(&step.message, step.number, UINT64_MAX) != step.number)
		out_of_step();
	return is_here(side);
}

uint64_t step_share(uint64_t value)
{
	return step.depth == 1 ? code_number(&step.message, value, UINT64_MAX) : value;
}

bool step_end(void)
{
	if (!is_paired || --step.depth)
		return false;

	/* The other machine has not drawn the random numbers that the step has. */
	random_restore(step.random_state);
	if (!message_is_whole(&step.message))
		out_of_step();
	if (is_here(step.side) && link_send(&step.message, NO_DEADLINE)) {
		body_set_turn(AWAITING_PEER);
		body_abandon();
	}
	return false;
}

long long step_result(long long result)
{
	int cause = errno;

	SHARE(result);
	step_end();
	errno = cause;
	return result;
}

void *stand_in(size_t size)
{
	return MADE(calloc(1, size));
}

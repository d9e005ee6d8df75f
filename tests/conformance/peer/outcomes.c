// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "peer/outcomes.h"

#include <stdio.h>
#include <string.h>

/* How much an end's outcome says of the case. An end that only waited for the other says little. */
enum weight { PASSES, WAS_LEFT, WAITED_TOO_LONG, SKIPS, ECHOES_FAILURE, FAILS, ENDS_BADLY };

static enum weight weight_of(const struct outcome *outcome)
{
	bool is_normal = outcome->ending == ENDED_NORMALLY;

	if (outcome->verdict != FAILED)
		return outcome->verdict == PASSED ? PASSES : SKIPS;
	if (outcome->turn == AWAITING_PEER && (is_normal || outcome->ending == HUNG_IN_BODY))
		return is_normal ? WAS_LEFT : WAITED_TOO_LONG;
	if (!is_normal)
		return ENDS_BADLY;

	/* Both ends check what a step has shared. The failure is that of the end which took the step. */
	return outcome->turn == OWN_TURN ? FAILS : ECHOES_FAILURE;
}

static void add_text(struct outcome *merged, const char *place, const struct outcome *outcome)
{
	size_t used = strlen(merged->text);

	snprintf(merged->text + used, sizeof(merged->text) - used, "%s%.900s\n", place,
		 outcome->text);
}

void outcomes_merge(struct outcome *merged, const struct outcome *own, const struct outcome *peer)
{
	enum weight ours = weight_of(own), theirs = weight_of(peer);
	const struct outcome *chief = theirs > ours ? peer : own;

	*merged = (struct outcome){ .verdict = chief->verdict, .ending = chief->ending };
	if (ours == theirs && *own->text && !strcmp(own->text, peer->text)) {
		add_text(merged, ours == SKIPS ? "at one end or both: " : "at both ends: ", own);
		return;
	}
	if (ours >= theirs || ours >= FAILS)
		add_text(merged, "at this end: ", own);
	if (theirs >= ours || theirs >= FAILS)
		add_text(merged, "at the peer: ", peer);
}

// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "check/dead_mrs.h"

#include <stdio.h>

void dead_mrs_add(struct dead_mrs *mrs, struct reporter *reporter, const struct mr *mr)
{
	mrs->latest[mrs->count++ % ARRAY_SIZE(mrs->latest)] = (struct dead_mr){
		.pd = mr->object.pd,
		.key = mr->key,
		.iova = mr->iova,
		.length = mr->length,
		.origin = mr->object.origin,
		.end = stack_keep(&reporter->stacks),
	};
}

/* The PD and the address must match too, so that a key which is merely wrong is not taken for one of these. */
void dead_mrs_check(const struct dead_mrs *mrs, struct reporter *reporter,
		    const struct accessor *who, uint32_t lkey, uint64_t address)
{
	struct stack witness;
	char text[160];

	for (size_t i = 0; i < ARRAY_SIZE(mrs->latest); i++) {
		const struct dead_mr *mr = &mrs->latest[i];

		if (mr->key != lkey || mr->pd != who->pd || address - mr->iova >= mr->length)
			continue;
		snprintf(text, sizeof(text),
			 "QP %#x: a %s needs MR %#x, which has been deregistered", who->qpn,
			 who->operation, lkey);
		report_capture(reporter, &witness);
		report_finding(reporter, &(struct report){ FINDING_DEREGISTERED_MR, text, mr->end,
							   &witness, "MR", mr->origin });
		return;
	}
}

/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* A process's findings: its tally, and the reports that it sends to the launcher. */
#ifndef SOFT_CHECK_REPORT_H
#define SOFT_CHECK_REPORT_H

#include <limits.h>

#include "base/settings.h"
#include "base/shm.h"
#include "check/stack.h"
#include "check/tally.h"

struct reporter {
	struct host *host;
	struct tally *tally; /* in the run's file; or the spare, if the process is in no run */
	struct tally spare;
	struct mapping mapping;
	struct stack_depot stacks;
	uint32_t allowed, intended; /* a bit for each kind */
	uint32_t reported[64]; /* hashes of a kind and its stacks; the host's lock guards these */
	char fifo[MAX_FABRIC_PATH + NAME_MAX];
};

/* Any stack may be NULL. */
struct report {
	enum finding finding;
	const char *text;
	const struct stack *culprit; /* the call that made the mistake */
	const struct stack *witness; /* a later call, in which the mistake showed */
	const char *object; /* the type of the one that origin made */
	const struct stack *origin;
};

INTERNAL void reporter_init(struct reporter *reporter, struct host *host);

/* As stack_capture(), but the background thread's stack is empty, as it would tell the user nothing. */
INTERNAL void report_capture(const struct reporter *reporter, struct stack *stack);

/*
 * Counts the finding, and has it printed unless one with the same kind and stacks has been. Keeps errno,
 * and never waits for the launcher.
 */
INTERNAL void report_finding(struct reporter *reporter, const struct report *report);

/* For a finding that rested on another thread's doing nothing, when that thread acts after all. */
INTERNAL void report_withdraw(struct reporter *reporter, enum finding finding, const char *why);

#endif

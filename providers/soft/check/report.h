/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* A process's findings: its tally, and the reports that it sends to the launcher. */
#ifndef SOFT_CHECK_REPORT_H
#define SOFT_CHECK_REPORT_H

#include <limits.h>

#include "base/settings.h"
#include "base/shm.h"
#include "check/tally.h"

struct object;

struct reporter {
	struct host *host;
	struct tally *tally; /* in the run's file; or the spare, if the process is in no run */
	struct tally spare;
	struct mapping mapping;
	uint32_t allowed, intended; /* a bit for each kind */
	char fifo[MAX_FABRIC_PATH + NAME_MAX];
};

INTERNAL void reporter_init(struct reporter *reporter, struct host *host);

/* As misuse(). Keeps errno, and never waits for the launcher. */
INTERNAL void report_finding(struct reporter *reporter, const struct object *object,
			     enum finding finding, const void *culprit, const char *text);

#endif

/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* Whether a run passes, by the tallies of check/tally.h. */
#ifndef SOFT_RUN_VERDICT_H
#define SOFT_RUN_VERDICT_H

#include "check/tally.h"

struct tallies {
	const char *path;
	int fd;
	uint32_t run; /* the index of this run's own; 0 if the file is this run's */
};

struct demands {
	uint64_t payload;
	const char *faults[MAX_FAULTS]; /* those that must strike, as they were given */
};

/* Joins the enclosing run's file, or makes one in the fabric, and names it in the environment. */
struct tallies tallies_open(const char *fabric);

/* Prints why the run fails, as far as the tallies know. Returns false if they give it cause to. */
bool verdict_give(const struct tallies *tallies, const struct demands *demands, bool has_succeeded);

#endif

/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
#ifndef SOFT_RUN_PROGRAM_H
#define SOFT_RUN_PROGRAM_H

#include <stdbool.h>

struct program {
	char *const *argv;
	bool adopts_orphans;
	int tallies; /* a descriptor that stays open */
	int reports; /* another, whose reports are printed as they come */
};

/*
 * Runs the program, passing signals on, and then sees to directory_leave(). The program is killed if we are.
 * Returns its status, as wait() does.
 */
int program_run(const struct program *job);

#endif

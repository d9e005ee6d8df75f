/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
#ifndef SOFT_RUN_PROGRAM_H
#define SOFT_RUN_PROGRAM_H

#include <stdbool.h>
#include <stddef.h>

struct program {
	char *const *argv;
	int held; /* stays open until the last descendant is gone; or -1 */
	bool adopts_orphans;
	int tallies; /* a descriptor that stays open */
	int reports; /* another, whose reports are printed as they come */
};

/*
 * Runs the program, passing signals on, and then sees to directory_leave(). The program is killed if we are.
 * Returns its status, as wait() does.
 */
int program_run(const struct program *job);

/* The other end of a pipe must see it close when the program closes it, so our processes keep only these. */
void close_all_but(const int *kept, size_t count);

#endif

/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* What the checks that run a target's programs share. Only a pass is kept in the cache. */
#ifndef MATRIX_CHECKS_KIT_H
#define MATRIX_CHECKS_KIT_H

#include "matrix/checks/check.h"
#include "sys/step.h"

struct kit_work {
	struct subject *subject;
	const char *kit; /* the directory that tests/kit/ installs */
};

/*
 * As step_run(), with a struct kit_work for its context. The key covers the kit, the emulator, this
 * command's own code and input. What the step logged goes to the cell's log too.
 */
char *kit_step(struct subject *subject, const char *kind, const char *input, step_fn *make,
	       GError **error);

/*
 * Runs a program of the target in dir, and gives its standard output, which the log also gets.
 * A status that is not 0 is no error.
 */
char *kit_run(const struct subject *subject, const char *dir, char *const *argv, char *const *env,
	      const char *log, int *status, GError **error);

#endif

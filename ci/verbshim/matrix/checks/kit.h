/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* What the checks that run a target's programs share. Only a pass is kept in the cache. */
#ifndef MATRIX_CHECKS_KIT_H
#define MATRIX_CHECKS_KIT_H

#include "matrix/checks/check.h"

/* The directory of the target's test kit: see tests/kit/. */
char *kit_dir(const struct subject *subject, GError **error);

/* A key that covers the kit, the emulator and this command's own code. */
GChecksum *kit_key(const struct subject *subject, const char *kit);

/*
 * Runs a program of the target in dir, and gives its standard output, which the log also gets.
 * A status that is not 0 is no error.
 */
char *kit_run(const struct subject *subject, const char *dir, char *const *argv, char *const *env,
	      const char *log, int *status, GError **error);

#endif

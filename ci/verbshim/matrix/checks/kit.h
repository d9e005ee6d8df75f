/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* What the checks that run tests on the target share. Only a pass is kept in the cache. */
#ifndef MATRIX_CHECKS_KIT_H
#define MATRIX_CHECKS_KIT_H

#include "matrix/checks/workspace.h"

struct kit_work {
	struct subject *subject;
	const char *program; /* or a directory of them, in the cache; or NULL */
	char *const *options; /* of verbshim-run; or NULL */
	const char *checking; /* from build_checking_providers(); or NULL */
	const char *device; /* the software device's directory, which kit_step() sets */
};

/* Builds the shim's tests, which only a cell with the shim runs, and gives their directory. */
char *kit_shim_tests(const struct subject *subject, GError **error);

/* Builds those and the device ahead of need, if the target's programs can be run. */
void kit_prepare(struct subject *subject);

/* As check_step(), with work for its context. The key covers work and input. */
char *kit_step(struct kit_work *work, const char *kind, const char *input, step_fn *make,
	       GError **error);

/* As run_on_target(), in a furnished dir, with the cell's rdma-core and the software device. */
char *kit_run_with_device(const struct kit_work *work, const char *dir, char *const *argv,
			  const char *log, int *status, GError **error);

#endif

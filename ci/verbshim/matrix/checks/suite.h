/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* One run of the conformance suite, on a cell's own rdma-core and a model of a NIC. */
#ifndef MATRIX_CHECKS_SUITE_H
#define MATRIX_CHECKS_SUITE_H

#include "matrix/checks/check.h"

struct suite_run {
	const struct model *model;
	const char *const *filters; /* NULL for every case */
	const char *checking; /* from build_checking_providers(), to check barriers; or NULL */
};

/*
 * It passes if the cases do, listed deviations aside. A run with filters must also move data. Unless
 * cases is NULL, *cases gets the status of each by its name, and subject->tests counts them.
 */
bool suite_passes(struct subject *subject, const struct suite_run *run, json_t **cases,
		  GError **error);

/* Adds those cases to counts. A listed deviation is no pass, and counts as skipped. */
void suite_count(json_t *cases, struct tap_counts *counts);

#endif

/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
#ifndef MATRIX_CHECKS_CHECK_H
#define MATRIX_CHECKS_CHECK_H

#include "diag/tap.h"
#include "matrix/cell.h"
#include "matrix/installation.h"

/* A cell that has built. */
struct subject {
	const struct cell *cell;
	const struct builder *builder;
	const struct installation *installed;
	const char *log; /* the cell's, in the report */

	/* The checks fill these in. */
	struct installation *reference;
	GError *no_reference;
	struct tap_counts tests;
};

struct check {
	const char *name;
	bool (*run)(struct subject *subject, GError **error); /* a failure is a verdict */
	char *(*obstacle)(struct subject *subject); /* why it must be skipped, or NULL */
	const char *proves; /* what the cell has "reached" once this passes */
	bool shim_only;
	bool optional; /* skipping it only limits "reached"; otherwise the cell is a skip too */
};

/* Ends with a row that has no name. */
extern const struct check checks[];

/* Builds the stock x86_64-glibc of the same source, as subject->reference. */
char *without_reference(struct subject *subject);
bool have_reference(const struct subject *subject, GError **error);
char *without_runner(struct subject *subject);

bool check_providers(struct subject *subject, GError **error);
bool check_files(struct subject *subject, GError **error);
bool check_interface(struct subject *subject, GError **error);
bool check_dependencies(struct subject *subject, GError **error);
bool check_loading(struct subject *subject, GError **error);
bool check_shim_tests(struct subject *subject, GError **error);

#endif

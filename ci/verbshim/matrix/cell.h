/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
#ifndef MATRIX_CELL_H
#define MATRIX_CELL_H

#include <jansson.h>

#include "build/build.h"
#include "explain/rules.h"
#include "report/level.h"
#include "target/target.h"

/* What all the cells of a run share. */
struct cell_settings {
	struct build_options options;
	char *const *patches; /* already applied to the sources */
	const char *out;
	char *cmocka_tree;
	const struct target *reference; /* what a complete build is compared with */
	bool has_reference; /* among its targets */
	char *const *nics; /* the models that get the whole suite too; or NULL */
	bool only_builds;
	enum level required; /* a cell that does not reach it fails */
	struct rules *rules;
	unsigned int jobs; /* for each build */
	unsigned int time_limit; /* seconds for each cell */
};

/* When a build that starts now must have ended. */
static inline gint64 cell_deadline(const struct cell_settings *settings)
{
	return g_get_monotonic_time() + settings->time_limit * G_TIME_SPAN_SECOND;
}

/* The causes in the log that an entry of the report names, or NULL if that can't be read. */
json_t *cell_causes(const struct cell_settings *settings, const json_t *entry);

/* One source built one way for one target. */
struct cell {
	const struct cell_settings *settings;
	const struct target *target;
	const struct source *source;
	const char *source_digest; /* of its files; NULL outside the matrix */
	bool with_shim;
	bool follows_stock; /* the run has that cell too, whose objects it may share */
};

static inline const char *cell_variant(const struct cell *cell)
{
	return cell->with_shim ? "shim" : "stock";
}

/* The options of a command that builds it so again: its target, variant, flags and defines. */
void cell_add_options(const struct cell *cell, string_list *words);

/* Its entry for report.json before anything is known: a pass that has reached nothing. */
json_t *cell_entry_new(const struct cell *cell, const char *source_name);

#endif

/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* How two builds differ. docs/compare.md describes each kind. */
#ifndef COMPARE_CHANGES_H
#define COMPARE_CHANGES_H

#include "compare/rig.h"

struct change {
	/* "error", "warning", "build", "provider", "barrier", "file", "symbol", "case" or "shim" */
	const char *kind;
	const char *what; /* "new", "fixed", "lost" and so on */
	bool is_bad;
	char *name, *detail; /* for all but a remark; the detail may be "" */
	const struct remark *remark; /* or NULL; its observation's */
	unsigned int step; /* that brought it, once that is known */
	char *commit; /* that brought it, if that step is a merge of that */
};

/* Of struct change: the errors, the warnings, and then the rest. */
GPtrArray *changes_between(const struct observation *before, const struct observation *after);

/* Whether a step has that bad change can be told only after rig_run_cases(). */
bool change_shows_at_run_time(const struct change *change);

/* "2 new errors, 1 lost provider", of the bad ones. NULL if there is none. */
char *changes_summary(GPtrArray *changes);

json_t *change_as_json(const struct change *change);

#endif

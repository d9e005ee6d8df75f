/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* Builds trees one way for one target, and keeps what it saw of each. */
#ifndef COMPARE_RIG_H
#define COMPARE_RIG_H

#include "build/installation.h"
#include "compare/own_build.h"
#include "compare/products.h"
#include "compare/remarks.h"
#include "matrix/cell.h"

struct observation {
	char *tree;
	char *log; /* relative to the report's directory */
	char *failure; /* why it did not build, or NULL */
	struct listing *sources;
	GPtrArray *remarks; /* of struct remark */
	string_list *fixes, *supplied; /* as in a log_summary */

	/* Empty unless it built. */
	GHashTable *products;
	string_list *providers;
	bool has_installed_nothing; /* so the products are what it left in its tree */

	/* Only of rdma-core. rig_run_cases() sets cases or why_no_cases, and the verdicts on providers. */
	struct installation *installed;
	json_t *cases, *traffic, *barriers; /* as in struct subject */
	char *why_no_cases;
};

struct rig {
	struct cell cell; /* with no source */
	struct own_build own;
	struct build_options *options;
	char *toolchain;
	char *compiler; /* as it names itself */
	struct own_builder *own_builder; /* NULL if the trees are rdma-core */
	GHashTable *observations; /* by tree */
};

/* A target that is not ready is a verdict. */
struct rig *rig_new(const struct cell_settings *settings, const struct target *target,
		    bool with_shim, struct own_build own, GError **error);
void rig_free(void *rig);

/* tree is in the cache, and what is it for progress. The rig owns the result. */
struct observation *rig_observe(struct rig *rig, const char *tree, const char *what,
				GError **error);
bool rig_run_cases(struct rig *rig, struct observation *seen, GError **error);

/* Adds what was seen of the tree that the cell is about. */
void observation_describe(const struct observation *seen, json_t *cell);

#endif

/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* Cross-builds CMake projects: rdma-core, and the parts of verbshim that run on a target. */
#ifndef BUILD_BUILD_H
#define BUILD_BUILD_H

#include "build/builder.h"
#include "build/source.h"
#include "target/target.h"

/* The source of the libnl that such a build needs, or NULL. */
const char *build_libnl_tree(const struct source *tree, const struct build_options *options);

/* A copy of the options, with the target's own added. */
struct build_options *build_options_for(const struct target *target,
					const struct build_options *options);
void build_options_free(struct build_options *options);
typedef struct build_options build_options;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(build_options, build_options_free)

/*
 * Each returns a directory in the cache that has the build's "log" and, if it succeeded, the "root"
 * that it installed. A build that the compiler or linker refused is a result like any other. Any
 * other failure may be the machine's, so it is an error, and is tried again next time. Either way
 * *log, if asked for, is where the log is.
 */
char *build_rdma_core(const struct builder *builder, const struct source *tree,
		      const struct build_options *options, bool with_shim, char **log,
		      GError **error);
char *build_shim(const struct builder *builder, GError **error);

/*
 * The checking build of those providers, which build_rdma_core() must have built with the same
 * arguments. Returns the directory of its libraries, which belongs first in the search path.
 */
char *build_checking_providers(const struct builder *builder, const struct source *tree,
			       const struct build_options *options, bool with_shim,
			       char *const *providers, GError **error);

/* The adapters are left out if that is no rdma-core of release 28 or later. */
char *build_shim_with_adapters(const struct builder *builder, const char *includedir,
			       const char *libibverbs, GError **error);

/* Returns the directory of the shim's tests. */
char *build_test_kit(const struct builder *builder, const char *cmocka_tree, const char *cflags,
		     GError **error);

/* These two return what they made: the directory of the device's libraries, and the program. */
char *build_device(const struct builder *builder, const char *cflags, GError **error);
char *build_suite(const struct builder *builder, const char *cmocka_tree, const char *cflags,
		  const char *includedir, const char *libibverbs, GError **error);

/* Where the build installed; or, if it failed, NULL and a verdict that says why. */
char *build_root(const char *build, GError **error);

#endif

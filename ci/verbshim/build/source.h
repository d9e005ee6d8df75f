/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
#ifndef BUILD_SOURCE_H
#define BUILD_SOURCE_H

#include "sys/error.h"
#include "sys/text.h"

/* An rdma-core tree in the cache. What the user named is only ever read. */
struct source {
	char *name; /* as the user gave it */
	char *tree; /* this path changes whenever the content does */
	string_list *providers; /* sorted */
	char *libnl_tree; /* NULL if it has no use for libnl */
};

/* name is a pinned release, a directory or a tarball. No other thread may be running. */
struct source *source_open(const char *name, char *const *patch_files, GError **error);

/* Its two halves. The first takes any project's tree. */
char *source_tree(const char *name, GError **error);
struct source *source_of_tree(const char *name, const char *tree, GError **error);

bool source_exists(const char *name);

/* Whether a file of that provider's includes util/udma_barrier.h. */
bool source_provider_has_barriers(const struct source *source, const char *provider);

void source_free(struct source *source);
typedef struct source source;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(source, source_free)

/* The names of those that are pinned as source. */
string_list *source_releases(GError **error);

/* Fails, saying where it can be used, if name is a binary release. */
bool source_check_not_binary(const char *name, GError **error);

#endif

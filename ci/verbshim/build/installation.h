/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
#ifndef BUILD_INSTALLATION_H
#define BUILD_INSTALLATION_H

#include "sys/error.h"
#include "sys/text.h"

/* What a build of rdma-core installed, wherever its CMake arguments put it. */
struct installation {
	char *root;
	string_list *files; /* relative to root */
	string_list *libraries; /* of those, each shared library and plug-in once */
	string_list *providers; /* names, sorted */
	char *libdir;
	char *includedir;
};

/* build is from build_rdma_core(). If it failed, returns NULL and a verdict that says why. */
struct installation *installation_open(const char *build, GError **error);

/* The first of files whose name matches the glob, or NULL. */
const char *installation_find(const struct installation *installed, const char *glob);

/* The file by which libibverbs loads that provider, or NULL. */
const char *installation_find_provider(const struct installation *installed, const char *provider);

/* The directory of what installation_find() returns, relative to root, or NULL. */
char *installation_dir_of(const struct installation *installed, const char *glob);

void installation_free(struct installation *installed);
typedef struct installation installation;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(installation, installation_free)

#endif

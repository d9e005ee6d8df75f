/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* The sources in ci/sources.ini. Use these before any thread starts: see unpack(). */
#ifndef MATRIX_PINNED_H
#define MATRIX_PINNED_H

#include "sys/error.h"

/* Their names. */
char **pinned_names(GError **error);

char *pinned_sha256(const char *name, GError **error);

/* The unpacked tree: from the cache, else through this machine's APT sources, else upstream. */
char *pinned_tree(const char *name, GError **error);

/* The unpacked tree of any tarball, without the directory that it wraps everything in. */
char *tarball_tree(const char *path, GError **error);

#endif

/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* Directories of small files. Nothing here allocates, as opendir() would, or follows a link that is in the directory. */
#ifndef SOFT_BASE_TREE_H
#define SOFT_BASE_TREE_H

#include <stdbool.h>
#include <sys/types.h>

#include "base/util.h"

/* As openat() with O_CLOEXEC. libc's function is one of ours, which shows a view's files as the program sees them. */
INTERNAL int tree_open(int dir, const char *path, int flags, mode_t mode);

/* Removes every entry but the directories, and those that `keeps` returns true for. It may be NULL. */
INTERNAL void tree_prune(int dir, bool (*keeps)(const char *name, const void *context),
			 const void *context);

/* Copies one entry of a directory, and all below it, over what an earlier try has left. Returns whether it could. */
INTERNAL bool tree_copy(int from, int to, const char *name);

#endif

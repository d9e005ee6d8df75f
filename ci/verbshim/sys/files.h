/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
#ifndef SYS_FILES_H
#define SYS_FILES_H

#include "sys/error.h"
#include "sys/text.h"

/* The most that one tree may hold. rdma-core has 1,300 files and 12 MiB. */
#define TREE_MAX_ENTRIES 200000
#define TREE_MAX_BYTES (1024LL * 1024 * 1024)

#define path_join(...) g_build_filename(__VA_ARGS__, NULL)

const char *path_last_part(const char *path);
bool path_exists(const char *dir, const char *name);
bool make_dirs(const char *dir, GError **error);
bool make_link(const char *target, const char *dir, const char *name, GError **error);

/* Replaces dir/name whole or not at all. */
bool write_text(const char *dir, const char *name, const char *text, GError **error);
bool append_text(const char *path, const char *text, GError **error);
bool copy_file(const char *from, const char *to, GError **error);

/* The names in a directory, sorted. */
string_list *dir_list(const char *dir, GError **error);

/*
 * The files and symbolic links below root, as sorted relative paths. It leaves out .git, and the
 * directories below root that belong to a build or a cache.
 */
string_list *tree_list(const char *root, GError **error);

/* The same, with builds and caches. */
string_list *tree_list_all(const char *root, GError **error);

/* What a compiler could find below root, however much that is, but for .git, caches and reports. */
string_list *tree_list_searched(const char *root);

bool tree_copy(const char *from, const char *to, GError **error);
void tree_remove(const char *root);

/* The bytes of disk that root and all below it take, or 0 if it is not there. */
guint64 tree_disk_usage(const char *root);

/* Tells tree_list() and backup programs that what is in dir can be made again. */
bool mark_as_cache(const char *dir, GError **error);
bool is_marked_as_cache(const char *dir);

#endif

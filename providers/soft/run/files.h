/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/*
 * The files of a fabric. Each put_ function creates the directories above its file too.
 * A path starts at the directory `root`.
 */
#ifndef SOFT_RUN_FILES_H
#define SOFT_RUN_FILES_H

#include <stddef.h>

void put_directory(int root, const char *path);
void put_bytes(int root, const char *path, const void *bytes, size_t size);
void put_link(int root, const char *path, const char *target);

/* With all that is in it, as far as it can. Follows no link, and does not die. */
void remove_directory(int root, const char *path);

#endif

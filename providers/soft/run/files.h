/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* Each creates a file of a fabric, and the directories above it. A path starts at the directory `root`. */
#ifndef SOFT_RUN_FILES_H
#define SOFT_RUN_FILES_H

#include <stddef.h>

void put_directory(int root, const char *path);
void put_bytes(int root, const char *path, const void *bytes, size_t size);
void put_link(int root, const char *path, const char *target);

#endif

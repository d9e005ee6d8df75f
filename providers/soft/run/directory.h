/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* The directories of a user's runs: see fabric/description.h. */
#ifndef SOFT_RUN_DIRECTORY_H
#define SOFT_RUN_DIRECTORY_H

#include <stddef.h>

enum { MAX_KEPT_LOCKS = 3 };

/*
 * Returns the directory of the fabric with that name, or of a new one for NULL, and keeps it from removal. A name
 * with a slash is a shared directory, to which the one returned is linked.
 */
const char *directory_enter(const char *name);

/* Adds a descriptor whose locks must last as long as the run's processes. */
void directory_keep(int fd);

/* Returns one of those descriptors, or -1 past the last. */
int directory_lock(size_t nth);

/* Removes every fabric of this user's that nothing uses now. Does not fail. */
void directory_leave(void);

#endif

/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/*
 * A fabric in a directory that --fabric names, which containers and other users may share. Whoever may write to the
 * directory may join. The fabric has a directory of its own there, and nothing else is ever changed or removed.
 */
#ifndef SOFT_RUN_SHARED_H
#define SOFT_RUN_SHARED_H

/* Creates the directory if it is missing. Returns a name for the private directory of this user's runs in it. */
const char *shared_prepare(const char *given);

/* Links that private directory to the shared one. Returns a descriptor of the fabric, which keeps it from removal. */
int shared_enter(const char *private);

/* Removes the fabric, unless something else uses it. Does not fail. */
void shared_leave(void);

#endif

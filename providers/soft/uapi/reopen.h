/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/*
 * A forked child's use of a context that its parent opened. librdmacm opens each device once, so a child that
 * makes its own connections has no other. The child gets an empty context behind the same descriptors.
 */
#ifndef SOFT_UAPI_REOPEN_H
#define SOFT_UAPI_REOPEN_H

#include "uapi/process.h"

/* For a write() to a number that has no device file. Returns whether the number may have one now. Keeps errno. */
INTERNAL bool reopen_inherited(struct process *process, int fd, const void *data, size_t size);

#endif

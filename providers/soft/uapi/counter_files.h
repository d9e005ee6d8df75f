/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* The counters' files of sysfs. Nothing here takes a lock, or needs an open device. */
#ifndef SOFT_UAPI_COUNTER_FILES_H
#define SOFT_UAPI_COUNTER_FILES_H

#include <stdbool.h>

/* Whether any card has a counter of that name. It makes no system call. */
bool vshim_soft_is_counter_name(const char *name);

/* Writes the present value to a counter's file of that view. Returns false if the path is no counter's. */
bool vshim_soft_refresh_counter(const char *view, const char *path);

#endif

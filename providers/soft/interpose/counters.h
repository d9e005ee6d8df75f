/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* Keeps the counters' files of sysfs true, for the calls that open files. */
#ifndef SOFT_INTERPOSE_COUNTERS_H
#define SOFT_INTERPOSE_COUNTERS_H

/* After a call that has opened that path, whose result is fd. Returns fd, and keeps errno. */
int vshim_soft_has_opened(const char *path, int fd);

#endif

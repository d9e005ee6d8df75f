/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* The kernel's paths that lead into the run's view of its fabric. Nothing here takes a lock, or allocates. */
#ifndef SOFT_INTERPOSE_REDIRECT_H
#define SOFT_INTERPOSE_REDIRECT_H

#include "base/settings.h"

/* What a device node seems to be. sysfs has its numbers. */
#define STAND_IN "/dev/null"

/* A static program links these names with its own. */
#define fabric_path vshim_soft_fabric_path
#define redirect vshim_soft_redirect
#define redirect_entry vshim_soft_redirect_entry
#define device_at vshim_soft_device_at
#define unredirect vshim_soft_unredirect

enum { NO_DEVICE = -2 };

struct path_buffer {
	char path[MAX_VIEW_PATH + 200];
};

/* The view's directory; NULL outside `verbshim run`. */
const char *fabric_path(void);

/* Returns path itself, STAND_IN for a device node, or a path that it has put in the buffer. */
const char *redirect(struct path_buffer *buffer, const char *path);

/* The same, where a device node is its entry in the view. */
const char *redirect_entry(struct path_buffer *buffer, const char *path);

/* Returns a uverbs device's number, CM_DEVICE or NO_DEVICE. */
int device_at(const char *path);

/* Takes the view's directory off the start of a path that redirect() gave, if it is there. */
char *unredirect(char *path);

#endif

/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/*
 * The kernel's paths that lead into the run's view of its fabric. A few directories of /sys and /dev are
 * the view's, as if it were mounted on each. Nothing here takes a lock of the process's, calls malloc(), or changes errno.
 */
#ifndef SOFT_INTERPOSE_REDIRECT_H
#define SOFT_INTERPOSE_REDIRECT_H

#include <stdbool.h>
#include <stddef.h>

#include "base/settings.h"

/* What a device node seems to be. sysfs has its numbers. */
#define STAND_IN "/dev/null"
#define NODES_DIRECTORY "/dev/infiniband"

/* A static program links these names with its own. */
#define fabric_path vshim_soft_fabric_path
#define redirect vshim_soft_redirect
#define redirect_at vshim_soft_redirect_at
#define redirect_as_spelt vshim_soft_redirect_as_spelt
#define unredirect vshim_soft_unredirect
#define mount_at vshim_soft_mount_at
#define is_in_view vshim_soft_is_in_view
#define is_telltale vshim_soft_is_telltale
#define path_of_fd vshim_soft_path_of_fd

enum { NO_DEVICE = -2, MAX_KERNEL_PATH = 512 };

struct path_buffer {
	char path[MAX_VIEW_PATH + 64 + MAX_KERNEL_PATH];
	bool is_in_view;
	int device; /* of a node: a uverbs device's number, or CM_DEVICE. Otherwise NO_DEVICE */
};

/* The view's directory; NULL outside `verbshim run`. */
const char *fabric_path(void);

/*
 * Each returns what to give to the kernel in place of path: path itself, STAND_IN for a device node, or an
 * absolute path in the buffer. For a device node the buffer has the node's own path.
 */
const char *redirect(struct path_buffer *buffer, const char *path);
const char *redirect_at(struct path_buffer *buffer, int dir, const char *path);

/* For a call that gives paths back: where it can, unredirect() then restores the program's spelling. */
const char *redirect_as_spelt(struct path_buffer *buffer, const char *path);

/* Returns the rest of a path of the view, which is the path that the program knows; or else path itself. */
const char *unredirect(const char *path);

/* Returns a directory on which the view is mounted, or NULL past the last. The view may lack it. */
const char *mount_at(size_t index);

/* For an absolute path with no link, "." or "..". */
bool is_in_view(const char *path);

/* Whether a file of that name may be a mount or a device node. The name ends at a slash or a NUL. */
bool is_telltale(const char *name);

/* Returns the true path of a descriptor or of AT_FDCWD, in the buffer; or NULL. */
const char *path_of_fd(struct path_buffer *buffer, int fd);

#endif

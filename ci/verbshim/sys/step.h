/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
#ifndef SYS_STEP_H
#define SYS_STEP_H

#include "sys/error.h"

/*
 * Fills out, an empty directory that will be moved. Its messages belong in log, which is kept after
 * a failure and otherwise becomes the file "log" in the result.
 */
typedef bool step_fn(const char *out, const char *log, const void *context, GError **error);

/* Where the result of this step is, or would be. It is not removed while this process lives. */
char *step_path(const char *kind, GChecksum *key, GError **error);

/*
 * Returns the step's directory in the cache, and first makes it if it is not there. It appears whole
 * or not at all, and is never changed afterwards. Threads and processes that want the same step
 * wait for the one that is making it. Nothing is published on a machine that fails host_check().
 */
char *step_run(const char *kind, GChecksum *key, step_fn *make, const void *context,
	       GError **error);

/* Where the log of the step's last attempt is, whether that failed or not. */
char *step_log_path(const char *kind, GChecksum *key);

#endif

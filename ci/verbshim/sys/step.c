// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "sys/step.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/file.h>
#include <unistd.h>

#include "sys/cache.h"
#include "sys/files.h"
#include "sys/host.h"
#include "sys/interrupt.h"
#include "sys/places.h"

char *step_path(const char *kind, GChecksum *key, GError **error)
{
	const char *cache = cache_root(error);
	g_autofree char *path = NULL;

	if (!cache)
		return NULL;
	path = g_strdup_printf("%s/%s/%.*s", cache, kind, ENTRY_NAME_DIGITS,
			       g_checksum_get_string(key));
	return cache_use(path, error) ? g_steal_pointer(&path) : NULL;
}

/* Polls, so that Ctrl-C also ends a run that is waiting for another. */
static int take_lock(const char *dir, GError **error)
{
	g_autofree char *path = g_strconcat(dir, ".lock", NULL);
	int fd = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);

	while (fd >= 0 && flock(fd, LOCK_EX | LOCK_NB)) {
		if (errno != EWOULDBLOCK || interrupt_pending()) {
			close(fd);
			fd = -1;
		}
		g_usleep(20 * G_TIME_SPAN_MILLISECOND);
	}
	if (fd < 0)
		fail_errno(error, "lock", path);
	return fd;
}

/* A fault of the machine outweighs whatever the step made of it, be that a result or a verdict. */
static bool make_on_sound_host(const char *staging, const char *log, step_fn *make,
			       const void *context, GError **error)
{
	g_autoptr(GError) cause = NULL;
	bool made;

	if (!host_check(log, error))
		return false;
	made = make_dirs(staging, &cause) && g_file_set_contents(log, "", 0, &cause) &&
	       make(staging, log, context, &cause);
	if (!host_check(log, error))
		return false;
	if (!made)
		g_propagate_error(error, g_steal_pointer(&cause));
	return made;
}

/* The lock is held, so whatever is in the staging directory was left by a run that died. */
static bool make_and_publish(const char *dir, int lock, step_fn *make, const void *context,
			     GError **error)
{
	g_autofree char *staging = g_strconcat(dir, ".new", NULL);
	g_autofree char *log = g_strconcat(dir, ".log", NULL);
	g_autofree char *kept_log = path_join(staging, "log");
	bool made;

	if (!cache_will_make(lock))
		return fail_errno(error, "make", dir);
	interrupt_defer();
	tree_remove(staging);
	made = make_on_sound_host(staging, log, make, context, error);

	/* After a power cut the name must not be there without the content. */
	if (made && (rename(log, kept_log) || syncfs(lock) || rename(staging, dir)))
		made = fail_errno(error, "publish", dir);
	if (!made)
		tree_remove(staging);
	interrupt_allow();
	return made;
}

char *step_run(const char *kind, GChecksum *key, step_fn *make, const void *context, GError **error)
{
	g_autofree char *dir = step_path(kind, key, error);
	g_autofree char *parent = NULL;
	bool made;
	int lock;

	if (!dir || g_file_test(dir, G_FILE_TEST_IS_DIR))
		return g_steal_pointer(&dir);
	parent = g_path_get_dirname(dir);
	if (!make_dirs(parent, error) || !mark_as_cache(parent, error))
		return NULL;
	lock = take_lock(dir, error);
	if (lock < 0)
		return NULL;
	made = g_file_test(dir, G_FILE_TEST_IS_DIR) ||
	       make_and_publish(dir, lock, make, context, error);
	close(lock);
	return made ? g_steal_pointer(&dir) : NULL;
}

char *step_log_path(const char *kind, GChecksum *key)
{
	g_autofree char *dir = step_path(kind, key, NULL);

	return dir ? g_strconcat(dir, path_exists(dir, "log") ? "/log" : ".log", NULL) : NULL;
}

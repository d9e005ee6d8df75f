// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/* A user's fabrics are in one directory. Whatever uses a fabric has a shared lock on it. */
#include "run/directory.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/settings.h"
#include "run/die.h"
#include "run/files.h"

#define NAME_CHARACTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_.-"
#define FOR_DIRECTORY (O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC)

enum { MAX_NAME = 64, TRIES = 100 };

static const char *home;
static int held = -1;

/* Returns false if another run has just removed it. */
static bool make_home(const char *path)
{
	struct stat status;

	if (mkdir(path, 0700) && errno != EEXIST)
		die("can't create %s: %s", path, strerror(errno));
	if (lstat(path, &status))
		return false;
	if (!S_ISDIR(status.st_mode) || status.st_uid != geteuid() || status.st_mode & 077)
		die("%s is not a directory of yours alone; remove it, or set TMPDIR", path);
	home = path;
	return true;
}

/* The lock may come after another run has removed the directory. */
static bool hold(const char *path)
{
	struct stat ours, there;

	held = open(path, FOR_DIRECTORY);
	if (held >= 0 && !flock(held, LOCK_SH) && !fstat(held, &ours) && !lstat(path, &there) &&
	    ours.st_ino == there.st_ino)
		return true;
	if (held >= 0)
		close(held);
	held = -1;
	return false;
}

static void remove_if_unused(const char *name)
{
	char path[2 * MAX_FABRIC_PATH];
	struct stat ours, there;
	int fd;

	snprintf(path, sizeof(path), "%s/%s", home, name);
	fd = open(path, FOR_DIRECTORY);
	if (fd < 0)
		return;
	if (!flock(fd, LOCK_EX | LOCK_NB) && !fstat(fd, &ours) && !lstat(path, &there) &&
	    ours.st_ino == there.st_ino)
		remove_directory(AT_FDCWD, path);
	close(fd);
}

const char *directory_enter(const char *name)
{
	const char *given = getenv("TMPDIR"),
		   *temporary = realpath(given && *given ? given : "/tmp", NULL);

	if (name && (!*name || strlen(name) > MAX_NAME || name[strspn(name, NAME_CHARACTERS)]))
		die("a fabric's name has up to 64 letters, digits and _.-");
	if (!temporary)
		die("can't use TMPDIR: %s", strerror(errno));
	for (int tries = 0; tries < TRIES; tries++) {
		char *path;

		if (!make_home(
			    text_of("%s/verbshim-fabrics-%u", temporary, (unsigned int)geteuid())))
			continue;
		path = name ? text_of("%s/named-%s", home, name) : text_of("%s/run-XXXXXX", home);
		if (strlen(path) > MAX_FABRIC_PATH || strchr(path, '\n'))
			die("TMPDIR's path must be one line of up to 300 bytes");

		/* A run that was killed has left its fabric, which this one must not inherit. */
		if (name && !tries)
			remove_if_unused(strrchr(path, '/') + 1);
		if ((name ? !mkdir(path, 0700) || errno == EEXIST : !!mkdtemp(path)) && hold(path))
			return path;
	}
	die("can't make a fabric in %s: %s", temporary, strerror(errno));
}

int directory_lock(void)
{
	return held;
}

void directory_leave(void)
{
	DIR *dir = home ? opendir(home) : NULL;

	/* Closing alone would keep the lock while the parent still has its copy. */
	if (held >= 0) {
		flock(held, LOCK_UN);
		close(held);
	}
	held = -1;
	if (!dir)
		return;
	for (const struct dirent *entry; (entry = readdir(dir));)
		if (entry->d_name[0] != '.')
			remove_if_unused(entry->d_name);
	closedir(dir);
	rmdir(home);
}

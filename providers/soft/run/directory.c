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
#include "run/shared.h"

#define NAME_CHARACTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_.-"
#define FOR_DIRECTORY (O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC)

#define INITIAL_USER_NAMESPACE 0xeffffffdU

enum { MAX_NAME = 64, TRIES = 100 };

static const char *home;
static int held = -1, kept[MAX_KEPT_LOCKS];
static size_t kept_count;

/* Returns the ID that this user has outside its user namespace, in which every user may be root. */
static unsigned long outer_uid(void)
{
	FILE *map = fopen("/proc/self/uid_map", "re");
	unsigned long uid = geteuid(), outer = uid;
	char line[64], *rest;

	while (map && fgets(line, sizeof(line), map)) {
		unsigned long first = strtoul(line, &rest, 10), to = strtoul(rest, &rest, 10);

		if (uid >= first && uid - first < strtoul(rest, NULL, 10))
			outer = to + (uid - first);
	}
	if (map)
		fclose(map);
	return outer;
}

/* In a nested user namespace, even the outer ID may be one that another user has too. */
static const char *home_path(const char *temporary)
{
	const char *path = text_of("%s/verbshim-fabrics-%lu", temporary, outer_uid());
	struct stat status, namespace;

	if (lstat(path, &status) || status.st_uid == geteuid() ||
	    stat("/proc/self/ns/user", &namespace) || namespace.st_ino == INITIAL_USER_NAMESPACE)
		return path;
	return text_of("%s-%llu", path, (unsigned long long)namespace.st_ino);
}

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

/* name is NULL for a new directory. */
static const char *enter_private(const char *name)
{
	const char *given = getenv("TMPDIR"),
		   *temporary = realpath(given && *given ? given : "/tmp", NULL);

	if (!temporary)
		die("can't use TMPDIR: %s", strerror(errno));
	for (int tries = 0; tries < TRIES; tries++) {
		char *path;

		if (!make_home(home_path(temporary)))
			continue;
		path = name ? text_of("%s/%s", home, name) : text_of("%s/run-XXXXXX", home);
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

const char *directory_enter(const char *name)
{
	bool is_shared = name && strchr(name, '/');
	const char *path;

	if (name && !is_shared &&
	    (!*name || strlen(name) > MAX_NAME || name[strspn(name, NAME_CHARACTERS)]))
		die("a fabric's name has up to 64 letters, digits and _.-; a directory's has a slash");
	path = enter_private(is_shared ? shared_prepare(name) :
			     name      ? text_of("named-%s", name) :
					 NULL);
	directory_keep(held);
	if (is_shared)
		directory_keep(shared_enter(path));
	return path;
}

void directory_keep(int fd)
{
	kept[kept_count++] = fd;
}

int directory_lock(size_t nth)
{
	return nth < kept_count ? kept[nth] : -1;
}

void directory_leave(void)
{
	DIR *dir = home ? opendir(home) : NULL;

	shared_leave();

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

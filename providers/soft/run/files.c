// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "run/files.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdbool.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "run/die.h"

static void must(bool done, const char *path)
{
	if (!done)
		die("can't create a fabric's %s: %s", path, strerror(errno));
}

static bool make_directory(int root, const char *path)
{
	return !mkdirat(root, path, 0755) || errno == EEXIST;
}

/* After a call on path has failed: makes the directories that it lacked. Returns whether to try again. */
// NOLINTNEXTLINE(misc-no-recursion): once for each name in the path
static bool make_parents(int root, const char *path)
{
	const char *slash = strrchr(path, '/'), *parent;

	if (errno != ENOENT || !slash)
		return false;
	parent = text_of("%.*s", (int)(slash - path), path);
	return make_directory(root, parent) ||
	       (make_parents(root, parent) && make_directory(root, parent));
}

void put_directory(int root, const char *path)
{
	must(make_directory(root, path) || (make_parents(root, path) && make_directory(root, path)),
	     path);
}

void put_bytes(int root, const char *path, const void *bytes, size_t size)
{
	int flags = O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, fd = openat(root, path, flags, 0644);

	if (fd < 0 && make_parents(root, path))
		fd = openat(root, path, flags, 0644);
	must(fd >= 0 && write(fd, bytes, size) == (ssize_t)size && !close(fd), path);
}

void put_link(int root, const char *path, const char *target)
{
	must(!symlinkat(target, root, path) || errno == EEXIST ||
		     (make_parents(root, path) && !symlinkat(target, root, path)),
	     path);
}

/* Not every file system gives an entry's type, so one that unlinkat() refuses is taken for a directory too. */
// NOLINTNEXTLINE(misc-no-recursion): as deep as the tree
void remove_directory(int root, const char *path)
{
	int fd = openat(root, path, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
	DIR *dir = fd < 0 ? NULL : fdopendir(fd);

	for (const struct dirent *entry; dir && (entry = readdir(dir));)
		if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0 &&
		    (entry->d_type == DT_DIR || unlinkat(fd, entry->d_name, 0)))
			remove_directory(fd, entry->d_name);
	if (dir)
		closedir(dir);
	else if (fd >= 0)
		close(fd);
	unlinkat(root, path, AT_REMOVEDIR);
}

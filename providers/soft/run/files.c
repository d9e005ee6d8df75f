// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "run/files.h"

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

static void make_parents(int root, const char *path)
{
	for (const char *slash = path; (slash = strchr(slash + 1, '/'));)
		mkdirat(root, text_of("%.*s", (int)(slash - path), path), 0755);
}

void put_directory(int root, const char *path)
{
	make_parents(root, path);
	must(!mkdirat(root, path, 0755) || errno == EEXIST, path);
}

void put_bytes(int root, const char *path, const void *bytes, size_t size)
{
	int flags = O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, fd = openat(root, path, flags, 0644);

	if (fd < 0) {
		make_parents(root, path);
		fd = openat(root, path, flags, 0644);
	}
	must(fd >= 0 && write(fd, bytes, size) == (ssize_t)size && !close(fd), path);
}

void put_link(int root, const char *path, const char *target)
{
	make_parents(root, path);
	must(!symlinkat(target, root, path) || errno == EEXIST, path);
}

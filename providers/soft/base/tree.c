// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "base/tree.h"

#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

/* The offsets in the kernel's struct linux_dirent64. */
enum { ENTRY_LENGTH_AT = 16, ENTRY_NAME_AT = 19 };

struct tree_listing {
	int dir;
	long at, size;
	_Alignas(8) char entries[320];
};

/* Returns NULL at the end. */
static const char *tree_next(struct tree_listing *listing)
{
	const char *name;
	uint16_t length;

	do {
		if (listing->at >= listing->size) {
			listing->at = 0;
			listing->size = syscall(SYS_getdents64, listing->dir, listing->entries,
						sizeof(listing->entries));
		}
		if (listing->size <= 0)
			return NULL;
		name = listing->entries + listing->at + ENTRY_NAME_AT;
		memcpy(&length, listing->entries + listing->at + ENTRY_LENGTH_AT, sizeof(length));
		listing->at += length;
	} while (!strcmp(name, ".") || !strcmp(name, ".."));
	return name;
}

void tree_prune(int dir, bool (*keeps)(const char *name, const void *context), const void *context)
{
	struct tree_listing listing = { .dir = dir };

	for (const char *name; (name = tree_next(&listing));)
		if (!keeps || !keeps(name, context))
			unlinkat(dir, name, 0);
}

int tree_open(int dir, const char *path, int flags, mode_t mode)
{
	return (int)syscall(SYS_openat, dir, path, flags | O_CLOEXEC, mode);
}

static SLOW_PATH bool tree_copy_link(int from, int to, const char *name)
{
	char target[512];
	long length = syscall(SYS_readlinkat, from, name, target, sizeof(target) - 1);

	target[max(length, 0)] = '\0';
	return length > 0 && (!symlinkat(target, to, name) || errno == EEXIST);
}

static SLOW_PATH bool tree_copy_file(int source, int to, const char *name, mode_t mode)
{
	char bytes[512];
	ssize_t size = -1;
	int copy;

	unlinkat(to, name, 0);
	copy = tree_open(to, name, O_WRONLY | O_CREAT | O_EXCL, mode);
	while (copy >= 0 && (size = read(source, bytes, sizeof(bytes))) > 0 &&
	       write(copy, bytes, (size_t)size) == size)
		;
	return copy >= 0 && !close(copy) && !size;
}

/* NOLINTBEGIN(misc-no-recursion): as deep as the tree, which is ours */
static bool tree_copy_directory(int source, int to, const char *name)
{
	struct tree_listing listing = { .dir = source };
	bool is_whole = true;
	int copy;

	mkdirat(to, name, 0755);
	copy = tree_open(to, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW, 0);
	if (copy < 0)
		return false;
	for (const char *entry; is_whole && (entry = tree_next(&listing));)
		is_whole = tree_copy(source, copy, entry);
	close(copy);
	return is_whole;
}

bool tree_copy(int from, int to, const char *name)
{
	int source = tree_open(from, name, O_RDONLY | O_NOFOLLOW, 0);
	struct stat status;
	bool is_whole;

	if (source < 0)
		return errno == ELOOP ? tree_copy_link(from, to, name) : errno == ENOENT;
	is_whole =
		!fstatat(source, "", &status, AT_EMPTY_PATH) &&
		(S_ISDIR(status.st_mode) ? tree_copy_directory(source, to, name) :
					   tree_copy_file(source, to, name, status.st_mode & 0777));
	close(source);
	return is_whole;
}
/* NOLINTEND(misc-no-recursion) */

// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/* Whatever uses the fabric has a shared lock on its directory. The files there are open to all, so its mode alone decides. */
#include "run/shared.h"

#include <endian.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "base/tree.h"
#include "fabric/description.h"
#include "run/die.h"

#define FOR_DIRECTORY (O_RDONLY | O_DIRECTORY | O_CLOEXEC)
#define ACCESS_ACL "system.posix_acl_access"

enum { TRIES = 200, PAUSE_US = 5000, MAX_ACL_ENTRIES = 256 };

/* The kernel's, in little-endian. */
struct acl {
	uint32_t version;
	struct {
		uint16_t tag, permissions;
		uint32_t id;
	} entries[MAX_ACL_ENTRIES];
};

static const char *parent_path;
static int held = -1;

static bool is_still_named(int parent, int fd)
{
	struct stat ours, there;

	return !fstat(fd, &ours) &&
	       !fstatat(parent, SHARED_DIRECTORY, &there, AT_SYMLINK_NOFOLLOW) &&
	       ours.st_ino == there.st_ino;
}

/* In a sticky directory, another user's stays behind, empty. */
static void remove_if_unused(int parent)
{
	int fd = openat(parent, SHARED_DIRECTORY, FOR_DIRECTORY | O_NOFOLLOW);

	if (fd < 0)
		return;
	if (!flock(fd, LOCK_EX | LOCK_NB) && is_still_named(parent, fd)) {
		tree_prune(fd, NULL, NULL);
		unlinkat(parent, SHARED_DIRECTORY, AT_REMOVEDIR);
	}
	close(fd);
}

/* Returns false if the parent has no ACL. With one, its mode does not say what its group may do. */
static bool copy_writers_acl(int parent, int fd)
{
	struct acl acl;
	long size = syscall(SYS_fgetxattr, parent, ACCESS_ACL, &acl, sizeof(acl));

	if (size < (long)sizeof(acl.version))
		return errno == ERANGE;
	for (size_t i = 0; i < ((size_t)size - sizeof(acl.version)) / sizeof(acl.entries[0]); i++)
		acl.entries[i].permissions =
			htole16(le16toh(acl.entries[i].permissions) & S_IWOTH ? S_IRWXO : 0);
	syscall(SYS_fsetxattr, fd, ACCESS_ACL, &acl, size, 0);
	return true;
}

/* Root gives the directory to the parent's owner, who can then remove what a killed container leaves. */
static void admit_writers(int parent, int fd)
{
	struct stat status;
	mode_t mode = S_IRWXU;
	bool has_group;

	if (fstat(parent, &status))
		return;

	/* In a user namespace that lacks the group, only the parent's setgid bit can give it. */
	has_group = status.st_mode & S_ISGID || !fchown(fd, (uid_t)-1, status.st_gid);
	if (status.st_mode & S_IWOTH)
		mode |= S_IRWXG | S_IRWXO;
	else if (status.st_mode & S_IWGRP && has_group)
		mode |= S_IRWXG;
	if (!copy_writers_acl(parent, fd))
		fchmod(fd, mode);
	if (!geteuid() && fchown(fd, status.st_uid, (gid_t)-1))
		errno = 0;
}

/* Returns an errno. The lock may come after another run has removed the directory. */
static int hold(int parent)
{
	bool is_new = !mkdirat(parent, SHARED_DIRECTORY, 0700);
	int error = is_new || errno == EEXIST ? 0 : errno;

	if (error)
		return error == EACCES ? EPERM : error;
	held = openat(parent, SHARED_DIRECTORY, FOR_DIRECTORY | O_NOFOLLOW);
	if (held < 0)
		return errno;
	if (is_new)
		admit_writers(parent, held);
	error = flock(held, LOCK_SH) ? errno : is_still_named(parent, held) ? 0 : ENOENT;
	if (error) {
		close(held);
		held = -1;
	}
	return error;
}

/* Containers that share TMPDIR may have the directory at different paths, or different ones at the same path. */
const char *shared_prepare(const char *given)
{
	uint64_t hash = 0;
	struct stat status;

	if ((mkdir(given, 0700) && errno != EEXIST) || !(parent_path = realpath(given, NULL)) ||
	    stat(text_of("%s/.", parent_path), &status) || access(parent_path, R_OK | W_OK | X_OK))
		die("can't share a fabric in %s: %s", given, strerror(errno));
	for (const char *at = parent_path; *at; at++)
		hash = (hash ^ (uint8_t)*at) * UINT64_C(0x100000001b3);
	return text_of("shared-%" PRIx64 "-%" PRIx64 "-%" PRIx64, (uint64_t)status.st_dev,
		       (uint64_t)status.st_ino, hash);
}

int shared_enter(const char *private)
{
	int parent = open(parent_path, FOR_DIRECTORY), error;

	if (parent < 0)
		die("can't share a fabric in %s: %s", parent_path, strerror(errno));
	if (symlink(parent_path, text_of("%s/" SHARED_LINK, private)) && errno != EEXIST)
		die("can't write to %s: %s", private, strerror(errno));

	/* A run that was killed has left its fabric, which this one must not inherit. */
	remove_if_unused(parent);

	/* Another user's new directory is closed to us for a moment. */
	for (int tries = 0; (error = hold(parent)) && tries < TRIES; tries++)
		if (error == EACCES)
			usleep(PAUSE_US);
		else if (error != ENOENT)
			break;
	close(parent);
	if (error)
		die("can't use %s/" SHARED_DIRECTORY ": %s", parent_path, strerror(error));
	return held;
}

/* Closing alone would keep the lock while the parent still has its copy. */
void shared_leave(void)
{
	int parent;

	if (held < 0)
		return;
	flock(held, LOCK_UN);
	close(held);
	held = -1;
	parent = open(parent_path, FOR_DIRECTORY);
	if (parent < 0)
		return;
	remove_if_unused(parent);
	close(parent);
}

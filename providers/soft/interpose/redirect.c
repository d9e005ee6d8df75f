// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "interpose/redirect.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "uapi/machine_view.h"
#include "uapi/process.h"

enum { MAX_LINKS = 40 /* Linux's MAXSYMLINKS */ };

/* A path, as far as it has been followed, in the terms that the program knows. */
struct walk {
	const char *given;
	char done[MAX_KERNEL_PATH]; /* absolute, with no link; empty for the root */
	char rest[MAX_KERNEL_PATH];
	size_t view_length; /* 0 until the buffer starts with the view's directory */
	struct path_buffer *buffer;
};

static bool starts(const char *text, const char *start)
{
	return !strncmp(text, start, strlen(start));
}

static bool starts_with_name(const char *path, const char *name)
{
	return starts(path, name) && (!path[strlen(name)] || path[strlen(name)] == '/');
}

const char *fabric_path(void)
{
	const char *fabric = getenv(FABRIC_SETTING);

	return fabric && *fabric == '/' && strlen(fabric) <= MAX_VIEW_PATH ? fabric : NULL;
}

/* What libibverbs reads as it starts is the same on every host and at all times, so it needs no update of the view. */
static bool is_constant_file(const char *path)
{
	static const char *const names[] = { "/abi_version", "/board_id",   "/dev",	 "/fw_ver",
					     "/ibdev",	     "/link_layer", "/node_type" };
	const char *name = strrchr(path, '/');

	for (size_t i = 0; name && i < ARRAY_SIZE(names); i++)
		if (!strcmp(name, names[i]))
			return true;
	return starts(path, NODES_DIRECTORY "/") && !strstr(path, "..");
}

/* Puts the directory that has this process's sys/ and dev/ in the buffer, ready for that path. Returns its length. */
static size_t put_view_directory(struct path_buffer *buffer, const char *path)
{
	stpcpy(buffer->path, fabric_path());
	if (!is_constant_file(path))
		vshim_soft_update_view(buffer->path);
	return strlen(buffer->path);
}

const char *unredirect(const char *path)
{
	const char *fabric = path ? fabric_path() : NULL, *rest;

	if (!fabric || !starts(path, fabric))
		return path;
	rest = path + strlen(fabric);
	if (starts(rest, MACHINE_VIEW))
		rest += 1 + strcspn(rest + 1, "/");
	return starts_with_name(rest, "/sys") || starts_with_name(rest, "/dev") ? rest : path;
}

const char *mount_at(size_t index)
{
	static const char *const mounts[] = {
		"/sys/class/infiniband",
		"/sys/class/infiniband_verbs",
		"/sys/class/misc/rdma_cm",
		"/sys/devices/virtual/infiniband",
		"/sys/devices/virtual/infiniband_verbs",
		"/sys/devices/virtual/misc/rdma_cm",
		("/sys/" PCI_DIRECTORY),
		("/sys/" DEVICE_TREE_NODE),
		NODES_DIRECTORY,

		/* The view has none of these, so the machine's own devices stay hidden. */
		"/sys/class/infiniband_mad",
		"/sys/class/infiniband_cm",
		"/sys/class/infiniband_srp",
	};

	return index < ARRAY_SIZE(mounts) ? mounts[index] : NULL;
}

bool is_in_view(const char *path)
{
	for (size_t i = 0; mount_at(i); i++)
		if (starts_with_name(path, mount_at(i)))
			return true;
	return false;
}

bool is_telltale(const char *name)
{
	return (*name == 'i' && starts(name, "infiniband")) ||
	       (*name == 'u' && starts(name, "uverbs")) ||
	       (*name == 'r' && starts_with_name(name, "rdma_cm")) ||
	       (*name == 'v' && starts_with_name(name, "verbshim"));
}

static bool is_dot_dot(const char *name)
{
	return *name == '.' && starts_with_name(name, "..");
}

static bool has_name(const char *path, bool (*is_wanted)(const char *name))
{
	for (const char *name = path; name; name = strchr(name, '/'))
		if (is_wanted(name += *name == '/'))
			return true;
	return false;
}

/* Returns 0 unless the path is a link whose target fits. libc's function is one of ours. */
static size_t read_link(const char *path, char *to, size_t size)
{
	long length = syscall(SYS_readlinkat, AT_FDCWD, path, to, size);

	if (length <= 0 || (size_t)length >= size)
		return 0;
	to[length] = '\0';
	return (size_t)length;
}

const char *path_of_fd(struct path_buffer *buffer, int fd)
{
	char link[sizeof("/proc/self/fd/-2147483648")];
	int cause = errno;
	bool is_known;

	snprintf(link, sizeof(link), "/proc/self/fd/%d", fd);
	is_known = fd == AT_FDCWD ? syscall(SYS_getcwd, buffer->path, sizeof(buffer->path)) > 0 :
				    read_link(link, buffer->path, sizeof(buffer->path));
	errno = cause;
	return is_known && *buffer->path == '/' ? buffer->path : NULL;
}

/* Returns where the kernel has the file that the walk has reached. */
static const char *walk_true_path(struct walk *walk)
{
	if (!is_in_view(walk->done))
		return *walk->done ? walk->done : "/";
	if (!walk->view_length)
		walk->view_length = put_view_directory(walk->buffer, walk->given);
	memcpy(walk->buffer->path + walk->view_length, walk->done, strlen(walk->done) + 1);
	return walk->buffer->path;
}

static bool append(char to[MAX_KERNEL_PATH], const char *text, size_t length)
{
	size_t used = strlen(to);

	if (used + length >= MAX_KERNEL_PATH)
		return false;
	memcpy(to + used, text, length);
	to[used + length] = '\0';
	return true;
}

static void walk_up(struct walk *walk)
{
	char *slash = strrchr(walk->done, '/');

	if (slash)
		*slash = '\0';
}

/* Only in a directory does "." exist, and it is no link. */
static bool walk_is_in_directory(struct walk *walk)
{
	if (!append(walk->done, "/.", 2))
		return false;
	errno = 0;
	read_link(walk_true_path(walk), &(char){ 0 }, 1);
	walk_up(walk);
	return errno == EINVAL;
}

/*
 * Follows every link but the last name's, which is left to the call. It stops early where the path
 * is wrong, so that the kernel gives the error. Returns false if the path is too long, or loops.
 */
static bool walk_on(struct walk *walk)
{
	char target[MAX_KERNEL_PATH];
	const char *name = walk->rest, *after;

	for (int links = 0; *(name += strspn(name, "/")); name = after) {
		after = name + strcspn(name, "/");
		if (is_dot_dot(name) && !walk_is_in_directory(walk))
			return append(walk->done, "/", 1) && append(walk->done, name, strlen(name));
		if (is_dot_dot(name))
			walk_up(walk);
		if (is_dot_dot(name) || starts_with_name(name, "."))
			continue;
		if (!append(walk->done, "/", 1) ||
		    !append(walk->done, name, (size_t)(after - name)))
			return false;
		if (!*after)
			return true;
		errno = 0;
		if (read_link(walk_true_path(walk), target, sizeof(target))) {
			if (++links > MAX_LINKS || !append(target, after, strlen(after)))
				return false;
			walk_up(walk);
			if (*target == '/')
				*walk->done = '\0';
			stpcpy(walk->rest, unredirect(target));
			after = walk->rest;
		} else if (errno != EINVAL && is_in_view(walk->done)) {
			return append(walk->done, after, strlen(after));
		}
	}
	return append(walk->done, "/", 1);
}

static bool walk_start(struct walk *walk, int dir, const char *path)
{
	const char *base = *path == '/' ? "/" : path_of_fd(walk->buffer, dir);
	const char *known = unredirect(base);

	*walk->done = *walk->rest = '\0';
	walk->view_length = 0;
	if (!base || (known == base && !has_name(path, is_telltale)))
		return false;
	if (known != base)
		walk->view_length = (size_t)(known - base);
	return append(walk->done, known, known[1] ? strlen(known) : 0) &&
	       append(walk->rest, path, strlen(path));
}

/* libibverbs would only say that the kernel has no RDMA. */
static void explain_other_user(void)
{
	static const char message[] =
		"verbshim: this process has changed its user, so it can't reach the device of the user who started the run\n";
	static bool has_explained;

	if (!LOAD(has_explained, RELAXED) &&
	    syscall(SYS_readlinkat, AT_FDCWD, fabric_path(), &(char){ 0 }, 1) < 0 &&
	    errno == EACCES)
		STORE(has_explained, write(STDERR_FILENO, message, sizeof(message) - 1) > 0,
		      RELAXED);
}

static int device_at(const char *known_path, const char *true_path)
{
	char target[sizeof(STAND_IN)];
	const char *name;

	if (!starts(known_path, NODES_DIRECTORY "/") ||
	    !read_link(true_path, target, sizeof(target)))
		return NO_DEVICE;
	name = known_path + sizeof(NODES_DIRECTORY);
	if (starts(name, "uverbs"))
		return (int)strtol(name + strlen("uverbs"), NULL, 10);
	return starts(name, "rdma_cm") ? CM_DEVICE : NO_DEVICE;
}

/* Apart, so that a call with any other path has a small frame. */
static SLOW_PATH const char *redirect_by_walk(struct path_buffer *buffer, int dir, const char *path)
{
	struct walk walk;
	const char *found;

	walk.given = path;
	walk.buffer = buffer;
	if (!walk_start(&walk, dir, path) || !walk_on(&walk))
		return path;
	found = walk_true_path(&walk);
	if (!walk.view_length)
		return path;
	if (found != buffer->path)
		return memcpy(buffer->path, found, strlen(found) + 1);
	buffer->is_in_view = true;
	if (!strcmp(walk.done, "/sys/class/infiniband_verbs") ||
	    starts(walk.done, "/sys/class/misc/"))
		explain_other_user();
	buffer->device = device_at(walk.done, found);
	if (buffer->device == NO_DEVICE)
		return found;
	stpcpy(buffer->path, walk.done);
	return STAND_IN;
}

/* The machine's would have another rdma-core look for providers that it lacks, and warn of each. */
static bool is_configuration(const char *path)
{
	static const char name[] = "/libibverbs.d";
	const char *rest = strstr(path, name);

	rest = rest ? rest + strlen(name) : NULL;
	return rest && !rest[strspn(rest, "/.")] && getenv(ONE_PROVIDER_SETTING);
}

/*
 * A path can enter the view only by a telltale name, and leave it only by "..". Any other is right as it
 * is, from a directory inside the view too, and costs no system call.
 */
const char *redirect_at(struct path_buffer *buffer, int dir, const char *path)
{
	int cause = errno;

	buffer->is_in_view = false;
	buffer->device = NO_DEVICE;
	if (path && is_configuration(path) && fabric_path()) {
		stpcpy(stpcpy(buffer->path, fabric_path()), "/" EMPTY_DIRECTORY);
		return buffer->path;
	}
	if (path && (has_name(path, is_telltale) || has_name(path, is_dot_dot)) && fabric_path())
		path = redirect_by_walk(buffer, dir, path);
	errno = cause;
	return path;
}

const char *redirect(struct path_buffer *buffer, const char *path)
{
	return redirect_at(buffer, AT_FDCWD, path);
}

/* The view has the same layout as the root, so it can follow a path that stays among the mounts' names. */
const char *redirect_as_spelt(struct path_buffer *buffer, const char *path)
{
	const char *found = redirect(buffer, path);

	if (!buffer->is_in_view || *path != '/' || has_name(path, is_dot_dot) ||
	    strlen(path) >= MAX_KERNEL_PATH || !is_in_view(path))
		return found;
	stpcpy(buffer->path + put_view_directory(buffer, path), path);
	return buffer->path;
}

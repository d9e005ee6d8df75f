// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/*
 * The calls that list a directory. One of the kernel's that has mounts in it, as /sys/class has, lists them
 * after its own entries. libc's scandir() and glob() read directories behind our back, so they need more.
 */
#include <dirent.h>
#include <fcntl.h>
#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "interpose/invalidation.h"
#include "interpose/next.h"
#include "interpose/redirect.h"

enum { MAX_LISTINGS = 32, MAX_ENTRY_NAME = 256 };

/* A struct dirent is an inode and an offset, each of the width that its call's name implies, and then this. */
struct entry_tail {
	unsigned short size;
	unsigned char type;
	char name[MAX_ENTRY_NAME];
};

/* A directory stream that has come to its mounts. A thread takes a free one by compare-and-swap. */
static struct listing {
	DIR *dir;
	size_t next_mount;
	int64_t entry[2 + (sizeof(struct entry_tail) + 7) / 8];
} listings[MAX_LISTINGS];

typedef void *entry_reader(DIR *dir);

static struct entry_tail *tail_of(void *entry, size_t width)
{
	return (void *)((char *)entry + 2 * width);
}

static struct listing *listing_of(const DIR *dir)
{
	for (uint32_t i = 0; i < MAX_LISTINGS; i++)
		if (LOAD(listings[i].dir, ACQUIRE) == dir)
			return &listings[i];
	return NULL;
}

static struct listing *listing_start(DIR *dir)
{
	allow_races(listings, sizeof(listings));
	for (uint32_t i = 0; i < MAX_LISTINGS; i++) {
		if (__atomic_compare_exchange_n(&listings[i].dir, &(DIR *){ NULL }, dir, false,
						__ATOMIC_ACQUIRE, __ATOMIC_RELAXED)) {
			listings[i].next_mount = 0;
			return &listings[i];
		}
	}
	return NULL;
}

static void listing_end(const DIR *dir)
{
	struct listing *listing = dir ? listing_of(dir) : NULL;

	if (listing)
		STORE(listing->dir, NULL, RELEASE);
}

/* Returns the name of that mount, if it lies right in the directory; or NULL. */
static const char *mount_name_in(const char *directory, const char *mount)
{
	const char *name = strrchr(mount, '/') + 1;
	size_t length = (size_t)(name - 1 - mount);

	return !strncmp(directory, mount, length) && !directory[length] ? name : NULL;
}

static bool has_mounts(const char *directory)
{
	for (size_t i = 0; mount_at(i); i++)
		if (mount_name_in(directory, mount_at(i)))
			return true;
	return false;
}

static void *listing_next(struct listing *listing, const char *directory, size_t width)
{
	struct entry_tail *tail = tail_of(listing->entry, width);
	struct stat status;

	for (const char *mount; (mount = mount_at(listing->next_mount));) {
		const char *name = mount_name_in(directory, mount);

		listing->next_mount++;
		if (!name || lstat(mount, &status))
			continue;
		memset(listing->entry, 0, sizeof(listing->entry));
		if (width == sizeof(uint64_t))
			memcpy(listing->entry, &(uint64_t){ status.st_ino }, sizeof(uint64_t));
		else
			memcpy(listing->entry, &(uint32_t){ (uint32_t)status.st_ino },
			       sizeof(uint32_t));
		tail->size = sizeof(listing->entry);
		tail->type = S_ISLNK(status.st_mode) ? DT_LNK : DT_DIR;
		stpcpy(tail->name, name);
		return listing->entry;
	}
	return NULL;
}

static SLOW_PATH void *next_mount(DIR *dir, size_t width)
{
	struct path_buffer buffer;
	const char *directory = fabric_path() ? path_of_fd(&buffer, dirfd(dir)) : NULL;
	struct listing *listing;

	if (!directory || !has_mounts(directory))
		return NULL;
	listing = listing_of(dir);
	listing = listing ? listing : listing_start(dir);
	return listing ? listing_next(listing, directory, width) : NULL;
}

/* Gives a device node its type. Returns false for an entry of the kernel's that a mount covers. */
static SLOW_PATH bool show_entry(DIR *dir, struct entry_tail *tail)
{
	struct path_buffer buffer;
	const char *directory = fabric_path() ? path_of_fd(&buffer, dirfd(dir)) : NULL;

	if (!directory)
		return true;
	if (unredirect(directory) != directory && !strcmp(unredirect(directory), NODES_DIRECTORY))
		tail->type = DT_CHR;
	for (size_t i = 0; mount_at(i); i++) {
		const char *name = mount_name_in(directory, mount_at(i));

		if (name && !strcmp(name, tail->name))
			return false;
	}
	return true;
}

/* A walk of TMPDIR must not enter the view by its true path, as ".." would take it out into the kernel's tree. */
static SLOW_PATH bool is_top_of_view(DIR *dir, const char *name)
{
	struct path_buffer buffer;
	size_t length = fabric_path() && path_of_fd(&buffer, dirfd(dir)) ? strlen(buffer.path) : 0;

	if (!length || length + sizeof("/sys") > sizeof(buffer.path))
		return false;
	stpcpy(stpcpy(buffer.path + length, "/"), name);
	return unredirect(buffer.path) == buffer.path + length;
}

static bool is_listed(DIR *dir, struct entry_tail *tail)
{
	if (!strcmp(tail->name, "sys") || !strcmp(tail->name, "dev"))
		return !is_top_of_view(dir, tail->name);
	return !is_telltale(tail->name) || show_entry(dir, tail);
}

static void *read_entry(DIR *dir, entry_reader *next, size_t width)
{
	int cause = errno;
	void *entry;

	errno = 0;
	do
		entry = next(dir);
	while (entry && !is_listed(dir, tail_of(entry, width)));
	if (!entry && errno)
		return NULL;
	entry = entry ? entry : next_mount(dir, width);
	errno = cause;
	return entry;
}

INTERPOSE(void *, readdir, DIR *dir)
{
	return read_entry(dir, NEXT(readdir), sizeof(plain_off_t));
}

INTERPOSE(void *, readdir64, DIR *dir)
{
	return read_entry(dir, NEXT(readdir64), sizeof(int64_t));
}

INTERPOSE(void, rewinddir, DIR *dir)
{
	listing_end(dir);
	NEXT(rewinddir)(dir);
}

INTERPOSE(int, closedir, DIR *dir)
{
	listing_end(dir);
	return NEXT(closedir)(dir);
}

/* What scandir() is asked for. */
struct scan {
	void ***list;
	int (*keep)(const void *entry);
	int (*order)(const void *one, const void *other);
	entry_reader *read;
	size_t width;
};

static bool scan_add(const struct scan *scan, void ***list, size_t count, void *entry)
{
	size_t size = (size_t)(tail_of(entry, scan->width)->name - (char *)entry) +
		      strlen(tail_of(entry, scan->width)->name) + 1;
	void **longer = realloc(*list, (count + 1) * sizeof(*longer));

	if (!longer)
		return false;
	*list = longer;
	longer[count] = calloc(1, max(size, tail_of(entry, scan->width)->size));
	return longer[count] && memcpy(longer[count], entry, size);
}

/* As scandir(), for a descriptor that it closes. */
static int scan_entries(int fd, const struct scan *scan)
{
	DIR *dir = fdopendir(fd);
	bool has_room = dir;
	void **list = NULL;
	size_t count = 0;

	for (void *entry; has_room && (entry = scan->read(dir));)
		if (!scan->keep || scan->keep(entry))
			count += has_room = scan_add(scan, &list, count, entry);
	if (dir)
		closedir(dir);
	else
		close(fd);
	if (!has_room) {
		while (count)
			free(list[--count]);
		free(list);
		return fail_with(ENOMEM);
	}
	if (scan->order && count)
		qsort(list, count, sizeof(*list), scan->order);
	*scan->list = list;
	return (int)count;
}

/* Returns a descriptor of the directory, if libc's scandir() would list it wrongly; or else -1. */
static int open_to_scan(int dir, const char *path)
{
	int cause = errno;
	int fd = fabric_path() ? openat(dir, path, O_RDONLY | O_DIRECTORY | O_CLOEXEC) : -1;
	struct path_buffer buffer;
	const char *directory = fd < 0 ? NULL : path_of_fd(&buffer, fd);
	bool is_ours = directory && (unredirect(directory) != directory || has_mounts(directory));

	if (fd >= 0 && !is_ours)
		close(fd);
	errno = cause;
	return is_ours ? fd : -1;
}

#define SCAN_PARAMETERS                                                                            \
	const char *path, void ***list, int (*keep)(const void *),                                 \
		int (*order)(const void *, const void *)

#define SCANDIR(name, dir, reader, offset_type, parameters, ...)                                   \
	INTERPOSE(int, name, SPREAD parameters)                                                    \
	{                                                                                          \
		struct scan scan = { list, keep, order, reader, sizeof(offset_type) };             \
		int fd = open_to_scan(dir, path);                                                  \
		struct path_buffer buffer;                                                         \
                                                                                                   \
		if (fd >= 0)                                                                       \
			return scan_entries(fd, &scan);                                            \
		path = redirect_at(&buffer, dir, path);                                            \
		return NEXT(name)(__VA_ARGS__, list, keep, order);                                 \
	}

SCANDIR(scandir, AT_FDCWD, ours_readdir, plain_off_t, (SCAN_PARAMETERS), path)
SCANDIR(scandir64, AT_FDCWD, ours_readdir64, int64_t, (SCAN_PARAMETERS), path)
SCANDIR(scandirat, dir, ours_readdir, plain_off_t, (int dir, SCAN_PARAMETERS), dir, path)
SCANDIR(scandirat64, dir, ours_readdir64, int64_t, (int dir, SCAN_PARAMETERS), dir, path)

typedef int glob_function(const char *pattern, int flags, int (*on_error)(const char *, int),
			  glob_t *matches);

#if defined(__GLIBC__) && !defined(__UCLIBC__)
static void *glob_opendir(const char *path)
{
	return opendir(path);
}

static struct dirent *glob_readdir(void *dir)
{
	return readdir(dir);
}

static void glob_closedir(void *dir)
{
	closedir(dir);
}

/*
 * glibc can be told to use our functions. The spellings of glob() differ only in the structures that those
 * take, so this calls the one that suits them, and comes here again.
 */
static int glob_in_view(glob_function *next, const char *pattern, int flags,
			int (*on_error)(const char *, int), glob_t *matches)
{
	if (flags & GLOB_ALTDIRFUNC || !matches || !fabric_path())
		return next(pattern, flags, on_error, matches);
	matches->gl_opendir = glob_opendir;
	matches->gl_readdir = glob_readdir;
	matches->gl_closedir = glob_closedir;
	matches->gl_stat = stat;
	matches->gl_lstat = lstat;
	return glob(pattern, flags | GLOB_ALTDIRFUNC, on_error, matches);
}
#else
static int glob_in_view(glob_function *next, const char *pattern, int flags,
			int (*on_error)(const char *, int), glob_t *matches)
{
	struct path_buffer buffer;
	const char *found = redirect_as_spelt(&buffer, pattern);
	int error = next(found, flags, on_error, matches);

	for (size_t i = 0; !error && found != pattern && i < matches->gl_pathc; i++) {
		char *path = matches->gl_pathv[(flags & GLOB_DOOFFS ? matches->gl_offs : 0) + i];
		const char *known = unredirect(path);

		memmove(path, known, strlen(known) + 1);
	}
	return error;
}
#endif

#define GLOB(name)                                                                                 \
	INTERPOSE(int, name, const char *pattern, int flags, int (*on_error)(const char *, int),   \
		  glob_t *matches)                                                                 \
	{                                                                                          \
		return glob_in_view(NEXT(name), pattern, flags, on_error, matches);                \
	}

GLOB(glob)
GLOB(glob64)
GLOB(__glob64_time64)

// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/* libc's walks of a tree, which read it behind our back. They are given the view's, and its paths are hidden. */
#include <ftw.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/util.h"
#include "interpose/next.h"
#include "interpose/redirect.h"

/* ftw()'s callback lacks the last parameter, which does it no harm. */
typedef int tree_visitor(const char *path, const void *status, int type, struct FTW *place);
typedef int tree_walker(const char *path, tree_visitor *visit, int fds, int flags);

struct tree_walk {
	tree_visitor *visit;
	int first_level;
	bool has_place;
};

/* A callback has no argument of ours, and LinuxThreads has no thread-local variables. */
static pthread_key_t walk_key;
static int walk_key_error;

static void make_walk_key(void)
{
	walk_key_error = pthread_key_create(&walk_key, NULL);
}

static int visit_as_known(const char *path, const void *status, int type, struct FTW *place)
{
	const struct tree_walk *walk = pthread_getspecific(walk_key);
	const char *known = unredirect(path);

	if (!walk->has_place)
		return walk->visit(known, status, type, NULL);
	return walk->visit(known, status, type,
			   &(struct FTW){ .base = place->base - (int)(known - path),
					  .level = place->level + walk->first_level });
}

static int walk_view(tree_walker *next, const char *true_path, struct tree_walk walk, int fds,
		     int flags)
{
	static pthread_once_t once = PTHREAD_ONCE_INIT;
	const void *outer;
	int result;

	pthread_once(&once, make_walk_key);
	if (walk_key_error)
		return fail_with(walk_key_error);
	outer = pthread_getspecific(walk_key);
	if (pthread_setspecific(walk_key, &walk))
		return fail_with(ENOMEM);
	result = next(true_path, visit_as_known, fds, flags);
	pthread_setspecific(walk_key, outer);
	return result;
}

/* Walks each mount that lies below a directory of the kernel's. */
static int walk_mounts(tree_walker *next, const char *root, struct tree_walk walk, int fds,
		       int flags)
{
	size_t length = strlen(root);
	struct path_buffer buffer;
	int result = 0;

	while (length && root[length - 1] == '/')
		length--;
	for (size_t i = 0; !result && length && mount_at(i); i++) {
		const char *mount = mount_at(i);

		if (strncmp(mount, root, length) != 0 || mount[length] != '/' || !fabric_path() ||
		    access(mount, F_OK))
			continue;
		walk.first_level = 0;
		for (const char *rest = mount + length; *rest; rest++)
			walk.first_level += *rest == '/';
		result = walk_view(next, redirect_as_spelt(&buffer, mount), walk, fds, flags);
	}
	return result;
}

static int walk_tree(tree_walker *next, const char *path, struct tree_walk walk, int fds, int flags)
{
	struct path_buffer buffer;
	const char *found = redirect_as_spelt(&buffer, path);
	int result;

	if (found != path)
		return walk_view(next, found, walk, fds, flags);
	result = flags & FTW_DEPTH ? walk_mounts(next, path, walk, fds, flags) : 0;
	if (!result)
		result = next(path, walk.visit, fds, flags);
	return result || flags & FTW_DEPTH ? result : walk_mounts(next, path, walk, fds, flags);
}

#define NFTW(name)                                                                                 \
	INTERPOSE(int, name, const char *path, tree_visitor *visit, int fds, int flags)            \
	{                                                                                          \
		return walk_tree(NEXT(name), path, (struct tree_walk){ visit, 0, true }, fds,      \
				 flags);                                                           \
	}

#define OLD_FTW(name)                                                                              \
	INTERPOSE(int, name, const char *path, tree_visitor *visit, int fds)                       \
	{                                                                                          \
		return walk_tree((tree_walker *)(any_function *)NEXT(name), path,                  \
				 (struct tree_walk){ visit, 0, false }, fds, 0);                   \
	}

NFTW(nftw)
NFTW(nftw64)
NFTW(__nftw_time64)
NFTW(__nftw64_time64)
OLD_FTW(ftw)
OLD_FTW(ftw64)
OLD_FTW(__ftw_time64)
OLD_FTW(__ftw64_time64)

#if defined(__GLIBC__) && !defined(__UCLIBC__)
/* The starts of glibc's FTSENT and FTS, which are the same under each of their names. */
struct fts_entry {
	void *cycle, *parent, *link;
	long number;
	void *pointer;
	char *access_path, *path;
	int error, link_fd;
	unsigned short path_length;
};

struct fts_stream {
	struct fts_entry *current;
	void *children, *array;
	dev_t device;
	char *path; /* that every entry shares */
};

static struct fts_entry *hide_view(struct fts_entry *entry)
{
	size_t hidden =
		entry && entry->path_length ? (size_t)(unredirect(entry->path) - entry->path) : 0;

	if (hidden && hidden < entry->path_length) {
		entry->path += hidden;
		entry->path_length -= (unsigned short)hidden;
	}
	return entry;
}

/* libc goes on from the entry that it gave last. */
static struct fts_stream *restore_view(struct fts_stream *stream)
{
	struct fts_entry *entry = stream->current;

	if (entry && entry->path != stream->path && unredirect(stream->path) == entry->path) {
		entry->path_length += (unsigned short)(entry->path - stream->path);
		entry->path = stream->path;
	}
	return stream;
}

typedef void *fts_opener(const char *const *roots, int flags, any_function *order);

static void *open_roots(fts_opener *next, const char *const *roots, int flags, any_function *order)
{
	struct path_buffer *buffers;
	const char **found;
	size_t count = 0;
	void *stream;

	if (!fabric_path())
		return next(roots, flags, order);
	while (roots[count])
		count++;
	buffers = calloc(count + 1, sizeof(*buffers));
	found = calloc(count + 1, sizeof(*found));
	for (size_t i = 0; buffers && found && i < count; i++)
		found[i] = redirect_as_spelt(&buffers[i], roots[i]);
	stream = buffers && found ? next(found, flags, order) : NULL;
	free(buffers);
	free(found);
	return stream;
}

#define FTS(open, read, children)                                                                  \
	INTERPOSE(void *, open, const char *const *roots, int flags, any_function *order)          \
	{                                                                                          \
		return open_roots(NEXT(open), roots, flags, order);                                \
	}                                                                                          \
                                                                                                   \
	INTERPOSE(struct fts_entry *, read, struct fts_stream *stream)                             \
	{                                                                                          \
		return hide_view(NEXT(read)(restore_view(stream)));                                \
	}                                                                                          \
                                                                                                   \
	INTERPOSE(void *, children, struct fts_stream *stream, int flags)                          \
	{                                                                                          \
		void *first = NEXT(children)(restore_view(stream), flags);                         \
                                                                                                   \
		hide_view(stream->current);                                                        \
		return first;                                                                      \
	}

FTS(fts_open, fts_read, fts_children)
FTS(fts64_open, fts64_read, fts64_children)
FTS(__fts64_open_time64, __fts64_read_time64, __fts64_children_time64)
#endif

// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "sys/files.h"

#include <ftw.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "sys/text.h"

#define CACHE_TAG "CACHEDIR.TAG"

const char *path_last_part(const char *path)
{
	const char *slash = strrchr(path, '/');

	return slash ? slash + 1 : path;
}

bool path_exists(const char *dir, const char *name)
{
	g_autofree char *path = path_join(dir, name);

	return g_file_test(path, G_FILE_TEST_EXISTS);
}

bool make_dirs(const char *dir, GError **error)
{
	return !g_mkdir_with_parents(dir, 0777) || fail_errno(error, "create", dir);
}

bool make_link(const char *target, const char *dir, const char *name, GError **error)
{
	g_autofree char *path = path_join(dir, name);

	return !symlink(target, path) || fail_errno(error, "create", path);
}

bool write_text(const char *dir, const char *name, const char *text, GError **error)
{
	g_autofree char *path = path_join(dir, name);

	return g_file_set_contents(path, text, -1, error);
}

bool append_text(const char *path, const char *text, GError **error)
{
	FILE *file = fopen(path, "ae");
	bool written = file && fputs(text, file) != EOF;

	return (file && !fclose(file) && written) || fail_errno(error, "write", path);
}

bool copy_file(const char *from, const char *to, GError **error)
{
	g_autoptr(GMappedFile) file = g_mapped_file_new(from, FALSE, error);
	int mode = g_file_test(from, G_FILE_TEST_IS_EXECUTABLE) ? 0777 : 0666;

	return file && g_file_set_contents_full(to, g_mapped_file_get_contents(file),
						(gssize)g_mapped_file_get_length(file),
						G_FILE_SET_CONTENTS_CONSISTENT |
							G_FILE_SET_CONTENTS_ONLY_EXISTING,
						mode, error);
}

string_list *dir_list(const char *dir, GError **error)
{
	g_autoptr(GDir) entries = g_dir_open(dir, 0, error);
	string_list *names;
	const char *name;

	if (!entries)
		return NULL;
	names = list_new();
	while ((name = g_dir_read_name(entries)))
		list_add(names, name, NULL);
	list_sort(names);
	return names;
}

struct walk {
	const char *root;
	string_list *files;
	string_list *dirs; /* relative; grows as it is read */
	long long bytes;
	bool with_builds, with_caches;
	bool is_searched; /* no limit holds, and what can't be read is passed over */
};

static bool is_wanted(const struct walk *walk, const char *dir)
{
	return (walk->with_builds || !path_exists(dir, "CMakeCache.txt")) &&
	       (walk->with_caches || !is_marked_as_cache(dir));
}

static bool visit(struct walk *walk, const char *relative, GError **error)
{
	g_autofree char *path = path_join(walk->root, relative);
	struct stat status;

	if (lstat(path, &status))
		return fail_errno(error, "read", path);
	if (S_ISREG(status.st_mode) || S_ISLNK(status.st_mode)) {
		list_add(walk->files, relative, NULL);
		walk->bytes += status.st_size;
	} else if (S_ISDIR(status.st_mode) && is_wanted(walk, path)) {
		list_add(walk->dirs, relative, NULL);
	}
	if (!walk->is_searched &&
	    (walk->files->len + walk->dirs->len > TREE_MAX_ENTRIES || walk->bytes > TREE_MAX_BYTES))
		return fail(error, "%s holds more than %d files or 1 GiB", walk->root,
			    TREE_MAX_ENTRIES);
	return true;
}

static string_list *list_files(struct walk walk, GError **error)
{
	g_autoptr(string_list) files = list_new();
	g_autoptr(string_list) dirs = list_new();

	walk.files = files;
	walk.dirs = dirs;
	list_add(dirs, "", NULL);
	for (unsigned int i = 0; i < dirs->len; i++) {
		const char *dir = list_strings(dirs)[i];
		g_autofree char *path = path_join(walk.root, dir);
		g_autoptr(string_list) names = dir_list(path, error);

		if (!names && !walk.is_searched)
			return NULL;
		for (unsigned int j = 0; names && j < names->len; j++) {
			const char *name = list_strings(names)[j];
			g_autofree char *relative = path_join(dir, name);

			if (strcmp(name, ".git") != 0 && !visit(&walk, relative, error) &&
			    !walk.is_searched)
				return NULL;
		}
	}
	list_sort(files);
	return g_steal_pointer(&files);
}

string_list *tree_list(const char *root, GError **error)
{
	return list_files((struct walk){ .root = root }, error);
}

string_list *tree_list_all(const char *root, GError **error)
{
	return list_files((struct walk){ .root = root, .with_builds = true, .with_caches = true },
			  error);
}

string_list *tree_list_searched(const char *root)
{
	return list_files((struct walk){ .root = root, .with_builds = true, .is_searched = true },
			  NULL);
}

bool tree_copy(const char *from, const char *to, GError **error)
{
	g_autoptr(string_list) files = tree_list(from, error);

	if (!files)
		return false;
	for (char **file = list_strings(files); *file; file++) {
		g_autofree char *original = path_join(from, *file);
		g_autofree char *copy = path_join(to, *file);
		g_autofree char *dir = g_path_get_dirname(copy);
		g_autofree char *link = g_file_read_link(original, NULL);

		if (!make_dirs(dir, error) ||
		    !(link ? make_link(link, to, *file, error) : copy_file(original, copy, error)))
			return false;
	}
	return true;
}

static int remove_entry(const char *path, const struct stat *status G_GNUC_UNUSED,
			int type G_GNUC_UNUSED, struct FTW *position G_GNUC_UNUSED)
{
	remove(path);
	return 0;
}

void tree_remove(const char *root)
{
	nftw(root, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

// NOLINTNEXTLINE(misc-no-recursion): no deeper than a path is long
guint64 tree_disk_usage(const char *root)
{
	g_autoptr(string_list) names = NULL;
	struct stat status;
	guint64 bytes;

	if (lstat(root, &status))
		return 0;
	bytes = (guint64)status.st_blocks * S_BLKSIZE;
	names = S_ISDIR(status.st_mode) ? dir_list(root, NULL) : NULL;
	for (unsigned int i = 0; names && i < names->len; i++) {
		g_autofree char *path = path_join(root, list_strings(names)[i]);

		bytes += tree_disk_usage(path);
	}
	return bytes;
}

bool is_marked_as_cache(const char *dir)
{
	return path_exists(dir, CACHE_TAG);
}

bool mark_as_cache(const char *dir, GError **error)
{
	return is_marked_as_cache(dir) ||
	       write_text(dir, CACHE_TAG, "Signature: 8a477f597d28d172789f06886806bc55\n", error);
}

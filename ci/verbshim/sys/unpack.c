// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "sys/unpack.h"

#include "sys/files.h"
#include "sys/libarchive.h"

static bool stays_inside(const char *path)
{
	g_auto(GStrv) parts = g_strsplit(path, "/", -1);

	return path[0] != '/' && !g_strv_contains((const char *const *)parts, "..");
}

static bool place_entry(struct archive_entry *entry, const char *dir, GError **error)
{
	const char *name = libarchive()->entry_pathname(entry),
		   *link = libarchive()->entry_hardlink(entry);
	mode_t type = libarchive()->entry_filetype(entry);
	g_autofree char *path = NULL;

	if (!name)
		return fail(error, "an entry has no name");
	if (!stays_inside(name) || (link && !stays_inside(link)))
		return fail(error, "%s is a path outside the tarball",
			    stays_inside(name) ? link : name);
	if (!link && type != AE_IFREG && type != AE_IFDIR && type != AE_IFLNK)
		return fail(error, "%s is a special file", name);

	if (link) {
		g_autofree char *link_path = path_join(dir, link);

		libarchive()->entry_set_hardlink(entry, link_path);
	}
	path = path_join(dir, name);
	libarchive()->entry_set_pathname(entry, path);

	/* The cache must be able to read and remove it. */
	libarchive()->entry_set_perm(entry, libarchive()->entry_perm(entry) |
						    (type == AE_IFDIR ? 0700 : 0600));
	return true;
}

static bool extract_all(struct archive *reader, const char *dir, GError **error)
{
	const int flags = ARCHIVE_EXTRACT_TIME | ARCHIVE_EXTRACT_SECURE_SYMLINKS;
	struct archive_entry *entry;
	int result, entries = 0;
	long long bytes = 0;

	/* A warning here is only of a name that is not in the locale's encoding. */
	while ((result = libarchive()->read_next_header(reader, &entry)) == ARCHIVE_OK ||
	       result == ARCHIVE_WARN) {
		bytes += CLAMP(libarchive()->entry_size(entry), 0, TREE_MAX_BYTES + 1);
		if (++entries > TREE_MAX_ENTRIES || bytes > TREE_MAX_BYTES)
			return fail(error, "it holds more than %d files or 1 GiB",
				    TREE_MAX_ENTRIES);
		if (!place_entry(entry, dir, error))
			return false;
		if (libarchive()->read_extract(reader, entry, flags) != ARCHIVE_OK)
			break;
	}
	return result == ARCHIVE_EOF || fail(error, "%s", libarchive()->error_string(reader));
}

static bool open_tarball(struct archive *reader, const char *path)
{
	libarchive()->read_support_filter_all(reader);
	libarchive()->read_support_format_tar(reader);
	return libarchive()->read_open_filename(reader, path, 65536) == ARCHIVE_OK;
}

bool unpack(const char *tarball, const char *dir, GError **error)
{
	g_autoptr(archive) reader = libarchive()->read_new();

	if (!open_tarball(reader, tarball))
		fail(error, "%s", libarchive()->error_string(reader));
	else if (extract_all(reader, dir, error))
		return true;
	g_prefix_error(error, "can't unpack %s: ", tarball);
	return false;
}

bool is_tarball(const char *path)
{
	g_autoptr(archive) reader = libarchive()->read_new();
	struct archive_entry *entry;
	int result = open_tarball(reader, path) ? libarchive()->read_next_header(reader, &entry) :
						  ARCHIVE_FATAL;

	return result == ARCHIVE_OK || result == ARCHIVE_WARN;
}

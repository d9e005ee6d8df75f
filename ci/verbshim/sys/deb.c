// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "sys/deb.h"

#include <fcntl.h>
#include <unistd.h>

#include "sys/files.h"
#include "sys/libarchive.h"
#include "sys/scratch.h"
#include "sys/unpack.h"

/* Returns a reader that stands at the package's data.tar, or NULL if there is none. */
static struct archive *open_data(const char *package)
{
	g_autoptr(archive) reader = libarchive()->read_new();
	struct archive_entry *entry;

	libarchive()->read_support_format_ar(reader);
	if (libarchive()->read_open_filename(reader, package, 65536) != ARCHIVE_OK)
		return NULL;
	while (libarchive()->read_next_header(reader, &entry) == ARCHIVE_OK) {
		const char *name = libarchive()->entry_pathname(entry);

		if (name && g_str_has_prefix(name, "data.tar"))
			return g_steal_pointer(&reader);
	}
	return NULL;
}

bool is_deb(const char *path)
{
	g_autoptr(archive) reader = open_data(path);

	return reader;
}

static bool save_data(const char *package, const char *path, GError **error)
{
	g_autoptr(archive) reader = open_data(package);
	bool saved;
	int fd;

	if (!reader)
		return fail(error, "%s is not a Debian package", package);
	fd = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
	if (fd < 0)
		return fail_errno(error, "create", path);
	saved = libarchive()->read_data_into_fd(reader, fd) == ARCHIVE_OK ||
		fail(error, "can't unpack %s: %s", package, libarchive()->error_string(reader));
	close(fd);
	return saved;
}

bool deb_unpack(const char *package, const char *dir, GError **error)
{
	auto_scratch char *scratch = scratch_new(error);
	g_autofree char *data = scratch ? path_join(scratch, "data.tar") : NULL;

	return scratch && save_data(package, data, error) && unpack(data, dir, error);
}

// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "sys/stream.h"

#include <fcntl.h>
#include <string.h>
#include <unistd.h>

#include "sys/interrupt.h"
#include "sys/libarchive.h"

enum { BLOCK = 64 * 1024, MEBIBYTE = 1024 * 1024 };

/* Terminals leave a few control characters in a log. Random bytes have one in ten. */
static bool looks_like_text(const char *bytes, size_t size)
{
	size_t strange = 0;

	for (size_t i = 0; i < size; i++)
		strange += (guchar)bytes[i] < '\a' || (bytes[i] > '\r' && bytes[i] < '\033');
	return strange <= size / 32;
}

static bool damaged(struct archive *reader, const char *name, GError **error)
{
	const char *cause = libarchive()->error_string(reader);

	return fail(error, "can't read %s: %s", name, cause ? cause : "it is damaged or cut short");
}

static bool read_blocks(int fd, const char *name, stream_fn *take, void *context, GError **error)
{
	g_autoptr(archive) reader = libarchive()->read_new();
	struct archive_entry *entry;
	const void *bytes;
	la_int64_t offset;
	size_t size;
	int result;

	libarchive()->read_support_filter_gzip(reader);
	libarchive()->read_support_filter_xz(reader);
	libarchive()->read_support_filter_bzip2(reader);
	libarchive()->read_support_filter_zstd(reader);
	libarchive()->read_support_format_empty(reader);
	libarchive()->read_support_format_raw(reader);
	result = libarchive()->read_open_fd(reader, fd, BLOCK);
	if (result == ARCHIVE_OK)
		result = libarchive()->read_next_header(reader, &entry);

	while (result == ARCHIVE_OK && (result = libarchive()->read_data_block(
						reader, &bytes, &size, &offset)) == ARCHIVE_OK) {
		if (interrupt_pending())
			return fail(error, "interrupted");
		if (!offset && !looks_like_text(bytes, size))
			return fail(error, "%s is not text; if it is UTF-16, save it as UTF-8",
				    name);
		if (!take(bytes, size, context, error))
			return false;
	}
	return result == ARCHIVE_EOF || damaged(reader, name, error);
}

bool stream_text(const char *path, stream_fn *take, void *context, GError **error)
{
	bool whole;
	int fd;

	if (g_str_equal(path, "-"))
		return read_blocks(STDIN_FILENO, "standard input", take, context, error);
	if (g_file_test(path, G_FILE_TEST_IS_DIR))
		return fail(error, "%s is a directory", path);
	fd = open(path, O_RDONLY | O_CLOEXEC);
	if (fd < 0)
		return fail_errno(error, "read", path);
	whole = read_blocks(fd, path, take, context, error);
	close(fd);
	return whole;
}

struct gathering {
	GString *text;
	const char *path;
	size_t max_mebibytes;
};

static bool gather(const char *bytes, size_t size, void *context, GError **error)
{
	const struct gathering *gathering = context;

	if (gathering->text->len + size > gathering->max_mebibytes * MEBIBYTE)
		return fail(error, "%s is larger than %zu MiB", gathering->path,
			    gathering->max_mebibytes);
	g_string_append_len(gathering->text, bytes, (gssize)size);
	return true;
}

char *stream_whole_text(const char *path, size_t max_mebibytes, GError **error)
{
	struct gathering gathering = { g_string_new(NULL), path, max_mebibytes };
	bool whole = stream_text(path, gather, &gathering, error);

	if (whole && strlen(gathering.text->str) < gathering.text->len)
		whole = fail(error, "%s is not text", path);
	return g_string_free(gathering.text, !whole);
}

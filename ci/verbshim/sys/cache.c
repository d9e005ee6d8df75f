// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/*
 * Each entry has a byte of HOLDS_FILE, which its name chooses. A process that uses the entry has a read lock on
 * that byte, and one that removes it a write lock. So any number of holds cost one descriptor, and they end with
 * their process. A directory's mtime is the time of its last use, and its NAME.lock remembers its size.
 */
#include "sys/cache.h"

#include <errno.h>
#include <fcntl.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "sys/files.h"
#include "sys/places.h"

#define BOUND_SETTING "VERBSHIM_CACHE_SIZE"
#define DEFAULT_BOUND "20G"
#define HOLDS_FILE "holds.lock"

enum { CCACHE_PARTS = 4 }; /* of the bound, of which ccache has one */

/* Seven digits fit every off_t, and NFS's locks. The byte after those is locked by whoever trims. */
enum { HOLD_DIGITS = 7, TRIM_BYTE = 1 << 4 * HOLD_DIGITS };

/* Without a suffix, the result itself. */
static const char *const suffixes[] = { "", ".new", ".log", ".lock" };

static int holds = -1;
static atomic_bool has_grown;

bool cache_bound(guint64 *bytes, GError **error)
{
	static const char units[] = "KMGT";
	const char *chosen = g_getenv(BOUND_SETTING);
	const char *text = chosen && *chosen ? chosen : DEFAULT_BOUND;
	const char *unit = strchr(units, text[strlen(text) - 1]);
	g_autofree char *digits = g_strndup(text, strlen(text) - 1);
	int shift = unit ? 10 * (int)(unit - units + 1) : 0;

	if (!unit || !g_ascii_string_to_unsigned(digits, 10, 0, G_MAXUINT64 >> shift, bytes, NULL))
		return fail(error,
			    BOUND_SETTING
			    " is \"%s\"; give a whole number and K, M, G or T, such as %s",
			    text, DEFAULT_BOUND);
	*bytes <<= shift;
	return true;
}

/* To ccache, 0 is no limit. */
void cache_add_ccache_settings(string_list *env)
{
	guint64 bound = 0;

	cache_bound(&bound, NULL);
	list_addf(env, "CCACHE_DIR=%s/" CCACHE_KIND, cache_root(NULL));
	list_addf(env, "CCACHE_MAXSIZE=%" G_GUINT64_FORMAT "Ki",
		  MAX(bound / CCACHE_PARTS / 1024, 1));
}

static int open_holds(const char *root, int access)
{
	g_autofree char *path = path_join(root, HOLDS_FILE);

	return open(path, access | O_CREAT | O_CLOEXEC, 0666);
}

/* Two entries that share a byte only stay longer. */
static bool lock_entry(int fd, const char *path, int command, short type)
{
	g_autofree char *digits = g_strndup(path_last_part(path), HOLD_DIGITS);
	struct flock byte = { .l_type = type,
			      .l_start = (off_t)g_ascii_strtoll(digits, NULL, 16),
			      .l_len = 1 };
	int failed;

	do
		failed = fcntl(fd, command, &byte);
	while (failed && errno == EINTR);
	return !failed;
}

/* A cache that is read-only, or has no locks, is used without holds: nothing can trim it either. */
bool cache_use(const char *path, GError **error)
{
	static gsize is_open;
	guint64 bound;

	if (!cache_bound(&bound, error))
		return false;
	if (g_once_init_enter(&is_open)) {
		holds = open_holds(cache_root(NULL), O_RDONLY);
		g_once_init_leave(&is_open, 1);
	}
	lock_entry(holds, path, F_OFD_SETLKW, F_RDLCK);
	utimensat(AT_FDCWD, path, NULL, 0);
	return true;
}

/* Returns 0 if nothing is there. */
static gint64 time_of_use(const char *path)
{
	gint64 latest = 0;

	for (size_t i = 0; i < G_N_ELEMENTS(suffixes); i++) {
		g_autofree char *part = g_strconcat(path, suffixes[i], NULL);
		struct stat status;

		if (!g_str_equal(suffixes[i], ".lock") && !lstat(part, &status))
			latest = MAX(latest, status.st_mtim.tv_sec * G_USEC_PER_SEC +
						     status.st_mtim.tv_nsec / 1000);
	}
	return latest;
}

/* A result never changes, so it is measured once. The lock file is written in place, as it may be locked. */
static guint64 size_of_result(const char *path)
{
	g_autofree char *lock = g_strconcat(path, ".lock", NULL);
	g_autofree char *text = NULL;
	guint64 bytes;
	int fd;

	if (!g_file_test(path, G_FILE_TEST_IS_DIR))
		return 0;
	if (g_file_get_contents(lock, &text, NULL, NULL) && g_str_has_suffix(text, "\n"))
		return g_ascii_strtoull(text, NULL, 10);
	bytes = tree_disk_usage(path);
	fd = open(lock, O_WRONLY | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0666);
	if (fd >= 0) {
		dprintf(fd, "%" G_GUINT64_FORMAT "\n", bytes);
		close(fd);
	}
	return bytes;
}

static guint64 size_of_entry(const char *path)
{
	guint64 bytes = size_of_result(path);

	for (size_t i = 1; i < G_N_ELEMENTS(suffixes); i++) {
		g_autofree char *part = g_strconcat(path, suffixes[i], NULL);

		bytes += tree_disk_usage(part);
	}
	return bytes;
}

static bool is_part_of_entry(const char *name)
{
	if (strspn(name, "0123456789abcdef") != ENTRY_NAME_DIGITS)
		return false;
	for (size_t i = 0; i < G_N_ELEMENTS(suffixes); i++)
		if (g_str_equal(name + ENTRY_NAME_DIGITS, suffixes[i]))
			return true;
	return false;
}

/* The cache may be a directory that has other things too. Only what step_run() could have made is ours. */
static void add_entries(GArray *entries, const char *root, const char *kind)
{
	g_autofree char *dir = path_join(root, kind);
	g_autoptr(string_list) names = is_marked_as_cache(dir) ? dir_list(dir, NULL) : NULL;
	const char *previous = "";

	for (unsigned int i = 0; names && i < names->len; i++) {
		const char *name = list_strings(names)[i];
		struct cache_entry entry;

		if (!is_part_of_entry(name) || !strncmp(name, previous, ENTRY_NAME_DIGITS))
			continue;
		previous = name;
		entry.kind = g_strdup(kind);
		entry.path = g_strdup_printf("%s/%.*s", dir, ENTRY_NAME_DIGITS, name);
		entry.used = time_of_use(entry.path);
		entry.bytes = size_of_entry(entry.path);
		g_array_append_val(entries, entry);
	}
}

static void entry_clear(void *element)
{
	struct cache_entry *entry = element;

	g_free(entry->kind);
	g_free(entry->path);
}

GArray *cache_list(const char *root)
{
	GArray *entries = g_array_new(FALSE, FALSE, sizeof(struct cache_entry));
	g_autoptr(string_list) kinds = dir_list(root, NULL);

	g_array_set_clear_func(entries, entry_clear);
	for (unsigned int i = 0; kinds && i < kinds->len; i++)
		add_entries(entries, root, list_strings(kinds)[i]);
	return entries;
}

/* The result loses its name first, so a removal that is cut short leaves no part of it to be used. */
static bool remove_entry(const char *path)
{
	g_autofree char *staging = g_strconcat(path, ".new", NULL);

	tree_remove(staging);
	if (rename(path, staging) && errno != ENOENT)
		return false;
	for (size_t i = 1; i < G_N_ELEMENTS(suffixes); i++) {
		g_autofree char *part = g_strconcat(path, suffixes[i], NULL);

		tree_remove(part);
	}
	return !time_of_use(path);
}

/* fd is not the descriptor of this process's own holds, so they count as another's do. */
static bool remove_if_unused(int fd, const struct cache_entry *entry)
{
	bool is_gone;

	if (!lock_entry(fd, entry->path, F_OFD_SETLK, F_WRLCK))
		return false;
	is_gone = time_of_use(entry->path) <= entry->used && remove_entry(entry->path);
	lock_entry(fd, entry->path, F_OFD_SETLK, F_UNLCK);
	return is_gone;
}

static int by_time_of_use(const void *one, const void *other)
{
	const struct cache_entry *a = one, *b = other;

	return (a->used > b->used) - (a->used < b->used);
}

/* Two processes that trim at once would each make room for the whole excess, so they take turns. */
bool cache_trim(const char *root, guint64 bound, GError **error)
{
	struct flock turn = { .l_type = F_WRLCK, .l_start = TRIM_BYTE, .l_len = 1 };
	guint64 room = bound - bound / CCACHE_PARTS, total = 0, freed = 0;
	int fd = open_holds(root, O_RDWR);
	g_autoptr(GArray) entries = NULL;

	if (fd < 0 || fcntl(fd, F_OFD_SETLKW, &turn)) {
		fail_errno(error, "trim the cache in", root);
		if (fd >= 0)
			close(fd);
		return false;
	}
	entries = cache_list(root);
	g_array_sort(entries, by_time_of_use);
	for (unsigned int i = 0; i < entries->len; i++)
		total += g_array_index(entries, struct cache_entry, i).bytes;
	for (unsigned int i = 0; i < entries->len && (!room || total - freed > room); i++) {
		const struct cache_entry *entry = &g_array_index(entries, struct cache_entry, i);

		if (remove_if_unused(fd, entry))
			freed += entry->bytes;
	}
	close(fd);
	if (freed)
		say("removed the cache's least recently used results, %.1f MiB",
		    in_mebibytes(freed));
	return true;
}

bool cache_will_make(int lock)
{
	has_grown = true;
	return !ftruncate(lock, 0);
}

/* The command has done its work, so a failure here is only a warning. */
void cache_settle(void)
{
	g_autoptr(GError) error = NULL;
	guint64 bound = 0;

	if (atomic_exchange(&has_grown, false) &&
	    !(cache_bound(&bound, &error) && cache_trim(cache_root(NULL), bound, &error)))
		say("%s", error->message);
}

int cache_hand_over(void)
{
	cache_settle();
	return holds < 0 ? -1 : fcntl(holds, F_DUPFD, STDERR_FILENO + 1);
}

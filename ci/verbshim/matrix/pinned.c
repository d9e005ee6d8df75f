// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "matrix/pinned.h"

#include <stdio.h>
#include <string.h>

#include "sys/files.h"
#include "sys/ini.h"
#include "sys/key.h"
#include "sys/places.h"
#include "sys/proc.h"
#include "sys/step.h"
#include "sys/text.h"
#include "sys/unpack.h"

#define APT_HELPER "/usr/lib/apt/apt-helper"
#define DOWNLOAD_LIMIT (10 * G_TIME_SPAN_MINUTE)

struct pin {
	const char *sha256, *pool, *upstream;
};

static GKeyFile *load_pins(GError **error)
{
	static const char *const keys[] = { "sha256", "pool", "upstream", NULL };
	g_autofree char *path = path_join(data_root(), "ci", "sources.ini");
	g_autoptr(GKeyFile) pins = g_key_file_new();

	return ini_add_file(pins, path, keys, error) ? g_steal_pointer(&pins) : NULL;
}

char **pinned_names(GError **error)
{
	g_autoptr(GKeyFile) pins = load_pins(error);

	return pins ? g_key_file_get_groups(pins, NULL) : NULL;
}

char *pinned_sha256(const char *name, GError **error)
{
	g_autoptr(GKeyFile) pins = load_pins(error);

	return pins ? g_key_file_get_value(pins, name, "sha256", error) : NULL;
}

static bool run_online(char *const *argv, const char *log, const char *output)
{
	struct proc proc = { .argv = argv,
			     .whole_env = true,
			     .log = log,
			     .output = output,
			     .deadline = g_get_monotonic_time() + DOWNLOAD_LIMIT };

	return proc_succeed(&proc, NULL);
}

/* The file's address in each archive that APT knows; none where there is no APT. */
static string_list *apt_addresses(const char *pool, const char *scratch, const char *log)
{
	char *argv[] = { "apt-get",  "indextargets", "--no-release-info",
			 "--format", "$(REPO_URI)",  NULL };
	g_autofree char *output = path_join(scratch, "archives");
	string_list *addresses = list_new();
	g_autofree char *text = NULL;
	g_auto(GStrv) archives = NULL;

	if (!run_online(argv, log, output) || !g_file_get_contents(output, &text, NULL, NULL))
		return addresses;
	archives = g_strsplit(g_strstrip(text), "\n", -1);
	for (char **archive = archives; *archive; archive++) {
		g_autofree char *address = g_build_path("/", *archive, pool, NULL);

		if (!list_has(addresses, address))
			list_add(addresses, address, NULL);
	}
	return addresses;
}

/* APT's own downloader knows its proxies, credentials and mirror lists. */
static bool download_from(char *address, bool through_apt, char *path, const char *log)
{
	char *apt[] = {
		APT_HELPER, "-o", "Acquire::Retries=1", "download-file", address, path, NULL
	};
	char *curl[] = { "curl", "-fsSL", "--connect-timeout", "30", "-o", path, address, NULL };

	remove(path);
	return run_online(through_apt ? apt : curl, log, NULL);
}

static bool download(const struct pin *pin, char *path, const char *log, GError **error)
{
	g_autofree char *scratch = g_path_get_dirname(path);
	g_autoptr(string_list) addresses = apt_addresses(pin->pool, scratch, log);
	g_autofree char *name = g_path_get_basename(pin->pool);
	g_autofree char *wrong = NULL;

	say("downloading %s", name);
	list_add(addresses, pin->upstream, NULL);
	for (char **address = list_strings(addresses); *address; address++) {
		if (!download_from(*address, address[1], path, log))
			continue;
		g_free(wrong);
		wrong = file_sha256(path, NULL);
		if (!g_strcmp0(wrong, pin->sha256))
			return true;
	}
	if (wrong)
		return fail(error, "%s has a bad checksum: its SHA-256 is %s, not %s", name, wrong,
			    pin->sha256);
	return fail(error, "can't download %s through APT or from upstream; see %s", name, log);
}

static bool unpack_tree(const char *out, const char *log G_GNUC_UNUSED, const void *tarball,
			GError **error)
{
	g_autofree char *unpacked = path_join(out, "unpacked");
	g_autofree char *tree = path_join(out, "tree");
	g_autoptr(string_list) names = NULL;
	g_autofree char *wrapper = NULL;
	bool wrapped;

	if (!make_dirs(unpacked, error) || !unpack(tarball, unpacked, error))
		return false;
	names = dir_list(unpacked, error);
	if (!names)
		return false;
	wrapper = path_join(unpacked, list_strings(names)[0]);
	wrapped = names->len == 1 && !g_file_test(wrapper, G_FILE_TEST_IS_SYMLINK) &&
		  g_file_test(wrapper, G_FILE_TEST_IS_DIR);
	return !rename(wrapped ? wrapper : unpacked, tree) || fail_errno(error, "create", tree);
}

static bool download_tree(const char *out, const char *log, const void *pin, GError **error)
{
	auto_scratch char *scratch = scratch_new(error);
	g_autofree char *tarball = scratch ? path_join(scratch, "tarball") : NULL;

	return scratch && download(pin, tarball, log, error) &&
	       unpack_tree(out, log, tarball, error);
}

/* Both ways have one key, so building from a pinned tarball once puts that release in the cache. */
static char *tree_step(const char *sha256, step_fn *make, const void *context, GError **error)
{
	g_autoptr(GChecksum) key = key_new();
	g_autofree char *dir = NULL;

	key_add(key, "tarball", sha256, NULL);
	dir = step_run("source", key, make, context, error);
	return dir ? path_join(dir, "tree") : NULL;
}

char *pinned_tree(const char *name, GError **error)
{
	g_autoptr(GKeyFile) pins = load_pins(error);
	g_autofree char *sha256 = pins ? g_key_file_get_value(pins, name, "sha256", error) : NULL;
	g_autofree char *pool = pins ? ini_get(pins, name, "pool", "") : NULL;
	g_autofree char *upstream = pins ? ini_get(pins, name, "upstream", "") : NULL;

	if (!sha256)
		return NULL;
	return tree_step(sha256, download_tree, &(struct pin){ sha256, pool, upstream }, error);
}

char *tarball_tree(const char *path, GError **error)
{
	g_autofree char *sha256 = file_sha256(path, error);

	return sha256 ? tree_step(sha256, unpack_tree, path, error) : NULL;
}

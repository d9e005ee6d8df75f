// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "build/source.h"

#include <string.h>
#include <sys/stat.h>

#include "build/binary.h"
#include "build/patch.h"
#include "fetch/pinned.h"
#include "fetch/tree.h"
#include "sys/files.h"
#include "sys/suggest.h"
#include "sys/text.h"

#define PIN_PREFIX "rdma-core-"

static bool check_is_rdma_core(const char *tree, const char *name, GError **error)
{
	static const char *const parts[] = { "CMakeLists.txt", "libibverbs/verbs.h", "providers" };

	for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
		if (!path_exists(tree, parts[i]))
			return fail(error, "%s is not rdma-core: it has no %s", name, parts[i]);
	return true;
}

static bool is_pinned(const char *name)
{
	g_autofree char *pin = g_strconcat(PIN_PREFIX, name, NULL);
	g_autofree char *identity = pinned_identity(pin, NULL);

	return identity;
}

bool source_exists(const char *name)
{
	return is_pinned(name) || g_file_test(name, G_FILE_TEST_EXISTS);
}

string_list *source_releases(GError **error)
{
	g_auto(GStrv) pins = pinned_names(error);
	string_list *releases = pins ? list_new() : NULL;

	for (char **pin = pins; pin && *pin; pin++)
		if (g_str_has_prefix(*pin, PIN_PREFIX))
			list_add(releases, *pin + strlen(PIN_PREFIX), NULL);
	return releases;
}

bool source_check_not_binary(const char *name, GError **error)
{
	return !binary_release_exists(name) ||
	       fail(error, "%s is pinned only as binaries, for `cc`, `run` and `vm` on %s", name,
		    BINARY_TARGET);
}

/* As suggest(), among the releases that are pinned as source or as binaries. */
static void suggest_release(GError **error, const char *typed)
{
	g_autoptr(string_list) releases = source_releases(NULL);
	g_auto(GStrv) binaries = binary_release_names(NULL);

	if (!releases)
		return;
	list_add_all(releases, binaries);
	suggest(error, typed, list_strings(releases));
}

char *source_tree(const char *name, GError **error)
{
	g_autoptr(string_list) releases = source_releases(error);
	g_autofree char *pin = g_strconcat(PIN_PREFIX, name, NULL);
	g_autofree char *known = NULL, *adopted = NULL;
	struct stat status;

	if (!releases)
		return NULL;
	if (list_has(releases, name))
		return pinned_tree(pin, error);

	if (stat(name, &status)) {
		if (!source_check_not_binary(name, error))
			return NULL;
		known = list_summary(releases, releases->len);
		fail(error, "source \"%s\" is no directory, tarball or pinned release (%s)", name,
		     known);
		suggest_release(error, name);
	} else if (S_ISDIR(status.st_mode)) {
		return directory_tree(name, error);
	} else if (!S_ISREG(status.st_mode) || status.st_size > TREE_MAX_BYTES) {
		fail(error, "source \"%s\" is not a regular file of up to 1 GiB", name);
	} else if (pinned_adopt(name, &adopted, error)) {
		return tarball_tree(name, error);
	}
	return NULL;
}

static string_list *list_providers(const char *tree, GError **error)
{
	g_autofree char *dir = path_join(tree, "providers");
	string_list *names = dir_list(dir, error);

	for (unsigned int i = names ? names->len : 0; i--;) {
		g_autofree char *provider = path_join(dir, list_strings(names)[i]);

		if (!path_exists(provider, "CMakeLists.txt"))
			g_array_remove_index(names, i);
	}
	return names;
}

bool source_provider_has_barriers(const struct source *opened, const char *provider)
{
	g_autofree char *dir = path_join(opened->tree, "providers", provider);
	g_autoptr(string_list) names = dir_list(dir, NULL);

	for (unsigned int i = 0; names && i < names->len; i++) {
		g_autofree char *path = path_join(dir, list_strings(names)[i]);
		g_autofree char *text = NULL;

		if (g_file_get_contents(path, &text, NULL, NULL) &&
		    strstr(text, "util/udma_barrier.h"))
			return true;
	}
	return false;
}

static bool find_libnl(struct source *opened, GError **error)
{
	g_autofree char *path = path_join(opened->tree, "CMakeLists.txt");
	g_autofree char *text = NULL;

	if (!g_file_get_contents(path, &text, NULL, error))
		return false;
	return !strstr(text, "libnl-3.0") || (opened->libnl_tree = pinned_tree("libnl", error));
}

struct source *source_of_tree(const char *name, const char *tree, GError **error)
{
	g_autoptr(source) opened = g_new0(struct source, 1);

	if (!check_is_rdma_core(tree, name, error))
		return NULL;
	opened->name = g_strdup(name);
	opened->tree = g_strdup(tree);
	opened->providers = list_providers(tree, error);
	return opened->providers && find_libnl(opened, error) ? g_steal_pointer(&opened) : NULL;
}

struct source *source_open(const char *name, char *const *patch_files, GError **error)
{
	g_autoptr(GPtrArray) patches = patch_list_new();
	g_autofree char *tree = NULL, *patched = NULL;

	/* Before it is copied, as a wrong directory may be a large one. */
	if (g_file_test(name, G_FILE_TEST_IS_DIR) && !is_pinned(name) &&
	    !check_is_rdma_core(name, name, error))
		return NULL;
	tree = source_tree(name, error);
	if (!tree || !check_is_rdma_core(tree, name, error))
		return NULL;
	for (char *const *file = patch_files; file && *file; file++) {
		struct patch *patch = patch_read(*file, error);

		if (!patch)
			return NULL;
		g_ptr_array_add(patches, patch);
	}
	patched = patched_tree(tree, (void *)patches->pdata, patches->len, true, error);
	return patched ? source_of_tree(name, patched, error) : NULL;
}

void source_free(struct source *opened)
{
	g_free(opened->name);
	g_free(opened->tree);
	g_free(opened->libnl_tree);
	g_clear_pointer(&opened->providers, g_array_unref);
	g_free(opened);
}

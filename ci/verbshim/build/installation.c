// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "build/installation.h"

#include <fnmatch.h>
#include <string.h>

#include "build/build.h"
#include "build/libnl.h"
#include "sys/files.h"
#include "sys/text.h"

static bool is_named(const char *file, const char *glob)
{
	return !fnmatch(glob, path_last_part(file), 0);
}

const char *installation_find(const struct installation *installed, const char *glob)
{
	for (char **file = list_strings(installed->files); *file; file++)
		if (is_named(*file, glob))
			return *file;
	return NULL;
}

const char *installation_find_provider(const struct installation *installed, const char *provider)
{
	g_autofree char *glob = g_strdup_printf("lib%s-rdmav*.so", provider);

	return installation_find(installed, glob);
}

char *installation_dir_of(const struct installation *installed, const char *glob)
{
	const char *file = installation_find(installed, glob);

	return file ? g_path_get_dirname(file) : NULL;
}

static char *dir_with(const struct installation *installed, const char *name, const char *up)
{
	const char *file = installation_find(installed, name);
	g_autofree char *path = file ? path_join(installed->root, file, up) : NULL;

	return path ? g_canonicalize_filename(path, NULL) : NULL;
}

static void classify(struct installation *installed, const char *file)
{
	g_autofree char *path = path_join(installed->root, file);
	const char *name = path_last_part(file) + strlen("lib");

	if (!is_named(file, "lib*.so") && !is_named(file, "lib*.so.*"))
		return;
	if (!g_file_test(path, G_FILE_TEST_IS_SYMLINK) &&
	    !libnl_is_bundled_file(path_last_part(file)))
		list_add(installed->libraries, file, NULL);

	/* Some are links, and count only if they lead somewhere. */
	if (is_named(file, "lib*-rdmav[0-9]*.so") && g_file_test(path, G_FILE_TEST_EXISTS))
		list_take(installed->providers,
			  g_strndup(name, (gsize)(g_strrstr(name, "-rdmav") - name)));
}

struct installation *installation_open(const char *build, GError **error)
{
	g_autoptr(installation) installed = g_new0(struct installation, 1);

	installed->libraries = list_new();
	installed->providers = list_new();
	installed->root = build_root(build, error);
	installed->files = installed->root ? tree_list(installed->root, error) : NULL;
	if (!installed->files)
		return NULL;
	for (char **file = list_strings(installed->files); *file; file++)
		classify(installed, *file);
	list_sort(installed->providers);

	installed->libdir = dir_with(installed, "libibverbs.so.1", "..");
	installed->includedir = dir_with(installed, "verbs.h", "../..");
	if (installed->libdir && installed->includedir)
		return g_steal_pointer(&installed);
	reject(error, "it installed no libibverbs.so.1 or no verbs.h");
	return NULL;
}

void installation_free(struct installation *installed)
{
	g_free(installed->root);
	g_clear_pointer(&installed->files, g_array_unref);
	g_array_unref(installed->libraries);
	g_array_unref(installed->providers);
	g_free(installed->libdir);
	g_free(installed->includedir);
	g_free(installed);
}

// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/*
 * An rdma-core that is not installed has no configuration to name the provider, so RDMAV_DRIVERS does. An
 * entry there is a name, or a path up to "libNAME", to which libibverbs adds its own suffix. Given only a
 * name, a distribution's binary would take the machine's provider before its own.
 */
#include "run/provider.h"

#include <dirent.h>
#include <fnmatch.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#include "interpose/carry.h"
#include "run/die.h"

/* Returns the provider's entry, which is its name if no directory has the provider. */
static const char *find_provider(const char *name, const char *directories)
{
	const char *pattern = text_of("lib%s-rdmav*.so", name), *found = name;
	char *rest = text_of("%s", directories ? directories : "");

	for (const char *path; found == name && (path = strsep(&rest, ":"));) {
		DIR *dir = *path == '/' && !strchr(path, ';') ? opendir(path) : NULL;

		for (const struct dirent *entry; dir && (entry = readdir(dir));)
			if (!fnmatch(pattern, entry->d_name, 0))
				found = text_of("%s/lib%s", path, name);
		if (dir)
			closedir(dir);
	}
	return found;
}

static bool is_entry_of(const char *entry, const char *name)
{
	const char *last = strrchr(entry, '/');

	return name && !strcmp(last ? last : entry, last ? text_of("/lib%s", name) : name);
}

void provider_choose(const char *name, const char *libraries, const char *outer)
{
	const char *given = getenv("RDMAV_DRIVERS"), *others = NULL, *beside = NULL, *own = NULL;
	char *rest = text_of("%s", given ? given : "");

	for (const char *entry; (entry = strsep(&rest, ":;"));) {
		const char *last = strrchr(entry, '/');

		if (is_entry_of(entry, name))
			own = last && !libraries ? entry : own;
		else if (!is_entry_of(entry, outer))
			others = joined(others, ":", entry);
		else if (last)
			beside = text_of("%.*s", (int)(last - entry), entry);
	}
	if (!own)
		own = find_provider(name, libraries ? libraries : beside);
	setenv(PROVIDER_SETTING, own, 1);
	setenv("RDMAV_DRIVERS", joined(own, ":", others), 1);
}

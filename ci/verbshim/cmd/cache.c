// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include <stdio.h>

#include "cmd/cmd.h"
#include "sys/cache.h"
#include "sys/files.h"
#include "sys/places.h"
#include "sys/proc.h"

static void print_size(const char *name, guint64 bytes)
{
	printf("%-12s %10.1f MiB\n", name, in_mebibytes(bytes));
}

static void print_sizes(const char *root, guint64 bound)
{
	g_autofree char *ccache = path_join(root, CCACHE_KIND);
	g_autoptr(GArray) list = cache_list(root);
	const struct cache_entry *entries = (void *)list->data;
	guint64 total = tree_disk_usage(ccache), of_kind = 0;

	puts(root);
	print_size(CCACHE_KIND, total);
	for (unsigned int i = 0; i < list->len; i++) {
		of_kind += entries[i].bytes;
		if (i + 1 < list->len && g_str_equal(entries[i].kind, entries[i + 1].kind))
			continue;
		print_size(entries[i].kind, of_kind);
		total += of_kind;
		of_kind = 0;
	}
	print_size("total", total);
	print_size("bound", bound);
}

/* By itself ccache applies a lower limit only as it adds. */
static bool trim_ccache(const char *root, bool clears, GError **error)
{
	char *argv[] = { "ccache", clears ? "--clear" : "--cleanup", NULL };
	g_autoptr(string_list) env = list_new();
	g_autofree char *said = NULL;

	if (!path_exists(root, CCACHE_KIND))
		return true;
	cache_add_ccache_settings(env);
	said = proc_capture(&(struct proc){ .argv = argv, .env = list_strings(env) }, error);
	return said;
}

static enum exit_status run(const struct command *self, char **argv, GError **error)
{
	gboolean trims = FALSE, clears = FALSE;
	const GOptionEntry options[] = {
		{ "trim", 0, 0, G_OPTION_ARG_NONE, &trims,
		  "First remove what was used least recently, down to the bound", NULL },
		{ "clear", 0, 0, G_OPTION_ARG_NONE, &clears,
		  "First remove everything that no running command uses", NULL },
		{ 0 },
	};
	g_auto(GStrv) operands = command_parse(self, options, argv, error);
	const char *root;
	guint64 bound;

	if (!operands)
		return EXIT_CANT_RUN;
	if (*operands)
		return command_misused(self, "cache takes no operand", error);
	if (!cache_bound(&bound, error) || !(root = cache_root(error)))
		return EXIT_CANT_RUN;
	if ((trims || clears) &&
	    !(cache_trim(root, clears ? 0 : bound, error) && trim_ccache(root, clears, error)))
		return EXIT_CANT_RUN;
	print_sizes(root, bound);
	return EXIT_ALL_WELL;
}

static const struct example examples[] = {
	{ "See what takes the space", "" },
	{ "Apply a lower VERBSHIM_CACHE_SIZE now", "--trim" },
	{ "Empty it, while other commands may be running", "--clear" },
	{ 0 },
};

const struct command cmd_cache = {
	.name = "cache",
	.operands = "",
	.summary = "Show where the cache is and how large, or make it smaller",
	.examples = examples,
	.run = run,
};

// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "matrix/checks/kit.h"

#include <stdio.h>

#include "matrix/runner.h"
#include "sys/files.h"
#include "sys/key.h"

char *without_runner(struct subject *subject)
{
	g_autofree char *how = runner_describe(subject->cell->target);

	return how ? NULL : g_strdup("no emulator runs this target's programs");
}

char *kit_dir(const struct subject *subject, GError **error)
{
	const char *cmocka = subject->cell->settings->cmocka_tree;
	g_autofree char *build = build_test_kit(subject->builder, cmocka, error);
	g_autofree char *root = build ? build_root(build, error) : NULL;

	if (root)
		return path_join(root, BUILD_PREFIX, "libexec", "verbshim");
	g_prefix_error(error, "the test kit does not build: ");
	return NULL;
}

GChecksum *kit_key(const struct subject *subject, const char *kit)
{
	GChecksum *key = key_new();

	key_add(key, kit, NULL);
	key_add_installed(key, subject->cell->target->emulator);
	key_add_file(key, "/proc/self/exe", NULL);
	return key;
}

char *kit_run(const struct subject *subject, const char *dir, char *const *argv, char *const *env,
	      const char *log, int *status, GError **error)
{
	g_autofree char *output = path_join(dir, "output");
	struct proc proc = { .argv = argv,
			     .env = env,
			     .dir = dir,
			     .log = log,
			     .output = output,
			     .deadline = subject->builder->deadline };
	char *text = NULL;
	FILE *record;

	if (!runner_run(subject->cell->target, &proc, status, error) ||
	    !g_file_get_contents(output, &text, NULL, error))
		return NULL;
	record = fopen(log, "ae");
	if (record) {
		fputs(text, record);
		fclose(record);
	}
	return text;
}

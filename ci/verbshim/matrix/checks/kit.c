// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "matrix/checks/kit.h"

#include "matrix/runner.h"
#include "sys/files.h"
#include "sys/key.h"

char *without_runner(struct subject *subject)
{
	g_autofree char *how = runner_describe(subject->cell->target);

	return how ? NULL : g_strdup("no emulator runs this target's programs");
}

static char *kit_dir(const struct subject *subject, GError **error)
{
	const struct cell_settings *settings = subject->cell->settings;

	/* With the cell's flags, as they can change what the shim's probes find. */
	g_autofree char *build = build_test_kit(subject->builder, settings->cmocka_tree,
						settings->options.cflags, error);
	g_autofree char *root = build ? build_root(build, error) : NULL;

	if (root)
		return path_join(root, BUILD_PREFIX, "libexec", "verbshim");
	g_prefix_error(error, "the test kit does not build: ");
	return NULL;
}

char *kit_step(struct subject *subject, const char *kind, const char *input, step_fn *make,
	       GError **error)
{
	g_autofree char *kit = kit_dir(subject, error);
	g_autoptr(GChecksum) key = key_new();
	g_autofree char *log = NULL;
	g_autofree char *text = NULL;
	char *passed;

	if (!kit || !key_add_file(key, "/proc/self/exe", error))
		return NULL;
	key_add(key, kit, input, NULL);
	key_add_installed(key, subject->cell->target->emulator);
	passed = step_run(kind, key, make, &(struct kit_work){ subject, kit }, error);
	log = step_log_path(kind, key);
	if (log && g_file_get_contents(log, &text, NULL, NULL) &&
	    !append_text(subject->log, text, passed ? error : NULL))
		g_clear_pointer(&passed, g_free);
	return passed;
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
	g_autofree char *text = NULL;

	if (!runner_run(subject->cell->target, &proc, status, error) ||
	    !g_file_get_contents(output, &text, NULL, error) || !append_text(log, text, error))
		return NULL;
	return g_steal_pointer(&text);
}

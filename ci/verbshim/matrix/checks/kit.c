// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "matrix/checks/kit.h"

#include "launch/launch.h"
#include "sys/files.h"
#include "sys/key.h"
#include "sys/places.h"
#include "target/runner.h"

char *without_runner(struct subject *subject)
{
	g_autofree char *how = runner_describe(subject->cell->target);

	return how ? NULL : g_strdup("no emulator runs this target's programs");
}

char *kit_shim_tests(const struct subject *subject, GError **error)
{
	const struct cell_settings *settings = subject->cell->settings;

	/* With the cell's flags, as they can change what the shim's probes find. */
	return build_test_kit(subject->builder, settings->cmocka_tree, subject->options->cflags,
			      error);
}

void kit_prepare(struct subject *subject)
{
	g_autofree char *obstacle = without_runner(subject);

	if (obstacle)
		return;
	g_free(kit_shim_tests(subject, NULL));
	g_free(build_device(subject->builder, subject->options->cflags, NULL));
}

char *kit_step(struct kit_work *work, const char *kind, const char *input, step_fn *make,
	       GError **error)
{
	const struct subject *subject = work->subject;
	g_autofree char *device = build_device(subject->builder, subject->options->cflags, error);
	g_autofree char *launcher =
		device ? program_beside_us("verbshim-run", "libc", error) : NULL;
	g_autoptr(GChecksum) key = key_new();
	char *dir;

	if (!launcher || !key_add_file(key, launcher, error))
		return NULL;
	key_add(key, device, input, work->program ? work->program : "", work->checking, NULL);
	key_add_all(key, work->options);
	work->device = device;
	dir = check_step(subject, kind, key, make, work, error);
	work->device = NULL;
	return dir;
}

/* Through the workspace's links, as a loader's variables can't hold every path. */
char *kit_run_with_device(const struct kit_work *work, const char *dir, char *const *argv,
			  const char *log, int *status, GError **error)
{
	const struct subject *subject = work->subject;
	g_autofree char *providers = installation_dir_of(subject->installed, "librxe-rdmav*.so");
	g_autofree char *first =
		work->checking ? g_strconcat(dir, "/checking:", NULL) : g_strdup("");
	g_autofree char *libraries =
		g_strdup_printf("%s%s/lib:%s/root/%s", first, dir, dir, providers ? providers : "");
	g_autofree char *device = path_join(work->device, DEVICE_LIBRARY);
	g_autoptr(string_list) command =
		launch_command(&(struct launch){ subject->cell->target, subject->builder->toolchain,
						 device, libraries, work->options, argv, false },
			       error);

	if (!command || (work->checking && !make_link(work->checking, dir, "checking", error)))
		return NULL;
	return run_on_machine(subject, dir, list_strings(command), log, status, error);
}

// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include <stdio.h>

#include "cmd/cmd.h"
#include "matrix/toolchain.h"
#include "sys/files.h"
#include "sys/places.h"
#include "sys/proc.h"
#include "sys/text.h"

static bool install_packages(GPtrArray *targets, GError **error)
{
	g_autoptr(string_list) argv = list_new();

	list_take(argv, path_join(data_root(), "ci", "install-packages"));
	for (unsigned int i = 0; i < targets->len; i++)
		toolchain_missing_packages(targets->pdata[i], argv);
	return argv->len == 1 ||
	       proc_succeed(&(struct proc){ .argv = list_strings(argv), .whole_env = true }, error);
}

static bool set_up(const struct target *target, GError **error)
{
	g_autofree char *dir = NULL;

	if (!toolchain_build_libc(target, error) || !toolchain_ready(target, error))
		return false;
	dir = toolchain_dir(target, error);
	if (dir)
		printf("%s: %s/toolchain.cmake\n", target->name, dir);
	return dir;
}

static enum exit_status run(const struct command *self, char **argv, GError **error)
{
	g_auto(GStrv) patterns = command_parse(self, NULL, argv, error);
	g_autoptr(GPtrArray) all = patterns ? targets_load(error) : NULL;
	g_autoptr(GPtrArray) targets = all ? targets_select(all, patterns, error) : NULL;

	if (!targets)
		return EXIT_CANT_RUN;
	if (!targets->len)
		return command_misused(self, "name at least one target", error);
	if (!install_packages(targets, error))
		return EXIT_CANT_RUN;
	for (unsigned int i = 0; i < targets->len; i++)
		if (!set_up(targets->pdata[i], error))
			return EXIT_CANT_RUN;
	return EXIT_ALL_WELL;
}

const struct command cmd_setup = {
	.name = "setup",
	.operands = "TARGET...",
	.summary = "Install or build toolchains, and print the CMake toolchain file of each",
	.example = "armhf-glibc '*-musl'",
	.run = run,
};

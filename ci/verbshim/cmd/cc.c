// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "build/compile.h"
#include "cmd/cmd.h"
#include "sys/cache.h"
#include "sys/proc.h"

static enum exit_status run(const struct command *self, char **argv, GError **error)
{
	g_autofree char *source_name = NULL;
	gboolean stock = FALSE, at_run_time = FALSE, with_device = FALSE;
	const GOptionEntry options[] = {
		{ "stock", 0, 0, G_OPTION_ARG_NONE, &stock, "Leave the shim out", NULL },
		{ "source", 0, 0, G_OPTION_ARG_FILENAME, &source_name,
		  "Give this rdma-core's headers and libraries: a release, directory or tarball",
		  "S" },
		{ "dlopen", 0, 0, G_OPTION_ARG_NONE, &at_run_time,
		  "Load rdma-core at run time, whichever is there, and link none of it", NULL },
		{ "device", 0, 0, G_OPTION_ARG_NONE, &with_device,
		  "Link the software device into a static program, for `verbshim run`", NULL },
		{ 0 },
	};
	struct compilation job = { 0 };
	g_auto(GStrv) operands =
		command_parse_until_dashes(self, options, argv, &job.arguments, error);
	g_autoptr(string_list) command = NULL;
	g_autoptr(GPtrArray) all = NULL;

	if (!operands)
		return EXIT_CANT_RUN;
	if (g_strv_length(operands) != 1 || !job.arguments)
		return command_misused(
			self, "give one target, then -- and the compiler's arguments", error);
	if (stock && at_run_time)
		return command_misused(self, "--dlopen needs the shim, which --stock leaves out",
				       error);

	all = targets_load(error);
	job.target = all ? targets_find(all, operands[0], error) : NULL;
	job.source_name = source_name;
	job.with_shim = !stock;
	job.at_run_time = at_run_time;
	job.with_device = with_device;
	if (job.target && (command = compile_command(&job, error))) {
		cache_hand_over();
		proc_exec(list_strings(command), error);
	}
	return EXIT_CANT_RUN;
}

static const struct example examples[] = {
	{ "For a libc that has no spinlocks",
	  "armel-uclibc-linuxthreads --source 65.0 -- -o app app.c -libverbs" },
	{ "One binary for any rdma-core from 28 on, or none",
	  "x86_64-glibc --source 44.0 --dlopen -- -o app app.c" },
	{ "A static program with the software device in it",
	  "x86_64-musl-static --source 65.0 --device -- -o app app.c -libverbs" },
	{ 0 },
};

const struct command cmd_cc = {
	.name = "cc",
	.operands = "TARGET -- ARGS",
	.summary = "Run a target's compiler, with the shim",
	.examples = examples,
	.run = run,
};

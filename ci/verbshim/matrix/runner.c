// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "matrix/runner.h"

#include "matrix/toolchain.h"
#include "sys/text.h"

char *runner_describe(const struct target *target)
{
	if (toolchain_is_native(target))
		return g_strdup("natively");
	return *target->emulator ? g_strconcat("under ", target->emulator, NULL) : NULL;
}

bool runner_run(const struct target *target, const struct proc *proc, int *status, GError **error)
{
	g_autoptr(string_list) argv = list_new();
	struct proc emulated = *proc;

	if (toolchain_is_native(target))
		return proc_run(proc, status, error);

	/* A libc that we built needs no -L: its programs name their loader in full. */
	list_add(argv, target->emulator, NULL);
	if (g_str_equal(target->libc, "glibc")) {
		list_add(argv, "-L", NULL);
		list_addf(argv, "/usr/%s", target->triplet);
	}
	for (char *const *setting = proc->env; setting && *setting; setting++)
		list_add(argv, "-E", *setting, NULL);
	list_add_all(argv, proc->argv);
	emulated.argv = list_strings(argv);
	emulated.env = NULL;
	return proc_run(&emulated, status, error);
}

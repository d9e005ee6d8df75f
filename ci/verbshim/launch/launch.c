// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "launch/launch.h"

#include <string.h>

#include "elf/image.h"
#include "sys/files.h"
#include "sys/places.h"
#include "target/runner.h"

/*
 * The fabric's device tree says that DMA is coherent, which satisfies the guard on ARM. On these CPUs no
 * tree can. A model's DMA is the CPU's own loads and stores, and so is coherent on all of them.
 */
static bool guard_needs_override(const char *device)
{
	static const GElf_Half machines[] = { EM_68K,	   EM_ARC_COMPACT, EM_ARCV2, EM_MICROBLAZE,
					      EM_OPENRISC, EM_PARISC,	   EM_SH,    EM_XTENSA };
	g_autoptr(elf_image) image = image_open(device, NULL);

	for (size_t i = 0; image && i < G_N_ELEMENTS(machines); i++)
		if (image->header.e_machine == machines[i])
			return true;
	return false;
}

/* qemu-user takes these from the environment, so a guest that a guest or a script starts has them too. */
static void add_emulator_settings(string_list *argv, const struct launch *launch)
{
	const char *given = g_getenv("QEMU_SET_ENV");
	g_auto(GStrv) users = g_strsplit(given ? given : "", ",", -1);
	g_autoptr(string_list) settings = list_new();

	for (char **setting = users; *setting; setting++)
		if (**setting && !g_str_has_prefix(*setting, "LD_LIBRARY_PATH="))
			list_add(settings, *setting, NULL);
	if (launch->library_path)
		list_addf(settings, "LD_LIBRARY_PATH=%s", launch->library_path);
	runner_add_environment(argv, launch->toolchain, list_strings(settings));
	if (guard_needs_override(launch->device))
		list_add(argv, "VERBSHIM_ASSUME_COHERENT_DMA=1", NULL);
}

string_list *launch_command(const struct launch *launch, GError **error)
{
	g_autofree char *launcher = program_beside_us("verbshim-run", "libc", error);
	const struct target *target = launch->target;
	bool is_emulated = target && !target_is_native(target);
	bool has_other_libc = target && !g_str_equal(target->libc, "glibc");
	string_list *argv;

	if (!launcher)
		return NULL;
	argv = list_new();
	if (is_emulated)
		add_emulator_settings(argv, launch);
	list_add(argv, launcher, "--preload", launch->device, NULL);
	if (is_emulated || has_other_libc || launch->library_path)
		list_add(argv, "--rxe-only", NULL);
	if (is_emulated)
		list_add(argv, "--emulated", NULL);
	else if (launch->library_path)
		list_add(argv, "--libraries", launch->library_path, NULL);
	if (is_emulated || has_other_libc) {
		list_add(argv, "--for-glibc", NULL);
		list_take(argv, library_beside_us(DEVICE_LIBRARY));
	}

	/* The threads of a LinuxThreads program that is killed end only when they find that init has them. */
	if (target && g_str_equal(target->libc, "uclibc"))
		list_add(argv, "--no-adoption", NULL);
	if (launch->options)
		list_add_all(argv, launch->options);
	list_add(argv, "--", NULL);
	if (is_emulated && !launch->is_machines)
		list_add(argv, target->emulator, NULL);
	list_add_all(argv, launch->argv);
	return argv;
}

char *launch_library_path(const struct installation *installed, const char *provider,
			  GError **error)
{
	const char *file = installation_find_provider(installed, provider);
	g_autofree char *below = file ? g_path_get_dirname(file) : NULL;
	g_autofree char *providers = below ? path_join(installed->root, below) : NULL;

	if (!providers)
		fail(error, "that rdma-core has no %s provider, beneath which the device works",
		     provider);
	else if (strpbrk(providers, ":;,"))
		fail(error,
		     "a loader can't search %s; set VERBSHIM_CACHE to a path with no colon, semicolon or comma",
		     providers);
	else
		return g_strconcat(installed->libdir, ":", providers, NULL);
	return NULL;
}

// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/* Every library loads with all its symbols bound, and ibv_devices lists the software device. */
#include <signal.h>
#include <string.h>

#include "diag/summary.h"
#include "matrix/checks/kit.h"
#include "sys/files.h"
#include "sys/scratch.h"
#include "sys/text.h"

/* The software device's. The GUID shows that more was read than a directory's name. */
#define DEVICE "rxe0"
#define DEVICE_GUID "0276736869000001"

static bool build_loader(const struct subject *subject, const char *dir, const char *log,
			 GError **error)
{
	g_autoptr(string_list) argv = workspace_compiler(subject, "cc");

	list_add(argv, "-std=gnu11", "probes/load.c", "-o", "load", "-ldl", NULL);
	return workspace_build_in(subject, dir, log, argv,
				  "a program that calls dlopen() does not link", error);
}

static bool load_libraries(const struct subject *subject, const char *dir, const char *log,
			   GError **error)
{
	g_autoptr(string_list) argv = list_new();
	g_autofree char *path = g_strdup_printf(LIBRARY_PATH, dir);
	g_autoptr(log_summary) summary = NULL;
	g_autofree char *refused = NULL;
	g_autofree char *cause = NULL;
	int status = 0;

	list_add(argv, "./load", NULL);

	/* ibacm's plug-ins call into that daemon, and load nowhere else. */
	for (char **file = list_strings(subject->installed->libraries); *file; file++)
		if (!strstr(*file, "/ibacm/"))
			list_addf(argv, "root/%s", *file);
	refused = run_on_target(subject, dir, list_strings(argv), (char *[]){ path, NULL }, log,
				&status, error);
	if (!refused || !status)
		return refused;

	refused[strcspn(refused, "\n")] = '\0';
	summary = log_summarize(log);
	cause = log_summary_reason(summary);
	return reject(error, "%s does not load%s%s", *refused ? refused : "the probe",
		      cause ? ": " : "", cause ? cause : "");
}

static bool list_device(const struct kit_work *work, const char *dir, const char *log,
			GError **error)
{
	const struct installation *installed = work->subject->installed;
	const char *program = installation_find(installed, "ibv_devices");
	g_autofree char *path = path_join("root", program);
	g_autofree char *listing = NULL;
	int status = 0;

	if (!program || !installation_find(installed, "librxe-rdmav*.so"))
		return reject(error, "it installed no ibv_devices or no rxe provider");
	listing = kit_run_with_device(work, dir, (char *[]){ path, NULL }, log, &status, error);
	if (!listing)
		return false;

	/* Where the loader ignores versions, ibv_get_device_list() recurses until the stack overflows. */
	if (status == 128 + SIGSEGV && g_str_equal(work->subject->cell->target->libc, "uclibc"))
		subject_set_cause(work->subject, "unversioned-loader", NULL);
	if (status > 128)
		return reject(error, "ibv_devices dies of signal %d", status - 128);
	return (!status && strstr(listing, DEVICE) && strstr(listing, DEVICE_GUID)) ||
	       reject(error, "ibv_devices does not list the software device");
}

static bool try_loading(const char *out G_GNUC_UNUSED, const char *log, const void *context,
			GError **error)
{
	const struct kit_work *work = context;
	const struct subject *subject = work->subject;
	auto_scratch char *dir = scratch_new(error);

	return dir && workspace_furnish(subject, dir, error) &&
	       build_loader(subject, dir, log, error) && load_libraries(subject, dir, log, error) &&
	       list_device(work, dir, log, error);
}

bool check_loading(struct subject *subject, GError **error)
{
	g_autofree char *passed = kit_step(&(struct kit_work){ .subject = subject }, "loading",
					   subject->installed->root, try_loading, error);

	return passed;
}

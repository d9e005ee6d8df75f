// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/* The conformance suite, on the cell's own rdma-core and the software device's default model. */
#include "diag/summary.h"
#include "matrix/checks/suite.h"
#include "matrix/checks/workspace.h"
#include "report/report.h"
#include "sys/files.h"
#include "sys/places.h"
#include "target/watch.h"

#define THREADS_PROBE "buildlib/rdma-core/thread_commands/libc.probe.c"
#define THREADS_FIX "thread_commands:cm"

/* Only LinuxThreads fails the probe. */
static bool find_linuxthreads(const struct subject *subject, bool *found, GError **error)
{
	g_autoptr(string_list) argv = workspace_compiler(subject, "cc");
	bool accepts = true;

	list_add(argv, "-fsyntax-only", NULL);
	list_take(argv, path_join(data_root(), THREADS_PROBE));
	if (g_str_equal(subject->cell->target->libc, "uclibc") &&
	    !watch_probe(list_strings(argv), &accepts, error))
		return false;
	*found = !accepts;
	return true;
}

/* Our device takes commands from any thread, so it can't show that the kernel would not. */
static bool has_thread_fix(const struct subject *subject)
{
	g_autoptr(log_summary) summary = log_summarize(subject->log);

	return list_has(summary->fixes, THREADS_FIX);
}

char *without_conformance(struct subject *subject)
{
	char *no_runner = without_runner(subject);

	if (no_runner)
		return no_runner;
	if (!installation_find(subject->installed, "librdmacm.so.1"))
		return g_strdup("it installed no librdmacm");
	return NULL;
}

/* Only musl's getaddrinfo() clears AI_PASSIVE, and only this case tests nothing else. */
static bool loses_passive_flag(const struct subject *subject)
{
	return g_str_equal(subject->cell->target->libc, "musl") &&
	       g_str_equal(report_get(subject->cases, "cm/addrinfo/passive"), "fail");
}

bool check_conformance(struct subject *subject, GError **error)
{
	const struct suite_run run = { .model = models_all() };
	bool has_linuxthreads = false;

	if (!find_linuxthreads(subject, &has_linuxthreads, error))
		return false;
	if (has_linuxthreads && !has_thread_fix(subject)) {
		subject_set_cause(subject, "thread-commands", NULL);
		return reject(
			error,
			"on LinuxThreads, the kernel refuses this librdmacm's commands from other threads");
	}
	if (suite_passes(subject, &run, &subject->cases, error))
		return true;
	if (loses_passive_flag(subject))
		subject_set_cause(subject, "passive-address", NULL);
	return false;
}

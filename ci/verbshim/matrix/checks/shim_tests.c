// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/* The programs of tests/unit/ pass on the target. They don't depend on the source. */
#include "matrix/checks/kit.h"
#include "sys/files.h"
#include "sys/scratch.h"
#include "sys/text.h"

#define RESULTS "results.tap"

static bool run_program(struct subject *subject, const char *path, GString *all,
			string_list *failures, const char *log, GError **error)
{
	char *env[] = { "CMOCKA_MESSAGE_OUTPUT=TAP", NULL };
	auto_scratch char *dir = scratch_new(error);
	unsigned int failed_before = subject->tests.failed;
	g_autofree char *tap = NULL;
	int status = 0;

	tap = dir ? run_on_target(subject, dir, (char *[]){ (char *)path, NULL }, env, log, &status,
				  error) :
		    NULL;
	if (!tap)
		return false;
	g_string_append(all, tap);

	/* One that dies, or fails without saying which test did, counts as a failure itself. */
	if (!tap_parse(tap, &subject->tests, failures) ||
	    (status && subject->tests.failed == failed_before)) {
		subject->tests.failed++;
		list_take(failures, g_path_get_basename(path));
	}
	return true;
}

static bool run_programs(const char *out, const char *log, const void *context, GError **error)
{
	const struct kit_work *work = context;
	const char *dir = work->program;
	g_autoptr(string_list) programs = dir_list(dir, error);
	g_autoptr(string_list) failures = list_new();
	g_autoptr(GString) all = g_string_new(NULL);
	g_autofree char *names = NULL;

	if (!programs)
		return false;
	for (char **program = list_strings(programs); *program; program++) {
		g_autofree char *path = path_join(dir, *program);

		if (!run_program(work->subject, path, all, failures, log, error))
			return false;
	}
	names = list_summary(failures, 4);
	if (failures->len)
		return reject(error, "the shim's tests fail: %s", names);
	if (!work->subject->tests.passed)
		return reject(error, "none of the shim's tests ran");
	return write_text(out, RESULTS, all->str, error);
}

bool check_shim_tests(struct subject *subject, GError **error)
{
	g_autofree char *tests = kit_shim_tests(subject, error);
	struct kit_work work = { .subject = subject, .program = tests };
	g_autofree char *passed = tests ? kit_step(&work, "tests", "", run_programs, error) : NULL;
	g_autoptr(string_list) failures = list_new();
	g_autofree char *path = NULL;
	g_autofree char *tap = NULL;

	if (!passed)
		return false;

	/* They may have run long ago, or for another cell. */
	path = path_join(passed, RESULTS);
	subject->tests = (struct tap_counts){ 0 };
	if (!g_file_get_contents(path, &tap, NULL, error))
		return false;
	return tap_parse(tap, &subject->tests, failures) || fail(error, "%s is damaged", path);
}

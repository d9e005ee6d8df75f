// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "matrix/checks/suite.h"

#include "conform/deviations.h"
#include "conform/results.h"
#include "matrix/checks/kit.h"
#include "matrix/checks/sdk.h"
#include "report/cases.h"
#include "sys/files.h"
#include "sys/key.h"
#include "sys/scratch.h"

#define CASES "cases.json"
#define BARRIER_FINDING "verbshim(?:\\[\\d+\\])?: barrier: \\w+: (.*)"

struct suite_work {
	struct kit_work kit;
	const struct suite_run *run;
	json_t *cases;
};

static bool judge(const char *path, json_t *cases, GError **error)
{
	json_auto_t *report = conform_read_tap(path, NULL);
	g_autoptr(string_list) failures = list_new();
	g_autofree char *names = NULL;
	json_t *entry;
	size_t index;

	if (!report)
		return reject(error, "the conformance suite does not start");
	if (!conform_apply_deviations(report, NULL, NULL, error))
		return false;
	json_array_foreach(json_object_get(report, "cases"), index, entry) {
		const char *status = report_get(entry, "status");

		report_set(cases, report_get(entry, "name"), status);
		if (g_str_equal(status, "fail"))
			list_add(failures, report_get(entry, "name"), NULL);
	}
	names = list_summary(failures, 4);
	if (failures->len)
		return reject(error, "conformance cases fail: %s", names);
	return cases_pass(report) ||
	       reject(error, "%s",
		      json_string_value(json_array_get(json_object_get(report, "problems"), 0)));
}

/* The log has the suite's output too, in which a failed case's standard error is quoted. */
static bool judge_barriers(const char *log, GError **error)
{
	g_autoptr(GRegex) pattern = g_regex_new(BARRIER_FINDING, G_REGEX_RAW, 0, NULL);
	g_autofree char *text = NULL, *finding = NULL;
	g_autoptr(GMatchInfo) match = NULL;

	if (!g_file_get_contents(log, &text, NULL, error))
		return false;
	if (!g_regex_match(pattern, text, 0, &match))
		return true;
	finding = g_match_info_fetch(match, 1);
	return reject(error, "%s", finding);
}

static bool has_deviation(json_t *cases)
{
	const char *name;
	json_t *status;

	json_object_foreach(cases, name, status)
		if (!g_strcmp0(json_string_value(status), "known"))
			return true;
	return false;
}

static bool run_suite(const char *out, const char *log, const void *context, GError **error)
{
	const struct suite_work *work = context;
	auto_scratch char *dir = scratch_new(error);
	g_autofree char *path = dir ? path_join(dir, CHECK_OUTPUT) : NULL;
	g_autoptr(string_list) argv = list_new();
	g_autofree char *output = NULL;
	g_autofree char *text = NULL;
	int status;

	/* Cases mostly wait. Where they don't, each gets its usual time four times over. */
	list_add(argv, work->kit.program, "--jobs", "4", "--time-limit", "80", NULL);
	for (const char *const *glob = work->run->filters; glob && *glob; glob++)
		list_add(argv, "--filter", *glob, NULL);

	if (!dir || !workspace_furnish(work->kit.subject, dir, error))
		return false;
	output = kit_run_with_device(&work->kit, dir, list_strings(argv), log, &status, error);
	if (!output || (work->run->checking && !judge_barriers(log, error)) ||
	    !judge(path, work->cases, error))
		return false;

	/* The whole suite misuses the device on purpose, and a listed deviation too makes the status 1. */
	if (status && work->run->filters && !has_deviation(work->cases))
		return reject(error, "the conformance cases pass, but the run ends with status %d",
			      status);
	text = json_dumps(work->cases, JSON_COMPACT);
	return write_text(out, CASES, text, error);
}

static char *suite_for(const struct subject *subject, GError **error)
{
	g_autofree char *sdk = sdk_dir(subject, error);
	g_autofree char *include = sdk ? path_join(sdk, "include") : NULL;
	g_autofree char *libibverbs = sdk ? path_join(sdk, "lib", "libibverbs.so") : NULL;

	return sdk ? build_suite(subject->builder, subject->cell->settings->cmocka_tree,
				 subject->options->cflags, include, libibverbs, error) :
		     NULL;
}

/* By content, so that a change to another provider does not run the suite again. */
static bool key_add_libraries(GChecksum *key, const struct installation *installed,
			      const char *provider, GError **error)
{
	const char *const loaded[] = {
		installation_find(installed, "libibverbs.so.1"),
		installation_find(installed, "librdmacm.so.1"),
		installation_find_provider(installed, provider),
		installation_find(installed, "libnl-3.so.200"),
		installation_find(installed, "libnl-route-3.so.200"),
	};

	for (size_t i = 0; i < G_N_ELEMENTS(loaded); i++) {
		g_autofree char *path = loaded[i] ? path_join(installed->root, loaded[i]) : NULL;

		key_add(key, loaded[i], NULL);
		if (path && !key_add_file(key, path, error))
			return false;
	}
	return true;
}

void suite_count(json_t *cases, struct tap_counts *counts)
{
	const char *name;
	json_t *value;

	json_object_foreach(cases, name, value) {
		bool passed = !g_strcmp0(json_string_value(value), "pass");
		bool failed = !g_strcmp0(json_string_value(value), "fail");

		counts->passed += passed;
		counts->failed += failed;
		counts->skipped += !passed && !failed;
	}
}

static bool run_or_recall(struct subject *subject, const struct suite_run *run, json_t *cases,
			  GError **error)
{
	char *options[] = { "--nic", (char *)run->model->name, "--require-traffic",
			    run->checking ? "--check-barriers" : NULL, NULL };
	g_autofree char *suite = suite_for(subject, error);
	struct suite_work work = { { subject, suite, options, run->checking, NULL }, run, cases };
	g_autoptr(GChecksum) key = key_new();
	g_autofree char *passed = NULL, *kept = NULL;

	if (!suite || !key_add_libraries(key, subject->installed, run->model->provider, error))
		return false;
	key_add_all(key, (char *const *)run->filters);
	passed = kit_step(&work.kit, "conformance", g_checksum_get_string(key), run_suite, error);
	if (!passed)
		return false;

	/* It may have run long ago. */
	kept = path_join(passed, CASES);
	return !json_object_update_new(cases, json_load_file(kept, 0, NULL)) ||
	       fail(error, "%s is damaged", kept);
}

bool suite_passes(struct subject *subject, const struct suite_run *run, json_t **cases,
		  GError **error)
{
	json_auto_t *found = json_object();
	bool passed = run_or_recall(subject, run, found, error);

	if (cases) {
		suite_count(found, &subject->tests);
		*cases = json_incref(found);
	}
	return passed;
}

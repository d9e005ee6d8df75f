// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "matrix/cell_run.h"

#include <string.h>

#include "diag/summary.h"
#include "matrix/checks/kit.h"
#include "report/report.h"
#include "sys/files.h"
#include "sys/text.h"
#include "target/runner.h"
#include "target/toolchain.h"

#define PLAIN G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "._-"

/* The first failure is the cell's reason, and outweighs any skip. */
static void record_outcome(json_t *entry, const char *status, const char *reason)
{
	const char *so_far = report_get(entry, "status");

	if (g_str_equal(so_far, "fail") || g_str_equal(so_far, status))
		return;
	report_set(entry, "status", status);
	report_set(entry, "reason", reason);
}

/* Takes over cause. Unless it is a verdict, it is passed on, and gives false. */
static bool record_failure(json_t *entry, const char *status, GError *cause, GError **error)
{
	if (cause->domain != VERDICT_ERROR) {
		g_propagate_error(error, cause);
		return false;
	}
	record_outcome(entry, status, cause->message);
	g_error_free(cause);
	return true;
}

/* A name that is cut short, or is a path, gets a number too, as two may then look alike. */
static char *log_name(const struct cell *cell)
{
	const char *name = cell->source->name, *variant = cell_variant(cell);
	g_autofree char *last = g_path_get_basename(name);

	if (!name[strspn(name, PLAIN)] && strlen(name) <= 64)
		return g_strdup_printf("logs/%s_%s_%s.log", cell->target->name, name, variant);
	return g_strdup_printf("logs/%s_%.64s-%08x_%s.log", cell->target->name,
			       g_strcanon(last, PLAIN, '_'), g_str_hash(name), variant);
}

static bool record_log(json_t *entry, const struct cell *cell, const char *log, bool built,
		       GError **error)
{
	g_autofree char *name = log_name(cell);
	g_autofree char *copy = path_join(cell->settings->out, name);
	g_autoptr(log_summary) summary = log_summarize(log);

	report_set(entry, "log", name);
	report_set_list(entry, "fixes", summary->fixes);
	report_set_list(entry, "supplied", summary->supplied);
	if (summary->first_error && !built)
		report_set(entry, "first_error", summary->first_error);
	return copy_file(log, copy, error);
}

/* So that the log alone tells `verbshim explain` what went wrong. */
static bool log_verdict(struct subject *subject, const struct check *check, const char *message,
			GError **error)
{
	g_autofree char *tag = subject->cause_tag ? g_steal_pointer(&subject->cause_tag) :
						    tag_of_cause(NULL, NULL);
	g_autofree char *reason = text_printable(message);
	g_autofree char *line =
		g_strdup_printf(TAG_CHECK_LEAD "%s failed%s: %s\n", check->name, tag, reason);

	return append_text(subject->log, line, error);
}

static bool run_check(json_t *entry, struct subject *subject, const struct check *check,
		      GError **error)
{
	bool is_wanted = check->is_of_build || !subject->cell->settings->only_builds;
	g_autofree char *obstacle = is_wanted ? NULL : g_strdup("--build-only was given");
	GError *cause = NULL;
	json_t *result;

	if (check->applies && !check->applies(subject))
		return true;
	if (is_wanted && check->obstacle)
		obstacle = check->obstacle(subject);
	result = json_pack("{ss}", "status", "pass");
	json_object_set_new(json_object_get(entry, "checks"), check->name, result);
	if (obstacle) {
		record_outcome(result, "skip", obstacle);
		if (is_wanted && !check->optional)
			record_outcome(entry, "skip", obstacle);
	} else if (check->kept ? !workspace_check(check, subject, &cause) :
				 !check->run(subject, &cause)) {
		record_outcome(result, "fail", cause->message);
		return record_failure(entry, "fail", cause, error) &&
		       log_verdict(subject, check, report_get(result, "reason"), error);
	} else if (check->proves) {
		report_set(entry, "reached", level_name(check->proves));
	}
	return true;
}

static bool run_for_each_nic(json_t *entry, struct subject *subject, const struct check *check,
			     GError **error)
{
	for (char *const *nic = subject->cell->settings->nics; nic && *nic; nic++) {
		g_autofree char *name = g_strconcat(check->name, "_", *nic, NULL);
		struct check named = *check;

		named.name = name;
		subject->model = model_find(*nic, error);
		if (!subject->model || !run_check(entry, subject, &named, error))
			return false;
	}
	return true;
}

/* All of them run, so that "reached" says how far even a failing cell gets. */
static bool run_checks(json_t *entry, struct subject *subject, GError **error)
{
	json_object_set_new(entry, "checks", json_object());
	for (const struct check *check = checks; check->name; check++)
		if (!(check->is_for_each_nic ? run_for_each_nic : run_check)(entry, subject, check,
									     error))
			return false;
	return true;
}

static bool check_build(json_t *entry, const struct cell *cell, const struct builder *builder,
			const struct build_options *options, const char *build, GError **error)
{
	GError *cause = NULL;
	g_autoptr(installation) installed = installation_open(build, &cause);
	g_autofree char *log = path_join(cell->settings->out, report_get(entry, "log"));
	struct subject subject = { .cell = cell,
				   .builder = builder,
				   .options = options,
				   .installed = installed,
				   .log = log };
	g_autofree char *how = runner_describe(cell->target);
	g_autoptr(string_list) exercised = NULL;
	bool checked;

	if (!installed)
		return record_failure(entry, "fail", cause, error);
	report_set(entry, "reached", level_name(LEVEL_LINKED));
	report_set(entry, "libdir", installed->libdir);
	report_set_list(entry, "providers", installed->providers);
	if (how && !cell->settings->only_builds)
		report_set(entry, "ran", how);

	checked = run_checks(entry, &subject, error);
	report_set_tests(entry, subject.tests.passed, subject.tests.failed, subject.tests.skipped);
	exercised = models_exercised(subject.traffic);
	report_set_list(entry, "exercised", exercised);
	subject_clear(&subject);
	return checked;
}

/* Meanwhile it makes what both cells' checks need. Whatever fails here is met again, and reported then. */
static void await_stock(const struct cell *cell, const struct builder *builder,
			const struct build_options *options)
{
	struct subject subject = { .cell = cell, .builder = builder, .options = options };

	if (!cell->settings->only_builds) {
		g_free(without_reference(&subject));
		subject_clear(&subject);
		kit_prepare(&subject);
	}
	g_free(build_rdma_core(builder, cell->source, options, false, NULL, NULL));
}

static bool build_and_check(json_t *entry, const struct cell *cell, GError **error)
{
	const struct cell_settings *settings = cell->settings;
	g_autoptr(build_options) options = build_options_for(cell->target, &settings->options);
	g_autofree char *toolchain = NULL;
	g_autofree char *build = NULL;
	g_autofree char *log = NULL;
	struct builder builder = { .jobs = settings->jobs };
	GError *cause = NULL;

	if (!toolchain_ready(cell->target, &cause))
		return record_failure(entry, "skip", cause, error);
	toolchain = toolchain_dir(cell->target, error);
	if (!toolchain)
		return false;
	builder.toolchain = toolchain;
	builder.deadline = cell_deadline(settings);

	/* The other's time is not this cell's. */
	if (cell->follows_stock) {
		await_stock(cell, &builder, options);
		builder.deadline = cell_deadline(settings);
	}
	build = build_rdma_core(&builder, cell->source, options, cell->with_shim, &log, &cause);
	if (!build)
		return record_failure(entry, "fail", cause, error) &&
		       (!log || record_log(entry, cell, log, false, error));
	return record_log(entry, cell, log, path_exists(build, "root"), error) &&
	       check_build(entry, cell, &builder, options, build, error);
}

static void record_command(json_t *entry, const struct cell *cell)
{
	const struct cell_settings *settings = cell->settings;
	g_autoptr(string_list) words = list_new();

	list_add(words, "verbshim", "matrix", "--source", cell->source->name, NULL);
	cell_add_options(cell, words);
	for (char *const *patch = settings->patches; patch && *patch; patch++)
		list_add(words, "--patch", *patch, NULL);
	for (char *const *nic = settings->nics; nic && *nic; nic++)
		list_add(words, "--nic", *nic, NULL);
	if (settings->required)
		list_add(words, "--require", level_name(settings->required), NULL);
	list_add(words, "--out", "report", NULL);
	report_set_list(entry, "command", words);
}

/* The first cause is that of the first failure, which is the reason. */
static void record_causes(json_t *entry, const struct cell_settings *settings)
{
	json_auto_t *causes = cell_causes(settings, entry);
	const json_t *first = json_array_get(causes, 0);
	g_autofree char *reason = NULL;

	if (!first)
		return;
	json_object_set(entry, "causes", causes);
	if (g_str_equal(report_get(first, "kind"), "unknown") ||
	    !json_is_true(json_object_get(first, "fatal")))
		return;
	reason =
		g_strdup_printf("%s (%s)", report_get(entry, "reason"), report_get(first, "title"));
	report_set(entry, "reason", reason);
}

/* For a cell that has not failed: the reason of the check that proves the level, or else the cell's own. */
static const char *why_not_reached(const json_t *entry, enum level level)
{
	for (const struct check *check = checks; check->name; check++) {
		const json_t *result =
			json_object_get(json_object_get(entry, "checks"), check->name);

		if (check->proves == level && result)
			return report_get(result, "reason");
	}
	return report_get(entry, "reason");
}

/* The cache keeps the checks' outcomes and never this verdict, so runs with any level share it. */
static void require_level(json_t *entry, enum level level)
{
	g_autofree char *reason = NULL;

	if (level_reached(entry) >= level)
		return;
	reason = g_strdup_printf("\"%s\" is required, and was not reached: %s", level_name(level),
				 why_not_reached(entry, level));
	record_outcome(entry, "fail", reason);
}

json_t *cell_run(const struct cell *cell, GError **error)
{
	json_auto_t *entry = cell_entry_new(cell, cell->source->name);

	json_object_set_new(entry, "providers_in_source",
			    json_integer(cell->source->providers->len));
	report_set(entry, "source_digest", cell->source_digest);
	if (cell->settings->only_builds)
		json_object_set_new(entry, "build_only", json_true());
	record_command(entry, cell);
	if (!build_and_check(entry, cell, error))
		return NULL;
	if (g_str_equal(report_get(entry, "status"), "fail") && *report_get(entry, "log"))
		record_causes(entry, cell->settings);
	require_level(entry, cell->settings->required);
	return json_incref(entry);
}

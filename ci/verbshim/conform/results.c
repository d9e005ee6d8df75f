// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "conform/results.h"

#include <string.h>
#include <sys/stat.h>

#include "conform/ends.h"
#include "conform/excerpt.h"
#include "diag/tap.h"
#include "report/cases.h"

#define SUITE_FORMAT "1"

enum { LARGEST_TAP = 16 * 1024 * 1024 };

void conform_add_problem(json_t *report, const char *format, ...)
{
	g_autofree char *printable = NULL;
	va_list arguments;

	va_start(arguments, format);
	printable = text_vprintable(format, arguments);
	va_end(arguments);
	json_array_append_new(json_object_get(report, "problems"), json_string(printable));
}

json_t *conform_index(const json_t *report)
{
	json_t *by_name = json_object(), *entry;
	size_t index;

	json_array_foreach(json_object_get(report, "cases"), index, entry)
		json_object_set(by_name, report_get(entry, "name"), entry);
	return by_name;
}

/* The values of the comments "KEY: VALUE", joined by spaces. */
static char *values_of(string_list *comments, const char *key)
{
	g_autoptr(string_list) values = list_new();
	g_autofree char *prefix = g_strconcat(key, ": ", NULL);

	for (char **comment = list_strings(comments); *comment; comment++)
		if (g_str_has_prefix(*comment, prefix))
			list_add(values, *comment + strlen(prefix), NULL);
	return g_strjoinv(" ", list_strings(values));
}

/* Stored output of verbshim 0.1.0 has no "ended" field. Its reasons begin with these words instead. */
static const char *ending_without_field(const char *why)
{
	static const struct {
		const char *words, *ending;
	} endings[] = {
		{ "it did not end", "hung" },
		{ "it died of", "crashed" },
		{ "it exited early", "exited-early" },
		{ "it can't start", "not-run" },
		{ "the job that was to run it has died", "not-run" },
	};

	for (size_t i = 0; i < G_N_ELEMENTS(endings); i++)
		if (g_str_has_prefix(why, endings[i].words))
			return endings[i].ending;

	/* cmocka caught the signal, and its message follows whatever the case had printed. */
	return strstr(why, "Test failed with exception: ") ? "crashed" : "normally";
}

static json_t *case_of(const struct tap_result *result)
{
	static const char *const statuses[] = {
		[TAP_PASSED] = "pass", [TAP_FAILED] = "fail", [TAP_SKIPPED] = "skip"
	};
	g_autofree char *rule = values_of(result->comments, "rule");
	g_autofree char *why = values_of(result->comments, "why");
	g_autofree char *ended = values_of(result->comments, "ended");
	const char *reason = result->verdict == TAP_SKIPPED ? result->skip_reason : why;
	json_t *entry =
		json_pack("{ssss}", "name", result->name, "status", statuses[result->verdict]);

	if (result->verdict != TAP_PASSED)
		report_set(entry, "reason", *reason ? reason : "it does not say why");
	if (result->verdict == TAP_FAILED)
		report_set(entry, "ended", *ended ? ended : ending_without_field(why));
	report_set(entry, "rule", rule);
	return entry;
}

static void add_fact(json_t *facts, const struct tap *run, const char *prefix, const char *name)
{
	g_autofree char *key = g_strconcat(prefix, name, NULL);
	g_autofree char *value = values_of(run->comments, key);

	if (*value)
		report_set(facts, key, value);
}

static json_t *facts_of(const struct tap *run)
{
	static const char *const of_end[] = { "host",	    "device",	"driver",  "link",
					      "gid",	    "kernel",	"machine", "word-size",
					      "byte-order", "rdma-core" };
	json_t *facts = json_object();

	for (size_t i = 0; i < G_N_ELEMENTS(of_end); i++)
		add_fact(facts, run, "", of_end[i]);
	for (size_t i = 0; i < G_N_ELEMENTS(of_end); i++)
		add_fact(facts, run, OF_PEER, of_end[i]);
	add_fact(facts, run, "", "seed");
	add_fact(facts, run, "", "filter");
	return facts;
}

/* A console's own text can land inside a line, so the results must agree with the suite's closing count. */
static bool is_intact(const struct tap *run, struct case_tally tally)
{
	g_autofree char *count = g_strdup_printf("%u passed, %u failed, %u skipped", tally.passed,
						 tally.failed, tally.skipped);
	const struct tap_result *result = NULL;

	for (guint i = 0; i < run->results->len; i++) {
		result = run->results->pdata[i];
		if (result->number != i + 1 ||
		    result->name[strspn(result->name, G_CSET_a_2_z G_CSET_DIGITS "_/")])
			return false;
	}
	return result && tap_is_complete(run) && list_has(result->comments, count);
}

static json_t *report_of(const struct tap *run, GError **error)
{
	g_autofree char *format = values_of(run->comments, SUITE_NAME);
	json_auto_t *report = json_pack("{sisos[]s[]}", "format", REPORT_FORMAT, "run",
					facts_of(run), "problems", "cases");
	json_auto_t *by_name = NULL;
	struct case_tally tally;

	for (guint i = 0; i < run->results->len; i++)
		json_array_append_new(json_object_get(report, "cases"),
				      case_of(run->results->pdata[i]));
	by_name = conform_index(report);
	tally = cases_tally(report);

	if (!is_intact(run, tally))
		json_object_set_new(report, "incomplete", json_true());
	if (json_object_size(by_name) != run->results->len) {
		fail(error, "it has more than one run");
		return NULL;
	}
	if (!g_str_equal(format, SUITE_FORMAT)) {
		fail(error, "its format, %s, needs a later verbshim", format);
		return NULL;
	}
	if (run->bail_out)
		conform_add_problem(report, "%s", run->bail_out);
	else if (!tap_is_complete(run))
		conform_add_problem(report,
				    "The run has %u results of %" G_GUINT64_FORMAT
				    ". Was it, or its log, cut short?",
				    run->results->len, run->planned);
	else if (!is_intact(run, tally))
		conform_add_problem(
			report,
			"The results are not those that the suite counted. Was its log cut short, or written into?");
	else if (tally.skipped == run->results->len)
		conform_add_problem(
			report,
			"Nothing ran. Choose other cases, or a device that has what these need.");
	return json_incref(report);
}

json_t *conform_read_tap(const char *path, GError **error)
{
	g_autofree char *bytes = NULL;
	g_autofree char *text = NULL;
	g_autofree char *excerpt = NULL;
	g_autoptr(tap_run) run = NULL;
	struct stat status;
	json_t *report;
	gsize size;

	if (stat(path, &status)) {
		fail_errno(error, "read", path);
		return NULL;
	}
	if (!S_ISREG(status.st_mode) || status.st_size > LARGEST_TAP) {
		fail(error, "%s is not a regular file of up to 16 MiB", path);
		return NULL;
	}
	if (!g_file_get_contents(path, &bytes, &size, error))
		return NULL;

	/* A serial line may have put zero bytes in it. */
	text = g_utf8_make_valid(bytes, (gssize)size);
	excerpt = conform_excerpt(text, error);
	run = excerpt ? tap_read(excerpt) : NULL;
	report = run ? report_of(run, error) : NULL;
	g_prefix_error(error, "%s: ", path);
	return report;
}

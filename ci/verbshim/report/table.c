// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/* The report as a table for a terminal, with the reasons below it. */
#include "report/report.h"
#include "sys/text.h"

static const char *const headings[] = { "TARGET",    "SOURCE",	"VARIANT",    "STATUS",
					"PROVIDERS", "REACHED", "SHIM TESTS", NULL };
enum { COLUMNS = G_N_ELEMENTS(headings) - 1 };

static long long number(const json_t *object, const char *key)
{
	return json_integer_value(json_object_get(object, key));
}

static char *describe_tests(const json_t *tests)
{
	static const char *const outcomes[] = { "passed", "failed", "skipped" };
	g_autoptr(string_list) parts = list_new();

	for (size_t i = 0; i < G_N_ELEMENTS(outcomes); i++)
		if (number(tests, outcomes[i]))
			list_addf(parts, "%lld %s", number(tests, outcomes[i]), outcomes[i]);
	return parts->len ? list_summary(parts, parts->len) : g_strdup("-");
}

static void add_row(string_list *fields, const json_t *cell)
{
	static const char *const keys[] = { "target", "source", "variant", "status" };
	bool ran = g_str_equal(report_get(cell, "reached"), "loaded");
	g_autofree char *reached = g_strjoin(" ", report_get(cell, "reached"),
					     ran ? report_get(cell, "ran") : NULL, NULL);

	for (size_t i = 0; i < G_N_ELEMENTS(keys); i++)
		list_take(fields, text_printable(report_get(cell, keys[i])));
	list_addf(fields, "%zu of %lld", json_array_size(json_object_get(cell, "providers")),
		  number(cell, "providers_in_source"));
	list_take(fields, text_printable(reached));
	list_take(fields, describe_tests(json_object_get(cell, "tests")));
}

static void print_rows(string_list *fields, FILE *to)
{
	glong widths[COLUMNS] = { 0 };

	for (unsigned int i = 0; i < fields->len; i++)
		widths[i % COLUMNS] =
			MAX(widths[i % COLUMNS], g_utf8_strlen(list_strings(fields)[i], -1));
	for (unsigned int i = 0; i < fields->len; i++) {
		const char *field = list_strings(fields)[i];
		int padding = (int)(widths[i % COLUMNS] - g_utf8_strlen(field, -1)) + 2;

		if (i % COLUMNS == COLUMNS - 1)
			fprintf(to, "%s\n", field);
		else
			fprintf(to, "%s%*s", field, padding, "");
	}
}

static void add_note(string_list *notes, const json_t *cell, const char *lead, const char *reason)
{
	g_autofree char *note = g_strdup_printf("%s %s %s: %s%s", report_get(cell, "target"),
						report_get(cell, "source"),
						report_get(cell, "variant"), lead, reason);

	list_take(notes, text_printable(note));
}

static void add_notes(string_list *notes, const json_t *cell)
{
	const char *name;
	json_t *check;

	if (*report_get(cell, "reason"))
		add_note(notes, cell, "", report_get(cell, "reason"));
	json_object_foreach(json_object_get(cell, "checks"), name, check) {
		g_autofree char *lead = g_strconcat(name, " not checked: ", NULL);

		if (g_str_equal(report_get(check, "status"), "skip"))
			add_note(notes, cell, lead, report_get(check, "reason"));
	}
}

void report_print_table(const json_t *report, FILE *to)
{
	g_autoptr(string_list) fields = list_new();
	g_autoptr(string_list) notes = list_new();
	struct tally tally = report_tally(report);
	size_t index;
	json_t *cell;

	list_add_all(fields, (char *const *)headings);
	json_array_foreach(json_object_get(report, "cells"), index, cell) {
		add_row(fields, cell);
		add_notes(notes, cell);
	}
	print_rows(fields, to);
	for (unsigned int i = 0; i < notes->len; i++)
		fprintf(to, "%s%s\n", i ? "" : "\n", list_strings(notes)[i]);
	fprintf(to, "\n%s cells: %u passed, %u failed, %u skipped\n", tally.variant, tally.passed,
		tally.failed, tally.skipped);
}

// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "report/table.h"

#include "report/cells.h"

static const char *const headings[] = { "TARGET",    "SOURCE",	"VARIANT", "STATUS",
					"PROVIDERS", "REACHED", "TESTS",   NULL };
enum { COLUMNS = G_N_ELEMENTS(headings) - 1 };

static void add_row(string_list *fields, const json_t *cell)
{
	static const char *const keys[] = { "target", "source", "variant", "status" };

	for (size_t i = 0; i < G_N_ELEMENTS(keys); i++)
		list_take(fields, text_printable(report_get(cell, keys[i])));
	list_take(fields, cell_providers(cell));
	list_take(fields, cell_reached(cell));
	list_take(fields, cell_tests(cell));
}

static void append_rows(GString *table, char *const *fields)
{
	glong widths[COLUMNS] = { 0 };

	for (size_t i = 0; fields[i]; i++)
		widths[i % COLUMNS] = MAX(widths[i % COLUMNS], g_utf8_strlen(fields[i], -1));
	for (size_t i = 0; fields[i]; i++) {
		int padding = (int)(widths[i % COLUMNS] - g_utf8_strlen(fields[i], -1)) + 2;

		if (i % COLUMNS == COLUMNS - 1)
			g_string_append_printf(table, "%s\n", fields[i]);
		else
			g_string_append_printf(table, "%s%*s", fields[i], padding, "");
	}
}

char *report_as_table(const json_t *report)
{
	g_autoptr(string_list) fields = list_new();
	g_autoptr(GString) below = g_string_new(NULL);
	g_autofree char *headline = report_headline(report);
	g_autofree char *levels = report_levels(report);
	GString *table = g_string_new(NULL);
	size_t index;
	json_t *cell;

	list_add_all(fields, (char *const *)headings);
	json_array_foreach(json_object_get(report, "cells"), index, cell) {
		g_autoptr(string_list) notes = cell_brief_notes(cell);
		g_autofree char *title = cell_title(cell);

		add_row(fields, cell);
		for (char **note = list_strings(notes); *note; note++)
			g_string_append_printf(below, "%s: %s\n", title, *note);
	}
	append_rows(table, list_strings(fields));
	g_string_append_printf(table, "%s%s\n%s\nof those: %s\n", below->len ? "\n" : "",
			       below->str, headline, levels);
	return g_string_free(table, FALSE);
}

#define STATUS(word) "^.*?  (stock|shim) +\\K" word "(?= +\\d+ (of|built)\\b)"
#define TOTAL(word) "^[a-z ]+ cells:.* \\K[1-9]\\d* " word

const struct highlight table_highlights[] = {
	{ "\\ATARGET .*", COLOUR_HEADING }, { STATUS("pass"), COLOUR_GOOD },
	{ STATUS("fail"), COLOUR_BAD },	    { STATUS("skip"), COLOUR_DOUBT },
	{ TOTAL("passed"), COLOUR_GOOD },   { TOTAL("failed"), COLOUR_BAD },
	{ TOTAL("skipped"), COLOUR_DOUBT }, { 0 },
};

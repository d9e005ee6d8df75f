// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "report/html.h"

#include "report/cells.h"
#include "report/markup.h"

static char *joined(const json_t *cell, const char *key)
{
	g_autoptr(string_list) list = report_get_list(cell, key);

	return list_summary(list, list->len);
}

static void append_term(GString *page, const char *term, const char *text)
{
	if (*text && !g_str_equal(text, "-"))
		markup_append(page, "<dt>%s<dd>%s\n", term, text);
}

static void append_details(GString *page, const json_t *cell)
{
	g_autofree char *providers = joined(cell, "providers");
	g_autofree char *exercised = joined(cell, "exercised");
	g_autofree char *supplied = joined(cell, "supplied");
	g_autoptr(string_list) notes = cell_notes(cell);
	g_autofree char *command = cell_command(cell);
	g_autofree char *tests = cell_tests(cell);
	const char *log = report_own_log(cell);
	json_t *cause;
	size_t index;

	markup_append(page, "<dl>\n");
	for (char **note = list_strings(notes); *note; note++)
		append_term(page, "Reason", *note);
	if (*report_get(cell, "first_error"))
		markup_append(page, "<dt>First error<dd><code class=\"error\">%s</code>\n",
			      report_get(cell, "first_error"));
	json_array_foreach(json_object_get(cell, "causes"), index, cause)
		if (!g_str_equal(report_get(cause, "kind"), "unknown"))
			markup_append(page, "<dt>Cause: %s<dd>%s\n", report_get(cause, "title"),
				      report_get(cause, "remedy"));
	append_term(page, "The shim supplied", supplied);
	append_term(page, "Providers", providers);
	append_term(page, "Moved data, on a model", exercised);
	append_term(page, "The shim's tests", tests);
	if (*command)
		markup_append(page, "<dt>To reproduce<dd><code class=\"command\">%s</code>\n",
			      command);
	if (log) {
		g_autofree char *address = g_uri_escape_string(log, "/", FALSE);

		markup_append(page, "<dt><a href=\"%s\">Whole log</a>\n", address);
	}
	markup_append(page, "</dl>");
}

static void append_cell(GString *page, const json_t *cell)
{
	const char *status = report_get(cell, "status");
	g_autofree char *providers = cell_providers(cell);
	g_autofree char *reached = cell_reached(cell);
	size_t supplied = json_array_size(json_object_get(cell, "supplied"));

	markup_append(page, "<td class=\"%s\"><details><summary><b>%s</b>", status, status);
	if (!g_str_equal(status, "skip")) {
		markup_append(page, " %s<small>%s", providers,
			      level_reached(cell) ? reached : "does not build");
		if (supplied)
			g_string_append_printf(page, "; %zu supplied", supplied);
		markup_append(page, "</small>");
	}
	markup_append(page, "</summary>");
	append_details(page, cell);
	markup_append(page, "</details></td>\n");
}

char *report_as_html(const json_t *report)
{
	__attribute__((cleanup(grid_clear))) struct grid grid = grid_of(report);
	g_autofree char *headline = report_headline(report);
	g_autofree char *levels = report_levels(report);
	GString *page = html_page_new("matrix");
	const char *target, *column;
	json_t *row, *sample;

	markup_append(
		page,
		"<h1>verbshim matrix: %s</h1>\n<p>%s. Of those: %s. Nothing ran on RDMA hardware. "
		"Each cell counts its providers. Open a cell for its first error and the command that reproduces it.\n"
		"<table>\n<thead><tr><th scope=\"col\">target</th>",
		report_passes(report) ? "pass" : "fail", headline, levels);
	json_object_foreach(grid.columns, column, sample)
		markup_append(page, "<th scope=\"col\">%s %s</th>", report_get(sample, "source"),
			      report_get(sample, "variant"));
	markup_append(page, "</tr></thead>\n");

	json_object_foreach(grid.rows, target, row) {
		markup_append(page, "<tr><th scope=\"row\">%s</th>\n", target);
		json_object_foreach(grid.columns, column, sample) {
			if (json_object_get(row, column))
				append_cell(page, json_object_get(row, column));
			else
				markup_append(page, "<td></td>\n");
		}
		markup_append(page, "</tr>\n");
	}
	markup_append(page, "</table>\n</html>\n");
	return g_string_free(page, FALSE);
}

// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "report/cells.h"

#include <string.h>

G_GNUC_PRINTF(1, 2) static char *printable(const char *format, ...)
{
	va_list args;
	char *text;

	va_start(args, format);
	text = text_vprintable(format, args);
	va_end(args);
	return text;
}

char *report_headline(const json_t *report)
{
	struct tally tally = report_tally(report);
	const char *variants = tally.has_stock ? "shim and stock" : "shim";

	return printable("%s cells: %u passed, %u failed, %u skipped",
			 tally.has_shim ? variants : "stock", tally.passed, tally.failed,
			 tally.skipped);
}

char *report_levels(const json_t *report)
{
	struct tally tally = report_tally(report);

	return printable("%u conformed, %u only loaded, %u only linked, %u not built",
			 tally.reached[LEVEL_CONFORMED], tally.reached[LEVEL_LOADED],
			 tally.reached[LEVEL_LINKED], tally.reached[LEVEL_NOTHING]);
}

char *cell_title(const json_t *cell)
{
	return printable("%s %s %s", report_get(cell, "target"), report_get(cell, "source"),
			 report_get(cell, "variant"));
}

char *cell_providers(const json_t *cell)
{
	const json_t *exercised = json_object_get(cell, "exercised");
	long long built = (long long)json_array_size(json_object_get(cell, "providers"));
	long long in_source = report_get_number(cell, "providers_in_source");
	GString *text = g_string_new(NULL);

	g_string_printf(text, "%lld", built);
	if (built != in_source)
		g_string_append_printf(text, " of %lld", in_source);
	g_string_append(text, " built");

	/* A report of 0.1.0 does not say. */
	if (exercised)
		g_string_append_printf(text, ", %zu moved data", json_array_size(exercised));
	return g_string_free(text, FALSE);
}

char *cell_reached(const json_t *cell)
{
	const char *reached = report_get(cell, "reached");

	if (level_reached(cell) >= LEVEL_LOADED)
		return printable("%s %s", reached, report_get(cell, "ran"));
	return printable("%s", reached);
}

char *cell_tests(const json_t *cell)
{
	static const char *const outcomes[] = { "passed", "failed", "skipped" };
	const json_t *tests = json_object_get(cell, "tests");
	g_autoptr(string_list) parts = list_new();

	for (size_t i = 0; i < G_N_ELEMENTS(outcomes); i++)
		if (report_get_number(tests, outcomes[i]))
			list_addf(parts, "%lld %s", report_get_number(tests, outcomes[i]),
				  outcomes[i]);
	return parts->len ? list_summary(parts, parts->len) : g_strdup("-");
}

char *cell_command(const json_t *cell)
{
	g_autoptr(string_list) words = report_get_list(cell, "command");
	g_autofree char *line = text_shell_line(list_strings(words));

	return text_printable(line);
}

/* Of the checks that were skipped for that reason. */
static char *names_skipped(json_t *checks, const char *why)
{
	g_autoptr(string_list) names = list_new();
	const char *name;
	json_t *check;

	json_object_foreach(checks, name, check)
		if (g_str_equal(report_get(check, "status"), "skip") &&
		    g_str_equal(report_get(check, "reason"), why))
			list_add(names, name, NULL);
	return g_strjoinv(", ", list_strings(names));
}

string_list *cell_notes(const json_t *cell)
{
	const char *reason = report_get(cell, "reason"), *name;
	json_t *checks = json_object_get(cell, "checks"), *check;
	g_autoptr(GHashTable) told = g_hash_table_new(g_str_hash, g_str_equal);
	string_list *notes = list_new();

	if (*reason)
		list_take(notes, printable("%s", reason));
	json_object_foreach(checks, name, check) {
		const char *why = report_get(check, "reason");
		g_autofree char *names = NULL;

		if (!*why || g_str_has_prefix(reason, why))
			continue;
		if (!g_str_equal(report_get(check, "status"), "skip")) {
			list_take(notes, printable("%s", why));
		} else if (g_hash_table_add(told, (char *)why)) {
			names = names_skipped(checks, why);
			list_take(notes, printable("%s not checked: %s", names, why));
		}
	}
	return notes;
}

string_list *cell_brief_notes(const json_t *cell)
{
	string_list *notes = cell_notes(cell);

	if (!cell_decides(cell))
		g_array_set_size(notes, *report_get(cell, "reason") ? 1 : 0);
	return notes;
}

static json_t *member(json_t *object, const char *key)
{
	if (!json_object_get(object, key))
		json_object_set_new(object, key, json_object());
	return json_object_get(object, key);
}

struct grid grid_of(const json_t *report)
{
	static const char *const variants[] = { "stock", "shim" };
	struct grid grid = { json_object(), json_object() };
	json_auto_t *sources = json_object();
	json_t *cell, *present;
	const char *source;
	size_t index;

	json_array_foreach(json_object_get(report, "cells"), index, cell) {
		const char *variant = report_get(cell, "variant");
		g_autofree char *column = g_strjoin(" ", variant, report_get(cell, "source"), NULL);

		json_object_set(member(grid.rows, report_get(cell, "target")), column, cell);
		json_object_set(member(sources, report_get(cell, "source")), variant, cell);
	}
	json_object_foreach(sources, source, present) {
		for (size_t i = 0; i < G_N_ELEMENTS(variants); i++) {
			g_autofree char *column = g_strjoin(" ", variants[i], source, NULL);

			cell = json_object_get(present, variants[i]);
			if (cell)
				json_object_set(grid.columns, column, cell);
		}
	}
	return grid;
}

void grid_clear(struct grid *grid)
{
	json_decref(grid->rows);
	json_decref(grid->columns);
}

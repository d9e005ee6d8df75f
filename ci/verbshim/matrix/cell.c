// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "matrix/cell.h"

#include "explain/explanation.h"
#include "report/report.h"
#include "sys/files.h"

void cell_add_options(const struct cell *cell, string_list *words)
{
	const struct build_options *options = &cell->settings->options;

	if (cell->target->own_path)
		list_add(words, "--toolchain", cell->target->own_path, NULL);
	else
		list_add(words, "--target", cell->target->name, NULL);
	list_add(words, "--variant", cell_variant(cell), "--cflags", options->cflags, NULL);
	for (char *const *define = options->defines; define && *define; define++)
		list_addf(words, "-D%s", *define);
}

json_t *cell_causes(const struct cell_settings *settings, const json_t *entry)
{
	g_autofree char *log = path_join(settings->out, report_get(entry, "log"));
	json_auto_t *explained = explain_file(settings->rules, log, LOG_OURS, NULL);

	return json_incref(json_object_get(explained, "causes"));
}

json_t *cell_entry_new(const struct cell *cell, const char *source_name)
{
	json_t *entry = json_object();

	report_set(entry, "target", cell->target->name);
	report_set(entry, "source", source_name);
	report_set(entry, "variant", cell_variant(cell));
	report_set(entry, "status", "pass");
	report_set(entry, "reached", level_name(LEVEL_NOTHING));
	json_object_set_new(entry, "providers", json_array());
	json_object_set_new(entry, "exercised", json_array());
	report_set_tests(entry, 0, 0, 0);
	return entry;
}

// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "conform/baseline.h"

#include "conform/ends.h"
#include "conform/results.h"
#include "report/cases.h"

void conform_compare(json_t *report, const json_t *baseline)
{
	json_auto_t *before = conform_index(baseline);
	json_auto_t *now = conform_index(report);
	g_autoptr(string_list) lost = list_new();
	g_autofree char *summary = NULL;
	const char *name;
	json_t *entry;

	json_object_foreach(now, name, entry) {
		const char *was = report_get(json_object_get(before, name), "status");

		if (!g_str_equal(was, report_get(entry, "status")))
			report_set(entry, "was", *was ? was : "absent");
	}
	json_object_foreach(before, name, entry) {
		const char *status = report_get(json_object_get(now, name), "status");

		if (g_str_equal(report_get(entry, "status"), "pass") &&
		    !g_str_equal(status, "pass") &&
		    (*status || cases_were_chosen(report, conform_case_name(name))))
			list_add(lost, name, NULL);
	}
	summary = list_summary(lost, 5);
	if (lost->len)
		conform_add_problem(report, "These passed in the baseline, and don't now: %s",
				    summary);
}

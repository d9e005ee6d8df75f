// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "diag/tap.h"

#include <string.h>

#include "sys/text.h"

static const char *test_name(const char *after_status)
{
	return after_status + strspn(after_status, " -0123456789");
}

bool tap_parse(const char *text, struct tap_counts *counts, string_list *failures)
{
	g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
	guint64 planned = 0, results = 0;

	for (char **raw = lines; *raw; raw++) {
		g_autofree char *line = text_printable(*raw);

		if (g_str_has_prefix(line, "1..")) {
			planned += g_ascii_strtoull(line + strlen("1.."), NULL, 10);
			continue;
		}
		if (!g_str_has_prefix(line, "ok ") && !g_str_has_prefix(line, "not ok "))
			continue;
		results++;

		/* cmocka prints a skip as "not ok". */
		if (strstr(line, "# SKIP")) {
			counts->skipped++;
		} else if (line[0] == 'o') {
			counts->passed++;
		} else {
			counts->failed++;
			list_add(failures, test_name(line + strlen("not ok")), NULL);
		}
	}
	return planned && planned == results;
}

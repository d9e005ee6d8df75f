// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "diag/diagnostic.h"

#include "fuzz.h"

/* Whatever a log holds, its reason is safe to print. */
int LLVMFuzzerTestOneInput(const char *data, size_t size)
{
	FILE *log = fmemopen((char *)data, size, "r");
	g_autoptr(log_summary) summary = log_summarize(log);
	g_autofree char *reason = log_summary_reason(summary);

	g_assert_true(!reason || g_utf8_validate(reason, -1, NULL));
	for (const char *at = reason; at && *at; at = g_utf8_next_char(at))
		g_assert_false(g_unichar_iscntrl(g_utf8_get_char(at)));
	if (log)
		fclose(log);
	return 0;
}

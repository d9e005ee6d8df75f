// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "harness/tap.h"

#include <stdio.h>
#include <string.h>

#define FORMAT 1

static size_t results, tally[SKIPPED + 1];

void tap_start(void)
{
	printf("TAP version 13\n# verbshim-conformance: %d\n", FORMAT);
}

void tap_plan(size_t count)
{
	printf("1..%zu\n", count);
}

void tap_result(const char *prefix, const struct test_case *test, struct outcome *outcome)
{
	static const char *const endings[] = {
		[ENDED_NORMALLY] = "normally",	 [CRASHED] = "crashed",
		[EXITED_EARLY] = "exited-early", [HUNG_IN_BODY] = "hung-in-body",
		[HUNG_AT_EXIT] = "hung-at-exit", [NOT_RUN] = "not-run",
	};
	char *rest = NULL, *line = strtok_r(outcome->text, "\n", &rest);

	tally[outcome->verdict]++;
	printf("%sok %zu - %s%s", outcome->verdict == FAILED ? "not " : "", ++results, prefix,
	       test->name);
	if (outcome->verdict == SKIPPED)
		printf(" # SKIP %s", line);
	printf("\n# rule: %s\n", test->rule);
	if (outcome->verdict != FAILED)
		return;
	printf("# ended: %s\n", endings[outcome->ending]);
	for (; line; line = strtok_r(NULL, "\n", &rest))
		printf("# why: %s\n", line);
}

int tap_finish(void)
{
	printf("# %zu passed, %zu failed, %zu skipped\n", tally[PASSED], tally[FAILED],
	       tally[SKIPPED]);
	if (!tally[PASSED] && !tally[FAILED])
		puts("# Nothing ran. Choose other cases, or a device that has what these need.");
	return !tally[PASSED] || tally[FAILED];
}

int tap_bail_out(const char *cause)
{
	printf("Bail out! %s\n", cause);
	return 1;
}

const char *sentence(const char *format, ...)
{
	static char text[600];
	va_list arguments;

	va_start(arguments, format);
	vsnprintf(text, sizeof(text), format, arguments);
	va_end(arguments);
	return text;
}

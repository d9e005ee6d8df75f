// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "support.h"

#include "diag/tap.h"

TEST(skips_are_neither_passes_nor_failures)
{
	g_autoptr(string_list) failures = list_new();
	struct tap_counts counts = { 0 };

	assert_true(tap_parse("TAP version 13\n1..4\nok 1 - a\nnot ok 2 - b\n# why\n"
			      "not ok 3 # SKIP c\nok 4 # SKIP d\r\n# not ok - tests\n",
			      &counts, failures));
	assert_true(counts.passed == 1 && counts.failed == 1 && counts.skipped == 2);
	assert_string_equal(list_strings(failures)[0], "b");
}

TEST(run_that_stops_short_is_incomplete)
{
	g_autoptr(string_list) failures = list_new();
	struct tap_counts counts = { 0 };

	assert_false(tap_parse("1..2\nok 1 - a\n", &counts, failures));
	assert_false(tap_parse("ok 1 - a\n", &counts, failures));
	assert_false(tap_parse("", &counts, failures));
}

RUN_TESTS(cmocka_unit_test(skips_are_neither_passes_nor_failures),
	  cmocka_unit_test(run_that_stops_short_is_incomplete))

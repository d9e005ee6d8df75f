// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include <string.h>

#include "support.h"

TEST(string_h_gives_gnus)
{
	assert_string_equal(basename("/usr/bin/rping"), "rping");
	assert_string_equal(basename("rping"), "rping");
	assert_string_equal(basename("/usr/"), "");
}

#include <libgen.h>

TEST(libgen_h_gives_posixs)
{
	char path[] = "/usr/";

	assert_string_equal(basename(path), "usr");
}

RUN_TESTS(cmocka_unit_test(string_h_gives_gnus), cmocka_unit_test(libgen_h_gives_posixs))

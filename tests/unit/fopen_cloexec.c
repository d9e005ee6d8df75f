// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "support.h"

static bool closes_on_exec(const char *mode)
{
	FILE *file = fopen("/dev/null", mode);
	int flags;

	assert_non_null(file);
	flags = fcntl(fileno(file), F_GETFD);
	fclose(file);
	return flags & FD_CLOEXEC;
}

TEST(only_the_e_mode_closes_on_exec)
{
	assert_true(closes_on_exec("re"));
	assert_true(closes_on_exec("w+be"));
	assert_false(closes_on_exec("r"));
}

static void write_with(const char *path, const char *mode, const char *text)
{
	FILE *file = fopen(path, mode);

	assert_non_null(file);
	fputs(text, file);
	assert_int_equal(fclose(file), 0);
}

TEST(the_other_modes_keep_their_meaning)
{
	char path[] = "fopen-XXXXXX", text[16] = "";
	FILE *file;

	close(mkstemp(path));
	write_with(path, "we", "too long");
	write_with(path, "we", "abc");
	write_with(path, "ae", "def");
	write_with(path, "r+e", "X");
	assert_null(fopen(path, "wxe"));
	assert_int_equal(errno, EEXIST);

	file = fopen(path, "re");
	assert_string_equal(fgets(text, sizeof(text), file), "Xbcdef");
	fclose(file);
	unlink(path);
	assert_null(fopen(path, "re"));
	assert_int_equal(errno, ENOENT);
}

RUN_TESTS(cmocka_unit_test(only_the_e_mode_closes_on_exec),
	  cmocka_unit_test(the_other_modes_keep_their_meaning))

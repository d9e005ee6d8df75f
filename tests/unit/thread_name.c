// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include <sys/prctl.h>

#include "support.h"

TEST(thread_names_itself)
{
	char name[16] = "";

	assert_int_equal(pthread_setname_np(pthread_self(), "fifteen letters"), 0);
	assert_int_equal(pthread_setname_np(pthread_self(), "sixteen letters!"), ERANGE);
	assert_int_equal(prctl(PR_GET_NAME, name, 0UL, 0UL, 0UL), 0);
	assert_string_equal(name, "fifteen letters");
}

static void *name_other(void *other)
{
	int expected = VSHIM_SUPPLIES_THREAD_NAME ? EOPNOTSUPP : 0;

	return pthread_setname_np(*(pthread_t *)other, "main") == expected ? NULL : WRONG;
}

TEST(other_thread_is_reached_or_refused)
{
	pthread_t self = pthread_self();

	run_threads(1, name_other, &self);
}

RUN_TESTS(cmocka_unit_test(thread_names_itself),
	  cmocka_unit_test(other_thread_is_reached_or_refused))

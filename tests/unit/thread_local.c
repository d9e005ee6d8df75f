// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include <sched.h>

#include "support.h"

static __thread volatile int initialised = 7;
static __thread volatile char zeroed[100];
static __thread _Alignas(64) volatile char aligned;

static void *use_own_copy(__attribute__((unused)) void *unused)
{
	if (initialised != 7 || zeroed[99] || (uintptr_t)&aligned % 64)
		return WRONG;
	zeroed[99] = 1;
	for (int i = 0; i < 100; i++) {
		initialised++;
		sched_yield();
	}
	return initialised == 107 ? NULL : WRONG;
}

/* First, so that the threads also race to touch each variable for the first time. */
TEST(each_thread_has_its_own_copy)
{
	run_threads(8, use_own_copy, NULL);
	run_threads(8, use_own_copy, NULL);
}

TEST(main_thread_has_its_own_copy)
{
	assert_null(use_own_copy(NULL));
}

RUN_TESTS(cmocka_unit_test(each_thread_has_its_own_copy),
	  cmocka_unit_test(main_thread_has_its_own_copy))

// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include <sched.h>
#include <unistd.h>

#include "support.h"

TEST(thread_pins_itself)
{
	cpu_set_t allowed, one, seen;
	size_t cpu = CPU_SETSIZE - 1;

	assert_int_equal(pthread_getaffinity_np(pthread_self(), sizeof(allowed), &allowed), 0);
	while (!CPU_ISSET(cpu, &allowed))
		cpu--;
	CPU_ZERO(&one);
	CPU_SET(cpu, &one);
	assert_int_equal(pthread_setaffinity_np(pthread_self(), sizeof(one), &one), 0);
	assert_int_equal(sched_getaffinity(0, sizeof(seen), &seen), 0);
	assert_memory_equal(&seen, &one, sizeof(one));
}

TEST(failure_is_an_error_number)
{
	cpu_set_t none;

	CPU_ZERO(&none);
	assert_int_equal(pthread_setaffinity_np(pthread_self(), sizeof(none), &none), EINVAL);
}

static void *ask_about(void *other)
{
	int expected = VSHIM_SUPPLIES_THREAD_AFFINITY ? EOPNOTSUPP : 0;
	pthread_t thread = *(pthread_t *)other;
	cpu_set_t cpus;

	CPU_ZERO(&cpus);
	if (pthread_getaffinity_np(thread, sizeof(cpus), &cpus) != expected)
		return WRONG;
	return pthread_setaffinity_np(thread, sizeof(cpus), &cpus) == expected ? NULL : WRONG;
}

TEST(other_thread_is_reached_or_refused)
{
	pthread_t self = pthread_self();

	run_threads(1, ask_about, &self);
}

RUN_TESTS(cmocka_unit_test(thread_pins_itself), cmocka_unit_test(failure_is_an_error_number),
	  cmocka_unit_test(other_thread_is_reached_or_refused))

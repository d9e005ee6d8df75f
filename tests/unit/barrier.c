// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include <string.h>

#include "support.h"

enum { WORKERS = 4, CYCLES = 200 };

struct meeting {
	pthread_barrier_t barrier;
	int arrived, serial;
};

static struct meeting *new_meeting(int pshared)
{
	struct meeting *meeting = shared_memory(sizeof(*meeting));
	pthread_barrierattr_t attr;
	int stored = -1;

	assert_int_equal(pthread_barrierattr_init(&attr), 0);
	assert_int_equal(pthread_barrierattr_setpshared(&attr, pshared), 0);
	assert_int_equal(pthread_barrierattr_getpshared(&attr, &stored), 0);
	assert_int_equal(stored, pshared);
	assert_int_equal(pthread_barrier_init(&meeting->barrier, &attr, WORKERS), 0);
	assert_int_equal(pthread_barrierattr_destroy(&attr), 0);
	return meeting;
}

static void *meet(void *argument)
{
	struct meeting *meeting = argument;
	void *result = NULL;

	for (int cycle = 1; cycle <= CYCLES; cycle++) {
		__atomic_fetch_add(&meeting->arrived, 1, __ATOMIC_RELAXED);
		if (pthread_barrier_wait(&meeting->barrier))
			__atomic_fetch_add(&meeting->serial, 1, __ATOMIC_RELAXED);
		if (__atomic_load_n(&meeting->arrived, __ATOMIC_RELAXED) < cycle * WORKERS)
			result = WRONG;
	}
	return result;
}

TEST(no_thread_leaves_early_and_one_is_serial)
{
	struct meeting *meeting = new_meeting(PTHREAD_PROCESS_PRIVATE);

	run_threads(WORKERS, meet, meeting);
	assert_int_equal(meeting->serial, CYCLES);
	assert_int_equal(pthread_barrier_destroy(&meeting->barrier), 0);
}

TEST(no_process_leaves_early_and_one_is_serial)
{
	struct meeting *meeting = new_meeting(PTHREAD_PROCESS_SHARED);

	run_processes(WORKERS, meet, meeting);
	assert_int_equal(meeting->serial, CYCLES);
}

static void *meet_and_destroy(void *argument)
{
	struct meeting *meeting = argument;

	if (!pthread_barrier_wait(&meeting->barrier))
		return NULL;
	if (pthread_barrier_destroy(&meeting->barrier))
		return WRONG;
	memset(&meeting->barrier, 0xff, sizeof(meeting->barrier));
	return NULL;
}

TEST(serial_process_may_reuse_the_memory_at_once)
{
	run_processes(WORKERS, meet_and_destroy, new_meeting(PTHREAD_PROCESS_SHARED));
}

TEST(count_of_zero_is_refused)
{
	pthread_barrier_t barrier;

	assert_int_equal(pthread_barrier_init(&barrier, NULL, 0), EINVAL);
}

RUN_TESTS(cmocka_unit_test(no_thread_leaves_early_and_one_is_serial),
	  cmocka_unit_test(no_process_leaves_early_and_one_is_serial),
	  cmocka_unit_test(serial_process_may_reuse_the_memory_at_once),
	  cmocka_unit_test(count_of_zero_is_refused))

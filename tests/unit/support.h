/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
#ifndef TESTS_SUPPORT_H
#define TESTS_SUPPORT_H

#include <assert.h>
#include <errno.h>
#include <pthread.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/types.h>
#include <verbshim/config.h>

#include <cmocka.h>

#define TEST(name) static void name(__attribute__((unused)) void **state)

#define RUN_TESTS(...)                                                                             \
	int main(void)                                                                             \
	{                                                                                          \
		const struct CMUnitTest tests[] = { __VA_ARGS__ };                                 \
                                                                                                   \
		return !!cmocka_run_group_tests(tests, NULL, NULL);                                \
	}

/* This is the test of the shim's static_assert: without one, no test compiles. */
static_assert(sizeof(uint32_t) == 4, "<assert.h> has static_assert");

/* Skips the test where no thread can start: on LinuxThreads under qemu-user. */
pthread_t start_thread(void *(*body)(void *), void *argument);
void *join_thread(pthread_t thread);

/* Runs body in several threads at once, and waits for them. Each must give NULL. */
void run_threads(int count, void *(*body)(void *), void *argument);

/* The same with processes, which start everywhere. */
pid_t start_process(void *(*body)(void *), void *argument);
void join_process(pid_t process);
void run_processes(int count, void *(*body)(void *), void *argument);

/* Zeroed memory that start_process() shares. */
void *shared_memory(size_t size);

/* What a body gives to fail its test. */
#define WRONG ((void *)1)

#endif

// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "support.h"

#include <signal.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MOST_WORKERS = 16, HUNG_AFTER_SECONDS = 120 };

pthread_t start_thread(void *(*body)(void *), void *argument)
{
	pthread_t thread;
	int error = pthread_create(&thread, NULL, body, argument);

#if defined(__UCLIBC__) && !defined(__UCLIBC_HAS_THREADS_NATIVE__) && !defined(__x86_64__)
	if (error == EAGAIN)
		skip();
#endif
	assert_int_equal(error, 0);
	return thread;
}

void *join_thread(pthread_t thread)
{
	void *result = WRONG;

	assert_int_equal(pthread_join(thread, &result), 0);
	return result;
}

void run_threads(int count, void *(*body)(void *), void *argument)
{
	pthread_t threads[MOST_WORKERS];
	int failures = 0;

	for (int i = 0; i < count; i++)
		threads[i] = start_thread(body, argument);
	for (int i = 0; i < count; i++)
		failures += join_thread(threads[i]) != NULL;
	assert_int_equal(failures, 0);
}

pid_t start_process(void *(*body)(void *), void *argument)
{
	pid_t process = fork();

	assert_true(process >= 0);
	if (process)
		return process;

	/* cmocka's handler would carry on with the next test, in this process. */
	signal(SIGSEGV, SIG_DFL);
	signal(SIGBUS, SIG_DFL);
	signal(SIGILL, SIG_DFL);
	alarm(HUNG_AFTER_SECONDS);
	_exit(body(argument) != NULL);
}

void join_process(pid_t process)
{
	int status = -1;

	assert_int_equal(waitpid(process, &status, 0), process);
	assert_int_equal(status, 0);
}

void run_processes(int count, void *(*body)(void *), void *argument)
{
	pid_t processes[MOST_WORKERS];

	for (int i = 0; i < count; i++)
		processes[i] = start_process(body, argument);
	for (int i = 0; i < count; i++)
		join_process(processes[i]);
}

void *shared_memory(size_t size)
{
	void *memory = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);

	assert_ptr_not_equal(memory, MAP_FAILED);
	return memory;
}

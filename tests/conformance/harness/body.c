// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "harness/body.h"

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "fixtures/memory.h"
#include "harness/options.h"

/* cmocka catches these, and would report a crash as a failed check. */
static const int crash_signals[] = { SIGBUS, SIGFPE, SIGILL, SIGSEGV, SIGSYS };
static struct sigaction crash_actions[COUNT(crash_signals)];

static struct progress *shared;
static pid_t case_pid;
static int to_parent;

static void print_to(int fd)
{
	fflush(NULL);
	dup2(fd, STDOUT_FILENO);
	dup2(fd, STDERR_FILENO);
	close(fd);
}

/* cmocka's own results are no part of a reason, and each of its releases words them differently. */
static void silence_cmocka(void)
{
	int nowhere = open("/dev/null", O_WRONLY);

	if (nowhere > STDERR_FILENO)
		print_to(nowhere);
}

static void leave_body(enum verdict verdict)
{
	silence_cmocka();

	/* A process that the body has forked does not speak for the case. */
	if (getpid() == case_pid) {
		shared->verdict = verdict;
		shared->stage = AFTER_BODY;
	}
}

void skip_because(const char *reason)
{
	snprintf(shared->skip_reason, sizeof(shared->skip_reason), "%s", reason);
	leave_body(SKIPPED);
	_exit(STATUS_AFTER_BODY);
}

void body_set_turn(enum turn turn)
{
	shared->turn = turn;
}

void body_abandon(void)
{
	fputs("the other end left the case before its last step\n", stderr);
	leave_body(FAILED);
	_exit(STATUS_AFTER_BODY);
}

void fail_at(const char *file, int line, const char *format, ...)
{
	const char *slash = strrchr(file, '/');
	char message[400];
	va_list arguments;

	va_start(arguments, format);
	vsnprintf(message, sizeof(message), format, arguments);
	va_end(arguments);
	fprintf(stderr, "%s (%s:%d)\n", message, slash ? slash + 1 : file, line);
	leave_body(FAILED);
	fail();
	abort();
}

static void run_body(__attribute__((unused)) void **state)
{
	for (size_t i = 0; i < COUNT(crash_signals); i++)
		sigaction(crash_signals[i], &crash_actions[i], NULL);
	print_to(to_parent);
	shared->stage = IN_BODY;
	this_case->body();
	memory_verify();
	leave_body(PASSED);
}

void body_run(const struct test_case *test, struct progress *progress, int output)
{
	/* With these, cmocka would pass over the body, abort on a failure, or write a file. */
	static const char *const settings[] = { "CMOCKA_TEST_FILTER", "CMOCKA_SKIP_FILTER",
						"CMOCKA_TEST_ABORT", "CMOCKA_MESSAGE_OUTPUT" };
	const struct CMUnitTest tests[] = { cmocka_unit_test(run_body) };
	static struct test_case on_ud;

	on_ud = *test;
	on_ud.transport = UD;
	this_case = test->falls_back_to_ud && !(chosen.transports & RC) ? &on_ud : test;
	shared = progress;
	case_pid = getpid();
	to_parent = output;
	random_start(options.seed);
	if (test->misuse)
		setenv("VERBSHIM_INTENDED", test->misuse, 1);
	for (size_t i = 0; i < COUNT(settings); i++)
		unsetenv(settings[i]);
	for (size_t i = 0; i < COUNT(crash_signals); i++)
		sigaction(crash_signals[i], NULL, &crash_actions[i]);

	/* First the pipe, so that even without /dev/null cmocka never writes into the suite's TAP. */
	print_to(dup(output));
	silence_cmocka();
	cmocka_run_group_tests(tests, NULL, NULL);
	_exit(STATUS_AFTER_BODY);
}

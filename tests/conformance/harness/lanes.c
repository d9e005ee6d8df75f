// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/*
 * Each lane is a process that takes the next case's number from a pipe, leaves its outcome in shared
 * memory, and gives the number back through another pipe.
 */
#include "harness/lanes.h"

#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <unistd.h>

#include "harness/options.h"

enum { READING, WRITING };

static const struct test_case *all;
static int finished[2];

struct job {
	struct outcome outcome;
	bool is_done; /* only the first process uses this */
};

static struct job *jobs;

/* These count on a port that they don't hold staying free. */
static bool runs_alone(const struct test_case *test)
{
	return strstr(test->name, "cm/bind/port_");
}

static bool give_number(int fd, uint16_t number)
{
	return write(fd, &number, sizeof(number)) == sizeof(number);
}

static bool take_number(int fd, uint16_t *number)
{
	return read(fd, number, sizeof(*number)) == sizeof(*number);
}

__attribute__((noreturn)) static void be_lane(const int waiting[2])
{
	uint16_t number;

	prctl(PR_SET_PDEATHSIG, SIGKILL);
	close(waiting[WRITING]);
	while (take_number(waiting[READING], &number)) {
		isolate(&all[number], &jobs[number].outcome);
		if (!give_number(finished[WRITING], number))
			break;
	}
	_exit(0);
}

/* Two bytes for each case fit in the smallest pipe. */
static bool hand_out(size_t count)
{
	int waiting[2];

	if (pipe(waiting) || pipe(finished))
		return false;
	fflush(NULL);
	for (uint32_t lane = 0; lane < options.jobs; lane++) {
		pid_t child = fork();

		if (child < 0)
			return false;
		if (!child)
			be_lane(waiting);
	}
	for (size_t i = 0; i < count; i++)
		if (options_select(&all[i]) && !jobs[i].is_done &&
		    !give_number(waiting[WRITING], (uint16_t)i))
			return false;
	return !close(waiting[READING]) && !close(waiting[WRITING]) && !close(finished[WRITING]);
}

bool lanes_start(const struct test_case *cases, size_t count)
{
	if (options.jobs == 1)
		return true;
	all = cases;
	jobs = mmap(NULL, count * sizeof(*jobs), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS,
		    -1, 0);
	if (jobs == MAP_FAILED)
		return false;
	for (size_t i = 0; i < count; i++) {
		jobs[i].is_done = options_select(&all[i]) && runs_alone(&all[i]);
		if (jobs[i].is_done)
			isolate(&all[i], &jobs[i].outcome);
	}
	return hand_out(count);
}

void lanes_take(const struct test_case *test, struct outcome *outcome)
{
	const struct job *job;
	uint16_t number;

	if (options.jobs == 1) {
		isolate(test, outcome);
		return;
	}
	job = &jobs[test - all];
	while (!job->is_done && take_number(finished[READING], &number))
		jobs[number].is_done = true;
	if (job->is_done)
		*outcome = job->outcome;
	else
		*outcome = (struct outcome){ .verdict = FAILED,
					     .ending = NOT_RUN,
					     .text = "the job that was to run it has died" };
}

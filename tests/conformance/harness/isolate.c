// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "harness/isolate.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "harness/body.h"
#include "harness/options.h"
#include "harness/patience.h"

/* Gives false at the end of the output. */
static bool collect(int input, int wait_ms, struct outcome *outcome)
{
	size_t used = strlen(outcome->text);
	char piece[512];
	ssize_t length;

	if (poll(&(struct pollfd){ input, POLLIN, 0 }, 1, wait_ms) <= 0)
		return wait_ms > 0;
	length = read(input, piece, sizeof(piece));
	if (length > 0)
		snprintf(outcome->text + used, sizeof(outcome->text) - used, "%.*s", (int)length,
			 piece);
	return length > 0;
}

/* Gives false if the child still ran after that long. */
static bool await(pid_t child, int input, int64_t limit_ms, int *status, struct outcome *outcome)
{
	int64_t deadline = now_ms() + limit_ms;

	while (waitpid(child, status, WNOHANG) != child) {
		if (now_ms() > deadline)
			return false;
		if (!collect(input, 50, outcome))
			pause_ms(1);
	}
	return true;
}

/* Fails the case, with a line of explanation ahead of what the case has printed. */
__attribute__((format(printf, 3, 4))) static void
end_badly(struct outcome *outcome, enum ending ending, const char *format, ...)
{
	char line[200], printed[sizeof(outcome->text) - sizeof(line)];
	va_list arguments;

	va_start(arguments, format);
	vsnprintf(line, sizeof(line), format, arguments);
	va_end(arguments);
	snprintf(printed, sizeof(printed), "%.*s", (int)sizeof(printed) - 1, outcome->text);
	snprintf(outcome->text, sizeof(outcome->text), "%s\n%s", line, printed);
	outcome->verdict = FAILED;
	outcome->ending = ending;
}

/* Names the kernel function in which the child sleeps, if the kernel tells. */
static void describe_wait(pid_t child, char *text, size_t size)
{
	char path[40], function[64];
	FILE *wchan;

	*text = '\0';
	snprintf(path, sizeof(path), "/proc/%d/wchan", (int)child);
	wchan = fopen(path, "r");
	if (!wchan)
		return;
	if (fscanf(wchan, "%63s", function) == 1 && strcmp(function, "0") != 0)
		snprintf(text, size, ", in the kernel's %s", function);
	fclose(wchan);
}

static void judge_hang(pid_t child, const struct progress *progress, struct outcome *outcome)
{
	static const char *const verdicts[] = {
		[PASSED] = "passed", [FAILED] = "failed", [SKIPPED] = "was skipped"
	};
	char place[100];

	describe_wait(child, place, sizeof(place));
	if (progress->stage == AFTER_BODY)
		end_badly(outcome, HUNG_AT_EXIT,
			  "it did not end in %u s: its body %s, and it hung at exit%s",
			  options.time_limit, verdicts[progress->verdict], place);
	else
		end_badly(outcome, HUNG_IN_BODY, "it did not end in %u s: it hung in its body%s",
			  options.time_limit, place);
}

static void judge_status(int status, const struct progress *progress, struct outcome *outcome)
{
	if (WIFSIGNALED(status)) {
		end_badly(outcome, CRASHED, "it died of signal %d", WTERMSIG(status));
	} else if (progress->stage == BEFORE_BODY) {
		end_badly(outcome, NOT_RUN, "it can't start");
	} else if (progress->stage == IN_BODY || WEXITSTATUS(status) != STATUS_AFTER_BODY) {
		end_badly(outcome, EXITED_EARLY, "it exited early, with %d", WEXITSTATUS(status));
	} else {
		outcome->verdict = progress->verdict;
		if (progress->verdict == SKIPPED)
			snprintf(outcome->text, sizeof(outcome->text), "%s", progress->skip_reason);
	}
}

static void supervise(pid_t child, int input, const struct progress *progress,
		      struct outcome *outcome)
{
	int status = 0;
	bool ended;

	setpgid(child, child);
	ended = await(child, input, options.time_limit * 1000LL, &status, outcome);
	if (!ended)
		judge_hang(child, progress, outcome);
	kill(-child, SIGKILL);

	/* A process that is stuck in the kernel is left there. */
	if (!ended)
		await(child, input, KILL_WAIT_MS, &status, outcome);
	while (collect(input, 0, outcome))
		;
	outcome->turn = progress->turn;
	if (ended)
		judge_status(status, progress, outcome);
}

void isolate(const struct test_case *test, struct outcome *outcome)
{
	/* Each case has its own, as a process that was left behind may yet write there. */
	struct progress *progress = mmap(NULL, sizeof(*progress), PROT_READ | PROT_WRITE,
					 MAP_SHARED | MAP_ANONYMOUS, -1, 0);
	int ends[2] = { -1, -1 };
	pid_t child;

	*outcome = (struct outcome){ .verdict = FAILED, .ending = ENDED_NORMALLY };
	fflush(NULL);
	child = progress == MAP_FAILED || pipe(ends) ? -1 : fork();
	if (!child) {
		setpgid(0, 0);
		prctl(PR_SET_PDEATHSIG, SIGKILL);
		close(ends[0]);
		body_run(test, progress, ends[1]);
	}
	if (child < 0)
		end_badly(outcome, NOT_RUN, "it can't start: %s", strerror(errno));
	close(ends[1]);
	if (child > 0)
		supervise(child, ends[0], progress, outcome);
	close(ends[0]);
	if (progress != MAP_FAILED)
		munmap(progress, sizeof(*progress));
}

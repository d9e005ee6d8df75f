// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/*
 * The launcher stands for the program to whoever started it. Between the two is a keeper, which holds
 * the fabric until the program's last descendant is gone, however the launcher ends. All three are in
 * one process group, so a signal that the keeper has had too has already reached the program.
 */
#include "run/program.h"

#include <dirent.h>
#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "interpose/obstacles.h"
#include "run/die.h"
#include "run/directory.h"
#include "run/reports.h"

/* As wait() returns them. Not every libc has a macro. */
#define EXITED_WITH(code) ((code) << 8)
#define DIED_OF(signal) (signal)

enum { STRAGGLERS_MS = 100 };

struct relayed {
	int number;
	pid_t sender;
};

struct outcome {
	int status;
	bool is_outlived; /* by a descendant */
};

static struct {
	sigset_t blocked;
	struct sigaction for_children;
} inherited;

static int execute(void *argv, char *const envp[])
{
	return execvpe(*(char **)argv, argv, envp);
}

__attribute__((noreturn)) static void become(char *const *argv, pid_t keeper)
{
	struct carrier carrier = { .envp = environ };
	int cause;

	sigaction(SIGCHLD, &inherited.for_children, NULL);
	sigprocmask(SIG_SETMASK, &inherited.blocked, NULL);
	if (prctl(PR_SET_PDEATHSIG, SIGKILL) || getppid() != keeper)
		_exit(2);
	vshim_soft_examine(&carrier, &(struct new_program){ argv[0], argv, true });
	vshim_soft_carry(&carrier, execute, (void *)argv);
	cause = errno;
	fprintf(stderr, "verbshim: can't run %s: %s\n", argv[0], strerror(cause));
	_exit(cause == ENOENT ? 127 : 126);
}

void close_all_but(const int *kept, size_t count)
{
	DIR *dir = opendir("/proc/self/fd");

	if (!dir)
		return;
	for (const struct dirent *entry; (entry = readdir(dir));) {
		int fd = (int)strtol(entry->d_name, NULL, 10);
		bool is_kept = entry->d_name[0] == '.' || fd == dirfd(dir);

		for (size_t i = 0; i < count; i++)
			is_kept |= fd == kept[i];
		if (!is_kept)
			close(fd);
	}
	closedir(dir);
}

static sigset_t only(int number)
{
	sigset_t set;

	sigemptyset(&set);
	sigaddset(&set, number);
	return set;
}

static bool has_had_too(const struct relayed *relayed)
{
	sigset_t wanted = only(relayed->number);
	siginfo_t about;

	while (sigtimedwait(&wanted, &about, &(struct timespec){ 0 }) > 0)
		if (about.si_pid == relayed->sender)
			return true;
	return false;
}

/* The launcher stops and goes on as the program does, so that a shell sees its job's state. */
static bool has_ended(pid_t program, pid_t launcher, int *status)
{
	for (pid_t child; (child = waitpid(-1, status, WNOHANG | WUNTRACED | WCONTINUED)) > 0;) {
		if (child != program)
			continue;
		if (getppid() == launcher)
			kill(launcher, WIFSTOPPED(*status) ? SIGSTOP : SIGCONT);
		if (WIFEXITED(*status) || WIFSIGNALED(*status))
			return true;
	}
	return false;
}

static int await_program(pid_t program, pid_t launcher, int channel)
{
	sigset_t children = only(SIGCHLD);
	struct pollfd sources[] = { { signalfd(-1, &children, SFD_NONBLOCK), POLLIN, 0 },
				    { channel, POLLIN, 0 } };
	struct signalfd_siginfo unused;
	struct relayed relayed;
	int status;

	while (!has_ended(program, launcher, &status)) {
		poll(sources, 2, -1);
		while (read(sources[0].fd, &unused, sizeof(unused)) > 0)
			;
		if (!sources[1].revents)
			continue;
		if (recv(channel, &relayed, sizeof(relayed), 0) <= 0) {
			kill(program, SIGKILL);
			sources[1].fd = -1;
		} else if (!has_had_too(&relayed)) {
			kill(program, relayed.number);
		}
	}
	return status;
}

/* Some may only be on their way out. */
static bool has_descendants(void)
{
	sigset_t children = only(SIGCHLD);
	pid_t child;

	for (int ms = 0; (child = waitpid(-1, NULL, WNOHANG)) >= 0 && ms < STRAGGLERS_MS;
	     ms += !child)
		if (!child)
			sigtimedwait(&children, NULL, &(struct timespec){ .tv_nsec = 1000000 });
	return child >= 0;
}

__attribute__((noreturn)) static void keep(const struct program *job, pid_t launcher, int channel)
{
	struct outcome outcome = { 0 };
	pid_t keeper = getpid(), program;

	prctl(PR_SET_CHILD_SUBREAPER, (unsigned long)job->adopts_orphans);
	program = fork();
	if (!program)
		become(job->argv, keeper);
	if (program < 0)
		fprintf(stderr, "verbshim: can't start %s: %s\n", job->argv[0], strerror(errno));
	prctl(PR_SET_NAME, "fabric-keeper");
	close_all_but((int[]){ channel, job->held, directory_lock(0), directory_lock(1),
			       directory_lock(2) },
		      5);

	outcome.status = program < 0 ? EXITED_WITH(2) : await_program(program, launcher, channel);
	outcome.is_outlived = has_descendants();
	if (!outcome.is_outlived)
		directory_leave();
	send(channel, &outcome, sizeof(outcome), MSG_NOSIGNAL);
	if (outcome.is_outlived) {
		close(channel);
		setsid();
		while (wait(NULL) > 0)
			;
		directory_leave();
	}
	_exit(0);
}

/* If the keeper is killed, so is the program. */
static int relay_signals(const sigset_t *all, pid_t keeper, int channel, int reports)
{
	struct pollfd sources[] = { { signalfd(-1, all, SFD_NONBLOCK), POLLIN, 0 },
				    { channel, POLLIN, 0 },
				    { reports, POLLIN, 0 } };
	struct outcome outcome = { .status = DIED_OF(SIGKILL) };
	struct signalfd_siginfo about;

	while (!sources[1].revents) {
		poll(sources, ARRAY_SIZE(sources), -1);
		if (sources[2].revents)
			reports_print(reports);

		/* Printing may have raised a SIGPIPE, which is not the program's. */
		while (read(sources[0].fd, &about, sizeof(about)) > 0)
			if (about.ssi_signo != SIGCHLD && (pid_t)about.ssi_pid != keeper &&
			    (pid_t)about.ssi_pid != getpid())
				send(channel,
				     &(struct relayed){ (int)about.ssi_signo,
							(pid_t)about.ssi_pid },
				     sizeof(struct relayed), MSG_NOSIGNAL | MSG_DONTWAIT);
	}

	/* The first tells only that the keeper has gone and left a signal unread. */
	if (recv(channel, &outcome, sizeof(outcome), 0) < 0)
		recv(channel, &outcome, sizeof(outcome), 0);

	/* Unless it stays on, which is no longer our concern, it is reaped here and not by init. */
	if (!outcome.is_outlived)
		waitpid(keeper, NULL, 0);
	return outcome.status;
}

/* The marks go with the file of tallies, which is the outermost run's. */
static void remove_marks(void)
{
	uint32_t run = 0;
	const char *tallies = tally_of_run(&run);
	const char *path = tallies && !run ? text_of(MARKS_PATH, tallies) : NULL;
	DIR *dir = path ? opendir(path) : NULL;

	if (!dir)
		return;
	for (const struct dirent *entry; (entry = readdir(dir));)
		unlinkat(dirfd(dir), entry->d_name, 0);
	closedir(dir);
	rmdir(path);
}

int program_run(const struct program *job)
{
	pid_t launcher = getpid(), keeper = -1;
	sigset_t all;
	int ends[2], status;

	sigfillset(&all);
	sigprocmask(SIG_BLOCK, &all, &inherited.blocked);
	sigaction(SIGCHLD, &(struct sigaction){ .sa_handler = SIG_DFL }, &inherited.for_children);
	if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) || (keeper = fork()) < 0)
		die("can't start %s: %s", job->argv[0], strerror(errno));
	close(ends[!!keeper]);
	if (!keeper)
		keep(job, launcher, ends[1]);
	for (size_t i = 0; directory_lock(i) >= 0; i++)
		close(directory_lock(i));
	close_all_but((int[]){ ends[0], STDERR_FILENO, job->tallies, job->reports }, 4);
	status = relay_signals(&all, keeper, ends[0], job->reports);
	remove_marks();
	return status;
}

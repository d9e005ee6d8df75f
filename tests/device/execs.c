// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/*
 * execs PROGRAM ARGUMENT: starts that by each of libc's calls, with an environment that has only OWN, and
 * prints the calls after which the status was not 5. With fewer arguments, exits with 5 if the device and OWN
 * are there. Needs only libc, so it can be built for any target.
 */
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#define OWN_VALUE "it's $x"

static char *const own[] = { "OWN=" OWN_VALUE, NULL };
static char **words, command[4096];

static int status_of(pid_t child)
{
	int status;

	return child > 0 && waitpid(child, &status, 0) == child ? status : -1;
}

#define IN_CHILD(name, start, call)                                                                \
	static int by_##name(void)                                                                 \
	{                                                                                          \
		pid_t child = start();                                                             \
                                                                                                   \
		if (!child) {                                                                      \
			call;                                                                      \
			_exit(127);                                                                \
		}                                                                                  \
		return status_of(child);                                                           \
	}

IN_CHILD(execve, fork, execve(words[0], words, own))
IN_CHILD(execvpe, fork, execvpe(words[0], words, own))
IN_CHILD(execv, fork, execv(words[0], words))
IN_CHILD(execvp, fork, execvp(words[0], words))
IN_CHILD(execl, fork, execl(words[0], words[0], words[1], (char *)NULL))
IN_CHILD(execlp, fork, execlp(words[0], words[0], words[1], (char *)NULL))
IN_CHILD(execle, fork, execle(words[0], words[0], words[1], (char *)NULL, own))
IN_CHILD(vfork, vfork, execve(words[0], words, own)) /* NOLINT(clang-analyzer-*vfork) */
#ifndef __UCLIBC__
IN_CHILD(fexecve, fork, fexecve(open(words[0], O_RDONLY), words, own))
#endif

/* qemu-user has this system call only from release 8. */
#if defined(__GLIBC__) && __GLIBC_MINOR__ >= 34 && defined(__x86_64__)
#define HAS_EXECVEAT
IN_CHILD(execveat, fork, execveat(open(".", O_RDONLY), words[0], words, own, 0))
#endif

static int by_posix_spawn(void)
{
	pid_t child;

	return posix_spawn(&child, words[0], NULL, NULL, words, own) ? -1 : status_of(child);
}

static int by_posix_spawnp(void)
{
	pid_t child;

	return posix_spawnp(&child, words[0], NULL, NULL, words, own) ? -1 : status_of(child);
}

static int by_system(void)
{
	return system(command); /* NOLINT(cert-env33-c) */
}

static int by_popen(void)
{
	FILE *stream = popen(command, "r"); /* NOLINT(cert-env33-c) */

	return stream ? pclose(stream) : -1;
}

static const struct {
	const char *name;
	int (*run)(void);
} calls[] = {
	{ "execve", by_execve },
	{ "execvpe", by_execvpe },
	{ "execv", by_execv },
	{ "execvp", by_execvp },
	{ "execl", by_execl },
	{ "execlp", by_execlp },
	{ "execle", by_execle },
	{ "vfork", by_vfork },
#ifndef __UCLIBC__
	{ "fexecve", by_fexecve },
#endif
#ifdef HAS_EXECVEAT
	{ "execveat", by_execveat },
#endif
	{ "posix_spawn", by_posix_spawn },
	{ "posix_spawnp", by_posix_spawnp },
	{ "system", by_system },
	{ "popen", by_popen },
};

static int has_device(void)
{
	int fd = open("/sys/class/infiniband/rxe0", O_RDONLY);

	return fd >= 0 && !close(fd);
}

int main(int argc, char **argv)
{
	const char *value = getenv("OWN");

	if (argc != 3)
		return has_device() && value && !strcmp(value, OWN_VALUE) ? 5 : 1;
	words = argv + 1;

	/* The shell itself must have the device, its usual name and the command as it was written. */
	snprintf(command, sizeof(command),
		 "[ -c /dev/infiniband/uverbs0 ] && [ \"$0 $#\" = 'sh 0' ] &&\n'%s' '%s'", words[0],
		 words[1]);
	if (clearenv() || putenv(own[0]) || !has_device())
		puts("clearenv");
	for (size_t i = 0; i < sizeof(calls) / sizeof(calls[0]); i++) {
		int status = calls[i].run();

		if (!WIFEXITED(status) || WEXITSTATUS(status) != 5)
			dprintf(STDOUT_FILENO, "%s\n", calls[i].name);
	}
	if (execve("/nonexistent", words, NULL) != -1 || errno != ENOENT)
		puts("errno");
	if (!environ[0] || environ[1])
		puts("environ");
	return 0;
}

// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/* The calls that start a program. libc's own calls between them can't be interposed on, so each is here. */
#include <alloca.h>
#include <fcntl.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/util.h"
#include "interpose/environment.h"
#include "interpose/next.h"
#include "interpose/obstacles.h"

/* The arguments of any of them, but for the environment. */
struct exec_call {
	const char *path;
	char *const *argv;
	int fd, flags;
	int *child;
	const void *actions, *attributes;
};

typedef int exec_function(void *call, char *const envp[]);

static int start_program(exec_function *next, struct exec_call *call, char *const envp[],
			 struct new_program program)
{
	struct carrier carrier = vshim_soft_carrier(envp);

#ifdef SOFT_STATIC
	/* The linker wraps libc's own calls too, and musl's posix_spawn() makes one with little stack to spare. */
	if (!program.searches_path && !call->child)
		program.path = NULL;
#endif
	vshim_soft_examine(&carrier, &program);
	return vshim_soft_carry(&carrier, next, call);
}

#define EXEC(name, searches)                                                                       \
	static exec_function call_##name;                                                          \
                                                                                                   \
	INTERPOSE(int, name, const char *path, char *const argv[], char *const envp[])             \
	{                                                                                          \
		return start_program(call_##name, &(struct exec_call){ path, .argv = argv }, envp, \
				     (struct new_program){ path, argv, searches });                \
	}                                                                                          \
                                                                                                   \
	static int call_##name(void *argument, char *const envp[])                                 \
	{                                                                                          \
		const struct exec_call *call = argument;                                           \
                                                                                                   \
		return NEXT(name)(call->path, call->argv, envp);                                   \
	}

EXEC(execve, false)
EXEC(execvpe, true)

static int exec_path(const char *path, char *const argv[], char *const envp[], bool searches)
{
	return start_program(searches ? call_execvpe : call_execve,
			     &(struct exec_call){ path, .argv = argv }, envp,
			     (struct new_program){ path, argv, searches });
}

INTERPOSE(int, execv, const char *path, char *const argv[])
{
	return exec_path(path, argv, environ, false);
}

INTERPOSE(int, execvp, const char *path, char *const argv[])
{
	return exec_path(path, argv, environ, true);
}

#define EXEC_LIST(name, searches, envp)                                                            \
	INTERPOSE(int, name, const char *path, const char *first, ...)                             \
	{                                                                                          \
		size_t count = 0;                                                                  \
		char *const *given;                                                                \
		va_list rest;                                                                      \
		char **argv;                                                                       \
                                                                                                   \
		va_start(rest, first);                                                             \
		for (const char *word = first; word; word = va_arg(rest, const char *))            \
			count++;                                                                   \
		va_end(rest);                                                                      \
		argv = alloca((count + 1) * sizeof(*argv));                                        \
		argv[0] = (char *)first;                                                           \
		va_start(rest, first);                                                             \
		for (size_t i = 1; i <= count; i++)                                                \
			argv[i] = va_arg(rest, char *);                                            \
		given = (envp);                                                                    \
		va_end(rest);                                                                      \
		return exec_path(path, argv, given, searches);                                     \
	}

EXEC_LIST(execl, false, environ)
EXEC_LIST(execlp, true, environ)
EXEC_LIST(execle, false, va_arg(rest, char *const *))

/* path is relative to the descriptor, or is empty for the descriptor's own file. */
static int exec_at(exec_function *next, struct exec_call *call, char *const envp[])
{
	const char *path = call->path;
	char whole[320];

	if (path && *path != '/' && call->fd != AT_FDCWD) {
		int length = snprintf(whole, sizeof(whole), "/proc/self/fd/%d%s%s", call->fd,
				      *path ? "/" : "", path);

		path = (size_t)length < sizeof(whole) ? whole : NULL;
	}
	return start_program(next, call, envp, (struct new_program){ path, call->argv, false });
}

static exec_function call_fexecve, call_execveat;

INTERPOSE(int, fexecve, int fd, char *const argv[], char *const envp[])
{
	return exec_at(call_fexecve, &(struct exec_call){ "", argv, .fd = fd }, envp);
}

static int call_fexecve(void *argument, char *const envp[])
{
	const struct exec_call *call = argument;

	return NEXT(fexecve)(call->fd, call->argv, envp);
}

INTERPOSE(int, execveat, int dir, const char *path, char *const argv[], char *const envp[],
	  int flags)
{
	return exec_at(call_execveat, &(struct exec_call){ path, argv, dir, .flags = flags }, envp);
}

static int call_execveat(void *argument, char *const envp[])
{
	const struct exec_call *call = argument;

	return NEXT(execveat)(call->fd, call->path, call->argv, envp, call->flags);
}

/* These return an errno. NEXT() of one that libc lacks sets errno instead. */
#define SPAWN(name, searches)                                                                      \
	static exec_function call_##name;                                                          \
                                                                                                   \
	INTERPOSE(int, name, int *child, const char *path, const void *actions,                    \
		  const void *attributes, char *const argv[], char *const envp[])                  \
	{                                                                                          \
		struct exec_call call = { path, argv, .child = child, .actions = actions,          \
					  .attributes = attributes };                              \
		int error = start_program(call_##name, &call, envp,                                \
					  (struct new_program){ path, argv, searches });           \
                                                                                                   \
		return error < 0 ? errno : error;                                                  \
	}                                                                                          \
                                                                                                   \
	static int call_##name(void *argument, char *const envp[])                                 \
	{                                                                                          \
		const struct exec_call *call = argument;                                           \
                                                                                                   \
		return NEXT(name)(call->child, call->path, call->actions, call->attributes,        \
				  call->argv, envp);                                               \
	}

SPAWN(posix_spawn, false)
SPAWN(posix_spawnp, true)
SPAWN(pidfd_spawn, false)
SPAWN(pidfd_spawnp, true)

/*
 * system() and popen() give their shell environ, which other threads may be using. So that shell gets a
 * command that exports what environ lacks, and starts the program's shell in its place.
 */
struct shell_call {
	const char *command;
	char *replacement; /* NULL if the command will do */
};

static void put_quoted(FILE *out, const char *text)
{
	fputs(" '", out);
	for (; *text; text++)
		if (*text == '\'')
			fputs("'\\''", out);
		else
			fputc(*text, out);
	fputc('\'', out);
}

static bool is_in_environ(const char *entry)
{
	for (char **other = environ; other && *other; other++)
		if (*other == entry)
			return true;
	return false;
}

static int replace_command(void *argument, char *const envp[])
{
	struct shell_call *call = argument;
	size_t size;
	FILE *out;

	if (envp == environ)
		return 0;
	out = open_memstream(&call->replacement, &size);
	if (!out)
		return -1;
	for (; *envp; envp++) {
		if (is_in_environ(*envp))
			continue;
		fputs("command export", out);
		put_quoted(out, *envp);
		fputs("; ", out);
	}
	fputs("exec /bin/sh -c --", out);
	put_quoted(out, call->command);
	fputs(" sh", out);
	return ferror(out) | fclose(out);
}

/* Returns the command to give libc. If memory is short, that is the program's own. */
static const char *carry_to_shell(struct shell_call *call)
{
	struct carrier carrier = vshim_soft_carrier(environ);

	if (!call->command || vshim_soft_carry(&carrier, replace_command, call))
		return call->command;
	return call->replacement ? call->replacement : call->command;
}

#define SHELL(type, name, parameters, ...)                                                         \
	INTERPOSE(type, name, SPREAD parameters)                                                   \
	{                                                                                          \
		struct shell_call call = { command, NULL };                                        \
		type result = NEXT(name)(__VA_ARGS__);                                             \
		int cause = errno;                                                                 \
                                                                                                   \
		free(call.replacement);                                                            \
		errno = cause;                                                                     \
		return result;                                                                     \
	}

SHELL(int, system, (const char *command), carry_to_shell(&call))
SHELL(FILE *, popen, (const char *command, const char *mode), carry_to_shell(&call), mode)

#ifndef SOFT_STATIC
/* A signal handler or a child of vfork() may be the first to call these, and can't look them up. */
__attribute__((constructor)) static void prepare_exec(void)
{
	NEXT(execve);
	NEXT(execvpe);
	NEXT(fexecve);
}
#endif

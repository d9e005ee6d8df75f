// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "run/symbols.h"

#include <fcntl.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "run/die.h"

enum { MAX_BATCH = 32, ADDR2LINE_SECONDS = 10 };

/* The ranks of a job have the same findings, and each address is looked up once. */
static struct symbol {
	struct symbol *next;
	const char *module, *offset;
	struct place *places;
} * symbols;

static struct symbol *symbol_of(const struct frame *frame)
{
	struct symbol *symbol = symbols;

	while (symbol && (strcmp(symbol->offset, frame->offset) != 0 ||
			  strcmp(symbol->module, frame->module) != 0))
		symbol = symbol->next;
	return symbol;
}

static void *zeros(size_t size)
{
	void *memory = calloc(1, size);

	if (!memory)
		die("out of memory");
	return memory;
}

static struct symbol *symbol_add(const struct frame *frame)
{
	struct symbol *symbol = zeros(sizeof(*symbol));

	*symbol = (struct symbol){ symbols, text_of("%s", frame->module),
				   text_of("%s", frame->offset), NULL };
	return symbols = symbol;
}

/* The launcher relays no signal while it waits, so addr2line has a time limit, and stays off the network. */
__attribute__((noreturn)) static void become_addr2line(struct symbol *const *batch, size_t count,
						       int out)
{
	const char *argv[MAX_BATCH + 5] = { "addr2line", "-aCfi", "-e", batch[0]->module };
	sigset_t none;

	for (size_t i = 0; i < count; i++)
		argv[4 + i] = batch[i]->offset;
	unsetenv("LD_PRELOAD");
	unsetenv("DEBUGINFOD_URLS");
	sigemptyset(&none);
	sigprocmask(SIG_SETMASK, &none, NULL);
	signal(SIGALRM, SIG_DFL);
	alarm(ADDR2LINE_SECONDS);
	if (dup2(out, STDOUT_FILENO) >= 0 && !fcntl(STDOUT_FILENO, F_SETFD, 0) &&
	    dup2(open("/dev/null", O_WRONLY | O_CLOEXEC), STDERR_FILENO) >= 0)
		execvp(argv[0], (char *const *)argv);
	_exit(127);
}

/* Returns NULL at the end. */
static char *next_line(FILE *in)
{
	char *line = NULL;

	if (getline(&line, &(size_t){ 0 }, in) < 0) {
		free(line);
		return NULL;
	}
	line[strcspn(line, "\n")] = '\0';
	return line;
}

/* A line that is not known has ? or 0 for its number. A discriminator may follow the number. */
static const char *known_line(char *line)
{
	char *colon = strrchr(line, ':');

	if (!colon || colon[1] < '1' || colon[1] > '9')
		return NULL;
	colon[strcspn(colon, " ")] = '\0';
	return line;
}

/* Each address has a line, and then two for each function that is inlined there, innermost first. */
static void read_places(FILE *in, struct symbol *const *batch, size_t count)
{
	struct place **end = NULL;

	for (char *first, *second; (first = next_line(in));) {
		if (!strncmp(first, "0x", 2) && count) {
			end = &(*batch++)->places;
			count--;
		} else if ((second = next_line(in)) && end && strcmp(first, "??") != 0) {
			*end = zeros(sizeof(**end));
			**end = (struct place){ first, known_line(second), NULL };
			end = &(*end)->caller;
			continue;
		} else {
			free(second);
		}
		free(first);
	}
}

static void look_up(struct symbol *const *batch, size_t count)
{
	pid_t child;
	int ends[2];
	FILE *in;

	if (pipe2(ends, O_CLOEXEC))
		return;
	child = fork();
	if (!child)
		become_addr2line(batch, count, ends[1]);
	close(ends[1]);
	in = fdopen(ends[0], "r");
	if (in) {
		read_places(in, batch, count);
		fclose(in);
	} else {
		close(ends[0]);
	}
	if (child > 0)
		waitpid(child, NULL, 0);
}

void symbols_find(struct frame *frames, size_t count)
{
	for (size_t i = 0; i < count; i++) {
		struct symbol *batch[MAX_BATCH];
		size_t size = 0;

		for (size_t j = i; j < count && size < MAX_BATCH; j++)
			if (!strcmp(frames[j].module, frames[i].module) && !symbol_of(&frames[j]))
				batch[size++] = symbol_add(&frames[j]);
		if (size)
			look_up(batch, size);
		frames[i].places = symbol_of(&frames[i])->places;
	}
}

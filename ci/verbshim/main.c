// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include <locale.h>
#include <signal.h>
#include <stdio.h>

#include "cmd/cmd.h"
#include "sys/cache.h"
#include "sys/host.h"
#include "sys/interrupt.h"
#include "sys/memory.h"
#include "sys/suggest.h"
#include "sys/text.h"

static const struct command *const commands[] = {
	&cmd_targets, &cmd_setup, &cmd_matrix, &cmd_merge, &cmd_compare, &cmd_explain, &cmd_cc,
	&cmd_source,  &cmd_run,	  &cmd_vm,     &cmd_audit, &cmd_conform, &cmd_doctor,  &cmd_cache,
};

static void print_usage(FILE *to)
{
	fprintf(to, "Usage: verbshim COMMAND [OPTION...]\n\n");
	for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
		fprintf(to, "  %-9s %s\n", commands[i]->name, commands[i]->summary);
	fprintf(to, "\n`verbshim COMMAND --help` describes one, with examples.\n"
		    "`verbshim --version` prints the version.\n");
}

static enum exit_status refuse(const char *typed, GError **error)
{
	g_autoptr(string_list) names = list_new();

	list_add(names, "--help", "--version", NULL);
	for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
		list_add(names, commands[i]->name, NULL);
	fail(error, "there is no command \"%s\"; see `verbshim --help`", typed);
	suggest(error, typed, list_strings(names));
	return EXIT_CANT_RUN;
}

static enum exit_status dispatch(char **argv, GError **error)
{
	if (g_str_equal(argv[0], "--help") || g_str_equal(argv[0], "-h")) {
		print_usage(stdout);
		return EXIT_ALL_WELL;
	}
	if (g_str_equal(argv[0], "--version")) {
		puts("verbshim " VERSION);
		return EXIT_ALL_WELL;
	}
	for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
		if (g_str_equal(argv[0], commands[i]->name))
			return commands[i]->run(commands[i], argv, error);
	return refuse(argv[0], error);
}

/* A write past `ulimit -f` then fails with EFBIG. Unlike SIG_IGN, a handler is not inherited. */
static void on_file_too_large(int number G_GNUC_UNUSED)
{
}

int main(int argc, char **argv)
{
	g_autoptr(GError) error = NULL;
	enum exit_status status;

	if (argc < 2) {
		print_usage(stderr);
		return EXIT_CANT_RUN;
	}
	memory_exit_when_exhausted(EXIT_CANT_RUN);
	setlocale(LC_CTYPE, "");
	signal(SIGXFSZ, on_file_too_large);
	interrupt_catch();
	status = dispatch(argv + 1, &error);
	interrupt_deliver();
	cache_settle();
	if (!error)
		host_is_sound(&error);
	if (!error && (fflush(stdout) || ferror(stdout)))
		fail_errno(&error, "write to", "standard output");
	if (!error)
		return (int)status;
	say("%s", error->message);
	return EXIT_CANT_RUN;
}

/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
#ifndef CMD_CMD_H
#define CMD_CMD_H

#include <jansson.h>

#include "sys/error.h"

enum exit_status {
	EXIT_ALL_WELL = 0,
	EXIT_CHECK_FAILED = 1,
	EXIT_CANT_RUN = 2, /* wrong usage or a broken environment; *error says which */
};

struct example {
	const char *purpose;
	const char *arguments; /* as one types them to a shell */
};

struct command {
	const char *name;
	const char *operands; /* as its usage line shows them */
	const char *summary;
	const struct example *examples; /* up to an empty one */
	enum exit_status (*run)(const struct command *self, char **argv, GError **error);
};

extern const struct command cmd_targets, cmd_setup, cmd_matrix, cmd_merge, cmd_cc, cmd_source,
	cmd_vm, cmd_audit, cmd_conform, cmd_doctor, cmd_run, cmd_explain, cmd_compare, cmd_cache;

/* argv starts with the command's name. Returns the words that are not options, or NULL. */
char **command_parse(const struct command *command, const GOptionEntry *options, char **argv,
		     GError **error);

/* The same for what comes before "--". *rest is what follows that, or NULL if it is not there. */
char **command_parse_until_dashes(const struct command *command, const GOptionEntry *options,
				  char **argv, char ***rest, GError **error);

/* Sets *error to the complaint, and where to find help. */
enum exit_status command_misused(const struct command *command, const char *complaint,
				 GError **error);

/* Writes the report, prints its table and returns its status. NULL stands for an earlier error. */
enum exit_status command_deliver(const json_t *report, const char *out, GError **error);

#endif

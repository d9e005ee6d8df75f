// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include <stdio.h>

#include "cmd/cmd.h"
#include "matrix/source.h"

static enum exit_status run(const struct command *self, char **argv, GError **error)
{
	g_auto(GStrv) operands = command_parse(self, NULL, argv, error);
	g_autoptr(source) opened = NULL;

	if (!operands)
		return EXIT_CANT_RUN;
	if (g_strv_length(operands) != 1)
		return command_misused(self, "name one source", error);
	opened = source_open(operands[0], NULL, error);
	if (!opened)
		return EXIT_CANT_RUN;
	puts(opened->tree);
	return EXIT_ALL_WELL;
}

const struct command cmd_source = {
	.name = "source",
	.operands = "S",
	.summary = "Fetch and unpack an rdma-core, and print where it is in the cache",
	.example = "65.0",
	.run = run,
};

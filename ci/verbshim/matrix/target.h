/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
#ifndef MATRIX_TARGET_H
#define MATRIX_TARGET_H

#include "sys/error.h"

/* Data only, from ci/targets/. No string is NULL. docs/targets.md describes each. */
struct target {
	char *name;
	char *arch;
	char *libc;
	char *libc_options;
	char *compiler;
	char *flags;
	char *triplet;
	char *libc_package;
	char *emulator;
};

/* Every target, in the order of the files. The array owns them. */
GPtrArray *targets_load(GError **error);

/* Those that match any of the names or globs, each once. Each of these must match something. */
GPtrArray *targets_select(GPtrArray *all, char *const *patterns, GError **error);

/* One target, by its exact name. */
const struct target *targets_find(GPtrArray *all, const char *name, GError **error);

#endif

/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
#ifndef MATRIX_TOOLCHAIN_H
#define MATRIX_TOOLCHAIN_H

#include "matrix/target.h"
#include "sys/text.h"

/* Adds the Debian packages that the target needs, and this machine lacks, to missing. */
void toolchain_missing_packages(const struct target *target, string_list *missing);

/* Whether it can be used with nothing installed and no libc built. If not, a verdict says why. */
bool toolchain_ready(const struct target *target, GError **error);

/* Builds the target's libc, unless it is Debian's. No other thread may be running. */
bool toolchain_build_libc(const struct target *target, GError **error);

/*
 * A directory with the compiler, "cc", and "toolchain.cmake". Its path changes whenever anything in
 * the toolchain does. The target must be ready.
 */
char *toolchain_dir(const struct target *target, GError **error);

/* Whether this machine runs the target's programs itself. */
bool toolchain_is_native(const struct target *target);

#endif

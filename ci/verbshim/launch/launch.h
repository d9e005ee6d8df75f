/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* The command that runs a program with the software device, through verbshim-run. */
#ifndef LAUNCH_LAUNCH_H
#define LAUNCH_LAUNCH_H

#include "build/installation.h"
#include "target/target.h"

#define DEVICE_LIBRARY "libverbshim-soft.so"

struct launch {
	const struct target *target; /* NULL for this machine's own programs */
	const char *toolchain;
	const char *device; /* the library, built for that target */
	const char *library_path; /* of an rdma-core in place of the machine's; or NULL */
	char *const *options; /* of verbshim-run; or NULL */
	char *const *argv;
	bool is_machines; /* the program is this machine's, such as a shell, and starts the target's */
};

string_list *launch_command(const struct launch *launch, GError **error);

/* Where that installation's libraries and that provider are, as a search path. */
char *launch_library_path(const struct installation *installed, const char *provider,
			  GError **error);

#endif

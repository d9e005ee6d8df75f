// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "matrix/checks/check.h"

const struct check checks[] = {
	{ .name = "providers", .run = check_providers },
	{ .name = "files", .run = check_files, .obstacle = without_reference },
	{ .name = "interface", .run = check_interface, .obstacle = without_reference },
	{ .name = "dependencies", .run = check_dependencies, .obstacle = without_reference },
	{ .name = "loading",
	  .run = check_loading,
	  .obstacle = without_runner,
	  .proves = "loaded",
	  .optional = true },
	{ .name = "shim_tests",
	  .run = check_shim_tests,
	  .obstacle = without_runner,
	  .shim_only = true,
	  .optional = true },
	{ 0 },
};

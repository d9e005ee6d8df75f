// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "matrix/checks/check.h"

/* clang-format off */
#define KEPT(id, ...) { .name = #id, .run = check_##id, .kept = true, __VA_ARGS__ }
/* clang-format on */

static bool has_shim(const struct subject *subject)
{
	return subject->cell->with_shim;
}

const struct check checks[] = {
	{ .name = "providers", .run = check_providers, .is_of_build = true },
	{ .name = "files", .run = check_files, .obstacle = without_reference },
	KEPT(interface, .obstacle = without_reference),
	KEPT(dependencies, .obstacle = without_reference),
	KEPT(segments),
	KEPT(kernel_abi, .obstacle = without_kernel_headers, .optional = true),
	KEPT(headers, .reads_only_headers = true),
	KEPT(headers_cxx, .reads_only_headers = true, .obstacle = without_cxx, .optional = true),
	KEPT(consumer, .obstacle = without_pkg_config, .optional = true),
	KEPT(static_consumer, .applies = has_archives, .obstacle = without_pkg_config,
	     .optional = true),
	KEPT(preload_names, .obstacle = without_preload, .optional = true),
	KEPT(preload_forwards, .obstacle = without_running_preload, .optional = true),
	{ .name = "loading",
	  .run = check_loading,
	  .obstacle = without_runner,
	  .proves = LEVEL_LOADED,
	  .optional = true },
	{ .name = "shim_tests",
	  .run = check_shim_tests,
	  .obstacle = without_runner,
	  .applies = has_shim,
	  .optional = true },
	{ .name = "conformance",
	  .run = check_conformance,
	  .obstacle = without_conformance,
	  .proves = LEVEL_CONFORMED,
	  .optional = true },
	{ .name = "conformance",
	  .run = check_whole_model,
	  .obstacle = without_model,
	  .is_for_each_nic = true,
	  .optional = true },
	{ .name = "models",
	  .run = check_models,
	  .obstacle = without_conformance,
	  .optional = true },
	{ .name = "barriers",
	  .run = check_barriers,
	  .obstacle = without_barriers,
	  .optional = true },
	{ 0 },
};

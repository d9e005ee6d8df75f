/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* Configures, builds and installs one CMake project, as a step. */
#ifndef BUILD_CMAKE_JOB_H
#define BUILD_CMAKE_JOB_H

#include "build/builder.h"
#include "sys/error.h"

/* In an argument, the directory that the job runs in. It has "source", "verbshim" and "build". */
#define JOB_DIR "@JOB_DIR@"

/* In the build directory, where an rpath to it is relative and so the same each time. */
#define JOB_LIBRARY "build/library"

/* Part of a project, built again with changes that leave the answers of its probes as they were. */
struct cmake_part {
	const char *name; /* of both a target and a component */
	const char *const *arguments; /* for CMake, after the job's */
	const char *const *own_files; /* beside the job's */
};

struct cmake_job {
	const struct builder *builder;
	const char *source; /* in the cache; NULL for verbshim itself */
	const char *library; /* in the cache: libnl for rdma-core, or cmocka for the kit; or NULL */
	const struct build_options *options;
	const char *const *arguments; /* for CMake, before the options' */
	const char *const *own_files; /* those of verbshim's that the build reads */
	const struct cmake_part *part; /* NULL for the whole project */
};

/* The result, the errors and *log are as build.h describes. */
char *cmake_job_run(const char *kind, const struct cmake_job *job, char **log, GError **error);

#endif

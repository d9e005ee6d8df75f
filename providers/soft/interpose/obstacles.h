/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* Tells the user, once in a run, of a program that the device can't get into. Keeps errno, and never allocates. */
#ifndef SOFT_INTERPOSE_OBSTACLES_H
#define SOFT_INTERPOSE_OBSTACLES_H

#include "interpose/carry.h"

/* Beside the file of tallies: a directory with an empty file for each thing that was said or examined. */
#define MARKS_PATH "%s-marks"

struct new_program {
	const char *path;
	char *const *argv; /* may be NULL */
	bool searches_path;
};

/* Sets omits_library for a program that can't load the device's library, and for qemu-user, whose guest has its own. */
void vshim_soft_examine(struct carrier *carrier, const struct new_program *program);

/* For this process, whose libibverbs has no write() commands. */
void vshim_soft_tell_of_ioctls(const struct carrier *carrier);

#endif

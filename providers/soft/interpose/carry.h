/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/*
 * Completes the environment of a new program with what the run needs there. The launcher and the device
 * both start programs so. Nothing here takes a lock or allocates, so a child of vfork() may call it.
 */
#ifndef SOFT_INTERPOSE_CARRY_H
#define SOFT_INTERPOSE_CARRY_H

#include <stdbool.h>
#include <stddef.h>

#define SETTINGS_PREFIX "VERBSHIM_"

/* The run's part of LD_PRELOAD, LD_LIBRARY_PATH and RDMAV_DRIVERS. */
#define PRELOAD_SETTING "VERBSHIM_PRELOAD"
#define LIBRARIES_SETTING "VERBSHIM_LIBRARIES"
#define PROVIDER_SETTING "VERBSHIM_PROVIDER"

/* For qemu-user's guests: the first two of those, and QEMU_LD_PREFIX. */
#define GUEST_PRELOAD_SETTING "VERBSHIM_GUEST_PRELOAD"
#define GUEST_LIBRARIES_SETTING "VERBSHIM_GUEST_LIBRARIES"
#define GUEST_ROOT_SETTING "VERBSHIM_GUEST_ROOT"

/* The ABIs of executable.h for which the run has a library, with commas between them. */
#define ABIS_SETTING "VERBSHIM_ABIS"

struct carrier {
	char *const *envp; /* as the program gave it; may be NULL */
	char *const *kept; /* the settings with which this process started; may be NULL */
	bool is_guest; /* this process runs under qemu-user */
	bool omits_library;
};

struct slice {
	const char *start; /* NULL if there is no such text */
	size_t length;
};

/* Returns whether the environment has lost the run's settings. One that has only been edited has not. */
bool vshim_soft_is_cleaned(char *const envp[]);

/* As getenv(), in that list, which may be NULL. */
const char *vshim_soft_lookup(char *const envp[], const char *name);

/* Returns the value that the new program will have, or NULL. */
const char *vshim_soft_carried(const struct carrier *carrier, const char *name);

/* Returns false outside a run, and for a program that leaves the run on purpose. */
bool vshim_soft_stays_in_run(const struct carrier *carrier);

/* Returns what the last NAME=VALUE of QEMU_SET_ENV gives that name. items may be NULL. */
struct slice vshim_soft_guest_value(const char *items, const char *name);

/* Returns where a list that colons or spaces divide has those entries, or NULL. */
const char *vshim_soft_find_entries(struct slice list, const char *entries);

/* Returns what start() does. Its envp is the carrier's own if that lacks nothing, or else is on the stack. */
int vshim_soft_carry(const struct carrier *carrier, int (*start)(void *call, char *const envp[]),
		     void *call);

#endif

/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* What a program's file tells of whether our libraries will get into it. */
#ifndef LAUNCH_REACH_H
#define LAUNCH_REACH_H

#include "sys/error.h"

/* Whether the program is a script, or is for the same CPU and libc as the device's library. */
bool reach_suits(const char *program, const char *device);

/* Fails if the program's DT_RPATH would load another libibverbs than source's, which is in libdir. */
bool reach_check_source(const char *program, const char *source, const char *libdir,
			GError **error);

#endif

/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* The run's settings, as this process started with them. They outlast clearenv(). */
#ifndef SOFT_INTERPOSE_ENVIRONMENT_H
#define SOFT_INTERPOSE_ENVIRONMENT_H

#include "interpose/carry.h"

/* For a program that this process starts with that environment. */
struct carrier vshim_soft_carrier(char *const envp[]);

#endif

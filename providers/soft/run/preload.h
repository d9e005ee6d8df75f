/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* The settings by which interpose/carry.h gets the run's libraries into each program. */
#ifndef SOFT_RUN_PRELOAD_H
#define SOFT_RUN_PRELOAD_H

#include <stdbool.h>

/* Takes the place of an outer run's device. If for_glibc is not NULL, this machine's programs load that. */
void preload_device(const char *fabric, const char *library, const char *for_glibc,
		    bool is_emulated);

/* Puts an rdma-core's directories before an outer run's. */
void preload_libraries(const char *directories);

#endif

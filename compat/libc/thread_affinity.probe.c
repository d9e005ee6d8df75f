// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#define _GNU_SOURCE
#include <pthread.h>

int (*volatile probe)(pthread_t, size_t, const cpu_set_t *) = pthread_setaffinity_np;

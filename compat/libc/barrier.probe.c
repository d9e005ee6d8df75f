// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#define _GNU_SOURCE
#include <pthread.h>

int (*volatile probe)(pthread_barrier_t *) = pthread_barrier_wait;

// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include <pthread.h>

int (*volatile probe)(pthread_t, void **) = pthread_join;

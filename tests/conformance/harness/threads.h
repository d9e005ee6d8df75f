/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* Cases that start a thread, or have a library start one. */
#ifndef CONFORMANCE_THREADS_H
#define CONFORMANCE_THREADS_H

#include "harness/case.h"

/*
 * As DONE(), for a call that may start a thread. Skips the case if the call fails because this system starts
 * none of libc's threads, as qemu-user starts none of LinuxThreads's. A lack of resources is still a failure.
 */
#define DONE_WITH_THREAD(call) check_done(skip_if_thread_refused(call), #call, __FILE__, __LINE__)

/* Returns the result, and keeps errno. */
int skip_if_thread_refused(int result);

#endif

/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
#ifndef CONFORMANCE_SESSION_H
#define CONFORMANCE_SESSION_H

#include "harness/case.h"

/* Meets the peer, and runs each chosen case with it, both ways. Prints TAP, and returns the exit status. */
int session_run(const struct test_case *cases, size_t count);

#endif

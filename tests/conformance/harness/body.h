/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* The inside of a case's process. */
#ifndef CONFORMANCE_BODY_H
#define CONFORMANCE_BODY_H

#include "harness/isolate.h"

/* In memory that the parent shares, so the parent can read it even if the process never ends. */
struct progress {
	enum { BEFORE_BODY, IN_BODY, AFTER_BODY } stage;
	enum verdict verdict; /* once AFTER_BODY */
	enum turn turn;
	char skip_reason[200];
};

/* The status of a process that has run its body. Any other is a library's or a sanitizer's. */
enum { STATUS_AFTER_BODY = 70 };

/* Runs the case and exits. All that the body prints goes to output, and nothing of cmocka's does. */
__attribute__((noreturn)) void body_run(const struct test_case *test, struct progress *progress,
					int output);

void body_set_turn(enum turn turn);

/* Ends a case that the peer has left. Its result is then the peer's. */
__attribute__((noreturn)) void body_abandon(void);

#endif

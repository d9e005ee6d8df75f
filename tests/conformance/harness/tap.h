/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* The suite's output, as docs/conformance.md describes it. */
#ifndef CONFORMANCE_TAP_H
#define CONFORMANCE_TAP_H

#include "harness/isolate.h"

void tap_start(void);
void tap_plan(size_t count);

/* The prefix goes before the case's name. The outcome's text is used up. */
void tap_result(const char *prefix, const struct test_case *test, struct outcome *outcome);

/* Both return the exit status, which is 0 only if a case passed and none failed. */
int tap_finish(void);
int tap_bail_out(const char *cause);

/* Formats a cause. The result is valid until the next call. */
__attribute__((format(printf, 1, 2))) const char *sentence(const char *format, ...);

#endif

/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
#ifndef DIAG_TAP_H
#define DIAG_TAP_H

#include <glib.h>
#include <stdbool.h>

#include "sys/text.h"

struct tap_counts {
	unsigned int passed, failed, skipped;
};

/*
 * Adds one program's results to counts, and the names of its failed tests to failures. False if it
 * printed no plan, or not as many results as it planned.
 */
bool tap_parse(const char *text, struct tap_counts *counts, string_list *failures);

#endif

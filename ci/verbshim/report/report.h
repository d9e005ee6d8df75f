/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* The model is report.json itself, which docs/report.md describes. Every writer works from it. */
#ifndef REPORT_REPORT_H
#define REPORT_REPORT_H

#include <jansson.h>
#include <stdio.h>

#include "sys/error.h"
#include "sys/text.h"

#define REPORT_FORMAT 1

/* Takes over cells. */
json_t *report_new(json_t *cells);

/* Bytes that are not UTF-8 become U+FFFD. */
void report_set(json_t *cell, const char *key, const char *value);
void report_set_list(json_t *cell, const char *key, string_list *values);
void report_set_tests(json_t *cell, unsigned int passed, unsigned int failed, unsigned int skipped);

/* "" if it is not there. */
const char *report_get(const json_t *cell, const char *key);

/* Of the cells that decide: the shim's, or, if there are none, the stock ones. */
struct tally {
	const char *variant;
	unsigned int passed, failed, skipped;
};

struct tally report_tally(const json_t *report);

/* Something passed, and nothing failed. */
bool report_passes(const json_t *report);

bool report_write(const json_t *report, const char *dir, GError **error);
void report_remove(const char *dir);
void report_print_table(const json_t *report, FILE *to);

#endif

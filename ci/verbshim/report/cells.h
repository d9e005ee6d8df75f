/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* The words for the matrix's cells, which its writers share. Each is printable, and is yet to be escaped. */
#ifndef REPORT_CELLS_H
#define REPORT_CELLS_H

#include "report/totals.h"

/* "shim cells: 5 passed, 0 failed, 1 skipped" */
char *report_headline(const json_t *report);

/* Of the same cells: "3 conformed, 2 only loaded, 0 only linked, 1 not built" */
char *report_levels(const json_t *report);

char *cell_title(const json_t *cell); /* "armhf-glibc 65.0 shim" */
char *cell_providers(const json_t *cell); /* "18 built, 9 moved data", or "4 of 18 built, ..." */
char *cell_reached(const json_t *cell); /* "loaded under qemu-arm" */
char *cell_tests(const json_t *cell); /* "41 passed, 11 skipped", or "-" */
char *cell_command(const json_t *cell); /* quoted for a shell */

/* Its reason, then each other check that did not pass. */
string_list *cell_notes(const json_t *cell);

/* For where there is little room: a cell that is only the comparison gives its reason alone. */
string_list *cell_brief_notes(const json_t *cell);

/* Targets down; across, each source's stock cell beside its shim cell. */
struct grid {
	json_t *rows; /* by target, then by column */
	json_t *columns; /* some cell of each, by a key of its own */
};

struct grid grid_of(const json_t *report);
void grid_clear(struct grid *grid);

#endif

/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* Prints the reports of check/report.h on the run's standard error, whatever the program does with its own. */
#ifndef SOFT_RUN_REPORTS_H
#define SOFT_RUN_REPORTS_H

#include "run/verdict.h"

/* Returns the FIFO on which they come. */
int reports_open(const struct tallies *tallies);

/* Those that have come. */
void reports_print(int fifo);

/* Prints the last. A process that outlives the run then prints its own. */
void reports_close(int fifo, const struct tallies *tallies);

#endif

/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* A device's known failures: a section for each, with its reason and its cases. */
#ifndef CONFORM_DEVIATIONS_H
#define CONFORM_DEVIATIONS_H

#include "report/report.h"

/* A path that is NULL stands for the file that we ship for that end's driver, if there is one. */
bool conform_apply_deviations(json_t *report, const char *own_path, const char *peer_path,
			      GError **error);

#endif

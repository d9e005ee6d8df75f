/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
#ifndef SOFT_RUN_FABRIC_H
#define SOFT_RUN_FABRIC_H

#include "run/request.h"

/* Creates the fabric's files, unless an earlier run has, and returns its card. */
const struct card *fabric_prepare(const char *fabric, struct card_request request);

#endif

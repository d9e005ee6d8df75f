/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* --trace: a line on standard error for each completion, and for the reason of each error. */
#ifndef SOFT_CHECK_TRACE_H
#define SOFT_CHECK_TRACE_H

#include "core/observer.h"

/* Follows "completes with". */
INTERNAL const char *wc_status_name(uint32_t status);

INTERNAL void trace_listen(struct observer *observer);

#endif

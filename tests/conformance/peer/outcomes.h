/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
#ifndef CONFORMANCE_OUTCOMES_H
#define CONFORMANCE_OUTCOMES_H

#include "harness/isolate.h"

/* Makes one outcome of a case's two. It passes only if both did, and its text says at which end it did not. */
void outcomes_merge(struct outcome *merged, const struct outcome *own, const struct outcome *peer);

#endif

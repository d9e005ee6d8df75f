/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* What two machines learn of each other before any case. */
#ifndef CONFORMANCE_GREETING_H
#define CONFORMANCE_GREETING_H

#include "peer/protocol.h"

void greeting_make(struct greeting *own, const struct test_case *cases, size_t count);

/* Returns NULL, or why the two can't run cases together. The peer's need not have been read whole. */
const char *greeting_compare_programs(const struct greeting *own, const struct greeting *peer);
const char *greeting_compare_devices(const struct greeting *own, const struct greeting *peer);

/* Sets peer_port, and narrows `chosen` and the time limit to what both machines will use. */
void greeting_adopt(const struct greeting *peer);

#endif

/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* Makes the faults of check/faults.h happen, and records those that have struck. */
#ifndef SOFT_CHECK_INJECTOR_H
#define SOFT_CHECK_INJECTOR_H

#include "check/tally.h"
#include "core/node.h"

struct injector {
	struct node *node;
	struct tally *tally;
	struct faults faults;

	/* How many of each the process has had. A partition counts WQEs and connect requests together. */
	uint32_t wqes, connects, wqes_and_connects, cm_messages, verbs[FALLIBLE_VERBS];
	struct timer partition_timer;
};

/* Reads the faults in the environment, and listens to the node's observer if there are any. Returns an errno. */
INTERNAL int injector_init(struct injector *injector, struct node *node, struct tally *tally);

#endif

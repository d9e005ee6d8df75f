/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/*
 * For a NIC whose provider posts and arms with no system call. Its doorbells are read when the program
 * calls a verb that we can wrap, and by the background thread for whatever else drives the queues.
 * Each function needs the engine's lock, and does nothing on another NIC.
 */
#ifndef SOFT_CORE_DOORBELL_H
#define SOFT_CORE_DOORBELL_H

#include "core/qp.h"

/* With the node locked, for a new QP. */
INTERNAL void doorbells_watch(struct qp *qp);

/* Each returns whether it found a new send WQE. */
INTERNAL bool qp_poll_doorbells(struct qp *qp);
INTERNAL bool engine_sweep_doorbells(struct engine *engine);

static inline bool engine_poll_doorbells(struct engine *engine)
{
	return engine->polled_qps.first && engine_sweep_doorbells(engine);
}

/* For the background thread, after each look: when it must poll again. */
INTERNAL int64_t doorbells_next_due(struct engine *engine);

#endif

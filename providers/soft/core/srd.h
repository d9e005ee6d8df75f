/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/*
 * SRD promises no order. A requester works through its SQ in order, so here WQEs change places in the SQ.
 * Only WQEs that the responders have not executed may move.
 */
#ifndef SOFT_CORE_SRD_H
#define SOFT_CORE_SRD_H

#include "core/qp.h"

/* After an RNR NAK and its rewind: puts the WQEs for other peers before those for the oldest WQE's. */
INTERNAL void srd_let_other_peers_pass(struct qp *qp);

/* For a WQE that has just been started: puts the WQE after it first. Returns false if there is none. */
INTERNAL bool srd_let_next_pass(struct qp *qp);

#endif

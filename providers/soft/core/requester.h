/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* Sends a QP's WQEs. A WQE stays in the program's queue until it completes, and is read from there. */
#ifndef SOFT_CORE_REQUESTER_H
#define SOFT_CORE_REQUESTER_H

#include "core/qp.h"

/* After a doorbell. */
INTERNAL int requester_post(struct qp *qp);

/* Whenever the QP may be able to go on. */
INTERNAL void requester_run(struct qp *qp);

/* A sender_resumer, for the QPs that wait for room in a ring. */
INTERNAL bool requester_resume(struct list *blocked);

/* Each rewinds the SQ to send again later, or fails the oldest WQE if its retries are used up. */
INTERNAL void requester_handle_ack_timeout(struct qp *qp);
INTERNAL void requester_handle_rnr_nak(struct qp *qp, uint32_t rnr_timer);

/* The same, for a QP with no recovery whose peer is in a partition. */
INTERNAL void requester_handle_partition(struct qp *qp);

/* For a QP with recovery. The first answers a NAK of a gap. The second starts the ACK timer, if that is due. */
INTERNAL void requester_retry(struct qp *qp);
INTERNAL void requester_await_ack(struct qp *qp);

/* With the node locked: the process at the link's other end has gone. */
INTERNAL void requesters_lose_link(struct link *link);

#endif

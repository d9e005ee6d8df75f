/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/*
 * Dynamic connections, by which DC and SRD are reliable though each WQE names its destination. An initiator
 * has one at a time. It sends a connect packet whenever nothing is outstanding, and then requests as on RC.
 * Each function needs the engine's lock.
 */
#ifndef SOFT_CORE_DYNAMIC_H
#define SOFT_CORE_DYNAMIC_H

#include "core/qp.h"

/* What a target keeps of one initiator, until that connects again or its process goes. */
struct dynamic_connection {
	struct list_item item; /* in its engine's bucket */
	const struct link *link;
	uint32_t source, psn;
	struct qp *target; /* NULL if the last connect was refused */
	struct responder responder;
};

/* Points an initiator that has nothing outstanding at the WQE's destination, and sends the connect packet. */
INTERNAL void dynamic_connect(struct qp *qp, const struct send_wqe *wqe, const struct av *av);
INTERNAL bool dynamic_is_connected_to(const struct qp *qp, const struct send_wqe *wqe,
				      const struct av *av);

/* For an initiator that stops. Its target gives back a receive WQE that a broken message holds. */
INTERNAL void dynamic_disconnect(const struct qp *qp);

/* Takes a connect packet. target is NULL if no QP is ready for one. */
INTERNAL void dynamic_accept(struct engine *engine, const struct link *link,
			     const struct packet *connect, struct qp *target);

/* Returns NULL unless the request's source is connected to that target. */
INTERNAL struct dynamic_connection *dynamic_find(const struct qp *target,
						 const struct packet *request);

/* Each ends connections. A receive WQE that one holds completes in error, unless the QP is discarding. */
INTERNAL void dynamic_drop_target(struct qp *target, bool discards);
INTERNAL void dynamic_drop_link(struct engine *engine, const struct link *link);

#endif

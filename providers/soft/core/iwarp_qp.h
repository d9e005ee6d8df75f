/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/*
 * An iWARP QP's states. Idle is RESET or INIT, and Closing is SQD. Only the CM moves a QP to RTS, and
 * nothing leads out of ERR. Each function needs the QP's engine locked, and the first two the CM's too.
 */
#ifndef SOFT_CORE_IWARP_QP_H
#define SOFT_CORE_IWARP_QP_H

#include "core/qp.h"

/* As qp_modify(). */
INTERNAL int iwarp_qp_modify(struct qp *qp, const struct qp_attr *attr, uint32_t mask);

/* Moves an idle QP to RTS, with the peer, PSNs and read depths of attr. Returns an errno. */
INTERNAL int iwarp_qp_start(struct qp *qp, struct link *link, const struct av *av,
			    const struct qp_attr *attr, bool holds_sq);
INTERNAL void iwarp_qp_release_sq(struct qp *qp);

/* A graceful close: flushes both queues, and leaves the QP in Closing. */
INTERNAL void iwarp_qp_close(struct qp *qp);

#endif

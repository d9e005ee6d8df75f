/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* Makes a request of a WQE's next segment, and writes the request to a flow. */
#ifndef SOFT_CORE_TRANSMIT_H
#define SOFT_CORE_TRANSMIT_H

#include "core/qp.h"

enum send_result { SEND_STOPPED, SEND_SEGMENT_DONE, SEND_WQE_DONE };

/* WQEs complete in order, so one that can't be sent fails only when those before it are done. */
INTERNAL enum send_result defer_wqe_error(struct qp *qp, enum ib_wc_status status);

/* For a WQE that names its destination. */
INTERNAL enum ib_wc_status wqe_find_av(const struct qp *qp, const struct send_wqe *wqe,
				       struct av *av);

/* Fills in all but the RETH or the DETH. */
INTERNAL void request_init(struct packet *packet, const struct qp *qp, const struct send_wqe *wqe,
			   const struct av *av);

/*
 * av is a datagram's, and otherwise NULL. A multicast packet's payload starts with its MGID. is_impaired says
 * that recovery_judge_request() has decided the packet's fate. Returns whether the packet has gone.
 */
INTERNAL bool request_send(struct qp *qp, struct flow *flow, const struct send_wqe *wqe,
			   const struct packet *packet, const struct av *av, bool is_impaired);

/* Only if is_captured(): shows a capture the request, though no process is there to take it. */
INTERNAL void request_send_to_nobody(struct qp *qp, const struct send_wqe *wqe,
				     const struct packet *packet, const struct av *av);

#endif

/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/*
 * An XRC initiator sends RC's packets, but straight to the engine that has the WQE's SRQ, whose number says
 * where that is. A connect packet names the SRQ for the requests of one attempt. Only one engine at a time has
 * requests outstanding, so all are executed in order.
 */
#ifndef SOFT_CORE_XRC_INITIATOR_H
#define SOFT_CORE_XRC_INITIATOR_H

#include "core/qp.h"

/* Points the QP's flow at the WQE's SRQ. Returns false if the WQEs before must complete first. */
INTERNAL bool xrc_route(struct qp *qp, const struct send_wqe *wqe);

#endif

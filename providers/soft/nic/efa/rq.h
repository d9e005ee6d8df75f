/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
#ifndef SOFT_NIC_EFA_RQ_H
#define SOFT_NIC_EFA_RQ_H

#include "nic/efa/queues.h"

/* A WQE's wr_id is its req_id, and this bit if the WQE is malformed. */
enum { EFA_RECV_MALFORMED = 1 << 16 };

INTERNAL bool efa_take_recv_wqe(struct qp *qp, struct recv_wqe *wqe);

#endif

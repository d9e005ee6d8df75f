/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* The requester of a UD QP. */
#ifndef SOFT_CORE_DATAGRAM_H
#define SOFT_CORE_DATAGRAM_H

#include "core/transmit.h"

INTERNAL enum send_result send_ud(struct qp *qp, const struct send_wqe *wqe);

#endif

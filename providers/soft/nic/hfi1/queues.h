/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* The provider maps each CQ, RQ and SRQ. An SQ is the driver's own. */
#ifndef SOFT_NIC_HFI1_QUEUES_H
#define SOFT_NIC_HFI1_QUEUES_H

#include "core/qp.h"
#include "nic/hfi1/ring.h"

struct hfi1_cq {
	struct cq cq;
	struct hfi1_ring ring;
};

struct hfi1_srq {
	struct srq srq;
	struct hfi1_ring ring;
};

/* A slot is the start of a struct send_wqe, up to the QP's last SGE. One is always left empty. */
struct hfi1_sq {
	uint8_t *start;
	uint32_t slots, slot_size, tail;
};

struct hfi1_qp {
	struct qp qp;
	struct hfi1_sq sq;
	struct hfi1_ring rq;
};

#define to_hfi1(object) ((struct hfi1_##object *)(object))

#endif

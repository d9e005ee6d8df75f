/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
#ifndef TESTS_DEVICE_IRDMA_QP_H
#define TESTS_DEVICE_IRDMA_QP_H

#include "rc.h"

enum { SGES = 13, INLINE = 101 };

/* An RC QP in INIT, which takes the card's longest WQEs and signals all. Its SQ has 512 quanta. */
static inline struct ibv_qp *new_wide_qp(struct ibv_pd *pd, struct ibv_cq *send_cq,
					 struct ibv_cq *recv_cq)
{
	struct ibv_qp_init_attr init = { .send_cq = send_cq,
					 .recv_cq = recv_cq,
					 .cap = { 16, 15, SGES, SGES, INLINE },
					 .qp_type = IBV_QPT_RC,
					 .sq_sig_all = 1 };
	struct ibv_qp_attr attr = { IBV_QPS_INIT, .qp_access_flags = RC_ACCESS, .port_num = 1 };
	struct ibv_qp *qp = ibv_create_qp(pd, &init);

	CHECK(qp &&
	      !ibv_modify_qp(qp, &attr,
			     IBV_QP_STATE | IBV_QP_PKEY_INDEX | IBV_QP_PORT | IBV_QP_ACCESS_FLAGS));
	return qp;
}

#endif

/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* The least that connects two RC QPs on the software device. */
#ifndef TESTS_STRESS_RC_H
#define TESTS_STRESS_RC_H

#include <infiniband/verbs.h>

#include "check.h"

#define RC_ACCESS (IBV_ACCESS_LOCAL_WRITE | IBV_ACCESS_REMOTE_WRITE | IBV_ACCESS_REMOTE_READ)

static inline struct ibv_pd *open_pd(void)
{
	struct ibv_device **devices = ibv_get_device_list(NULL);
	struct ibv_context *context = devices && *devices ? ibv_open_device(*devices) : NULL;
	struct ibv_pd *pd = context ? ibv_alloc_pd(context) : NULL;

	CHECK(pd);
	ibv_free_device_list(devices);
	return pd;
}

static inline struct ibv_cq *new_cq(struct ibv_pd *pd, int entries,
				    struct ibv_comp_channel *channel)
{
	struct ibv_cq *cq = ibv_create_cq(pd->context, entries, NULL, channel, 0);

	CHECK(cq);
	return cq;
}

static inline struct ibv_mr *new_mr(struct ibv_pd *pd, size_t size)
{
	struct ibv_mr *mr = ibv_reg_mr(pd, calloc(1, size), size, RC_ACCESS);

	CHECK(mr);
	return mr;
}

/* This and the next leave it in INIT. */
static inline struct ibv_qp *new_qp_with(struct ibv_pd *pd, struct ibv_qp_init_attr *init)
{
	struct ibv_qp_attr attr = { IBV_QPS_INIT, .qp_access_flags = RC_ACCESS, .port_num = 1 };
	struct ibv_qp *qp = ibv_create_qp(pd, init);

	CHECK(qp &&
	      !ibv_modify_qp(qp, &attr,
			     IBV_QP_STATE | IBV_QP_PKEY_INDEX | IBV_QP_PORT | IBV_QP_ACCESS_FLAGS));
	return qp;
}

static inline struct ibv_qp *new_qp(struct ibv_pd *pd, struct ibv_cq *send_cq,
				    struct ibv_cq *recv_cq, struct ibv_srq *srq)
{
	struct ibv_qp_init_attr init = { NULL,	     send_cq, recv_cq, srq, { 3, 3, 1, 1, 0 },
					 IBV_QPT_RC, 1 };

	return new_qp_with(pd, &init);
}

static inline void connect_qp(struct ibv_qp *qp, uint32_t peer, uint8_t rnr_timer)
{
	struct ibv_qp_attr attr = { IBV_QPS_RTR,
				    .path_mtu = IBV_MTU_1024,
				    .dest_qp_num = peer,
				    .ah_attr = { .is_global = 1, .port_num = 1 },
				    .max_rd_atomic = 1,
				    .max_dest_rd_atomic = 1,
				    .min_rnr_timer = rnr_timer,
				    .timeout = 14,
				    .retry_cnt = 7,
				    .rnr_retry = 7 };
	struct ibv_port_attr port;

	CHECK(!ibv_query_port(qp->context, 1, &port));
	attr.ah_attr.dlid = port.lid;
	CHECK(!ibv_query_gid(qp->context, 1, 0, &attr.ah_attr.grh.dgid));
	CHECK(!ibv_modify_qp(qp, &attr,
			     IBV_QP_STATE | IBV_QP_AV | IBV_QP_PATH_MTU | IBV_QP_DEST_QPN |
				     IBV_QP_RQ_PSN | IBV_QP_MAX_DEST_RD_ATOMIC |
				     IBV_QP_MIN_RNR_TIMER));
	attr.qp_state = IBV_QPS_RTS;
	CHECK(!ibv_modify_qp(qp, &attr,
			     IBV_QP_STATE | IBV_QP_SQ_PSN | IBV_QP_TIMEOUT | IBV_QP_RETRY_CNT |
				     IBV_QP_RNR_RETRY | IBV_QP_MAX_QP_RD_ATOMIC));
}

static inline struct ibv_sge sge_of(const struct ibv_mr *mr, size_t offset, uint32_t length)
{
	return (struct ibv_sge){ (uintptr_t)mr->addr + offset, length, mr->lkey };
}

static inline void post_recv(struct ibv_qp *qp, struct ibv_sge sge, uint64_t wr_id)
{
	struct ibv_recv_wr *bad;

	CHECK(!ibv_post_recv(qp, &(struct ibv_recv_wr){ wr_id, NULL, &sge, 1 }, &bad));
}

static inline void post_send(struct ibv_qp *qp, struct ibv_sge sge, struct ibv_send_wr wr)
{
	struct ibv_send_wr *bad;

	wr.sg_list = &sge;
	wr.num_sge = 1;
	CHECK(!ibv_post_send(qp, &wr, &bad));
}

#define SEND ((struct ibv_send_wr){ .opcode = IBV_WR_SEND })

static inline struct ibv_wc await_success(struct ibv_cq *cq)
{
	struct ibv_wc wc;

	while (!ibv_poll_cq(cq, 1, &wc))
		;
	CHECK(wc.status == IBV_WC_SUCCESS);
	return wc;
}

#endif

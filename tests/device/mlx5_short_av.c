// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/*
 * Sends a datagram to its own QP, in a WQE whose address vector ends at rlid. The provider never writes one.
 * Prints the status of the first completion.
 */
#include <infiniband/mlx5dv.h>
#include <string.h>

#include "rc.h"

enum { QKEY = 0x1234, SL = 3, GRH = 40, LENGTH = 24, DS = 16 };

struct wqe {
	struct mlx5_wqe_ctrl_seg ctrl;
	uint8_t av[DS];
	struct mlx5_wqe_data_seg data;
};

static struct ibv_qp *new_ud_qp(struct ibv_pd *pd, struct ibv_cq *cq)
{
	struct ibv_qp_init_attr init = { NULL, cq, cq, NULL, { 1, 1, 1, 1, 0 }, IBV_QPT_UD, 0 };
	struct ibv_qp_attr attr = { IBV_QPS_INIT, .qkey = QKEY, .port_num = 1 };
	struct ibv_qp *qp = ibv_create_qp(pd, &init);

	CHECK(qp && !ibv_modify_qp(qp, &attr,
				   IBV_QP_STATE | IBV_QP_PKEY_INDEX | IBV_QP_PORT | IBV_QP_QKEY));
	attr.qp_state = IBV_QPS_RTR;
	CHECK(!ibv_modify_qp(qp, &attr, IBV_QP_STATE));
	attr.qp_state = IBV_QPS_RTS;
	CHECK(!ibv_modify_qp(qp, &attr, IBV_QP_STATE | IBV_QP_SQ_PSN));
	return qp;
}

static void post_short(struct ibv_qp *qp, const struct ibv_mr *mr, uint16_t lid)
{
	struct mlx5_wqe_av av = { .key.qkey.qkey = htobe32(QKEY),
				  .dqp_dct = htobe32(qp->qp_num),
				  .stat_rate_sl = SL,
				  .rlid = htobe16(lid) };
	struct mlx5dv_qp rings = { 0 };
	struct wqe *wqe;

	CHECK(!mlx5dv_init_obj(&(struct mlx5dv_obj){ .qp = { qp, &rings } }, MLX5DV_OBJ_QP));
	wqe = rings.sq.buf;
	mlx5dv_set_ctrl_seg(&wqe->ctrl, 0, MLX5_OPCODE_SEND, 0, qp->qp_num, 0, sizeof(*wqe) / DS, 0,
			    0);
	memcpy(wqe->av, &av, sizeof(wqe->av));
	mlx5dv_set_data_seg(&wqe->data, LENGTH, mr->lkey, (uintptr_t)mr->addr);
	__atomic_store_n(&rings.dbrec[MLX5_SND_DBR], htobe32(1), __ATOMIC_RELEASE);
}

int main(void)
{
	struct ibv_pd *pd = open_pd();
	struct ibv_cq *cq = new_cq(pd, 2, NULL);
	struct ibv_mr *mr = new_mr(pd, LENGTH + GRH + LENGTH);
	struct ibv_qp *qp = new_ud_qp(pd, cq);
	uint8_t *bytes = mr->addr;
	struct ibv_port_attr port;
	struct ibv_wc wc;

	for (size_t i = 0; i < LENGTH; i++)
		bytes[i] = (uint8_t)(i + 1);
	CHECK(!ibv_query_port(pd->context, 1, &port));
	post_recv(qp, sge_of(mr, LENGTH, GRH + LENGTH), 0);
	post_short(qp, mr, port.lid);
	while (!ibv_poll_cq(cq, 1, &wc))
		;
	puts(ibv_wc_status_str(wc.status));
	if (wc.status)
		return 0;
	CHECK(wc.slid == port.lid && wc.sl == SL && wc.src_qp == qp->qp_num);
	CHECK(!(wc.wc_flags & IBV_WC_GRH) && wc.byte_len == GRH + LENGTH);
	CHECK(!memcmp(bytes, bytes + LENGTH + GRH, LENGTH));
	return 0;
}

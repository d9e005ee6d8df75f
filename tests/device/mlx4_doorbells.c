// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/*
 * mlx4_doorbells FIELD: tells the check of barriers of an MMIO store, as a checking build of the provider
 * would. That field of the store disagrees with the rings, unless it is "nothing".
 */
#include <infiniband/mlx4dv.h>
#include <stdbool.h>
#include <string.h>

#include "../../providers/soft/check/include/barrier_hooks.h"
#include "rc.h"

#pragma weak vshim_soft_hook

static const char *spoilt;

static bool spoils(const char *field)
{
	return !strcmp(spoilt, field);
}

static void store(const uint8_t *address, const void *data, size_t size)
{
	vshim_soft_hook(&(struct vshim_site){ VSHIM_HOOK_MMIO_WRITE, __LINE__, __FILE__, __func__ },
			address, data, size);
}

/* Of the last two WQEs, each of which went by BlueFlame. Only a store's place in its page matters. */
static void store_wqe(const uint8_t *page, const struct mlx4dv_qp *rings)
{
	const uint8_t *sq = (uint8_t *)rings->buf.buf + rings->sq.offset;
	union {
		struct mlx4_wqe_ctrl_seg ctrl;
		uint8_t bytes[128];
	} wqe;

	memcpy(&wqe, sq + (spoils("index") ? 0 : sizeof(wqe)), sizeof(wqe));
	wqe.ctrl.bf_qpn ^= htobe32(spoils("bf_qpn") << 8);
	wqe.bytes[sizeof(wqe) - 1] ^= spoils("bytes");
	store(page, &wqe, spoils("size") ? sizeof(wqe) / 2 : sizeof(wqe));
}

int main(int argc, char **argv)
{
	struct ibv_pd *pd = open_pd();
	struct ibv_cq *cq = new_cq(pd, 7, NULL);
	struct ibv_qp_init_attr init = { NULL, cq, cq, NULL, { 3, 3, 1, 1, 64 }, IBV_QPT_RC, 0 };
	struct ibv_qp_attr attr = { IBV_QPS_INIT, .qp_access_flags = RC_ACCESS, .port_num = 1 };
	struct ibv_qp *qp = ibv_create_qp(pd, &init);
	struct ibv_mr *mr = new_mr(pd, 64);
	struct mlx4dv_cq completions = { 0 };
	struct mlx4dv_qp rings = { 0 };
	__be32 doorbell[2];
	const uint8_t *uar;

	CHECK(argc == 2 && vshim_soft_hook && qp &&
	      !ibv_modify_qp(qp, &attr,
			     IBV_QP_STATE | IBV_QP_PKEY_INDEX | IBV_QP_PORT | IBV_QP_ACCESS_FLAGS));
	spoilt = argv[1];
	connect_qp(qp, qp->qp_num, 0);
	for (int i = 0; i < 2; i++)
		post_send(qp, sge_of(mr, 0, 64),
			  (struct ibv_send_wr){ .opcode = IBV_WR_RDMA_WRITE,
						.send_flags = IBV_SEND_INLINE,
						.wr.rdma = { (uintptr_t)mr->addr, mr->rkey } });
	CHECK(!ibv_req_notify_cq(cq, 0));
	CHECK(!mlx4dv_init_obj(
		&(struct mlx4dv_obj){ .qp = { qp, &rings }, .cq = { cq, &completions } },
		MLX4DV_OBJ_QP | MLX4DV_OBJ_CQ));
	uar = (uint8_t *)rings.sdb - MLX4_SEND_DOORBELL;

	doorbell[0] = rings.doorbell_qpn ^ htobe32(spoils("qpn") << 8);
	store(uar + (spoils("address") ? 0 : MLX4_SEND_DOORBELL), doorbell, sizeof(*doorbell));
	doorbell[0] = htobe32(1 << 28 | MLX4_CQ_DB_REQ_NOT | (completions.cqn + spoils("cqn")));
	doorbell[1] = htobe32(spoils("ci"));
	store(uar + MLX4_CQ_DOORBELL, doorbell, sizeof(doorbell));
	store_wqe(uar, &rings);
	return 0;
}

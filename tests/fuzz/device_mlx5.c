// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/*
 * What a program may write in an mlx5 QP's rings and doorbell records. Each ring and the MR is a block of
 * its own, so AddressSanitizer sees any access outside them.
 */
#include "core/doorbell.h"
#include "core/progress.h"
#include "core/qp_verbs.h"
#include "fuzz.h"
#include "lone_node.h"
#include "nic/mlx5/queues.h"

#include <rdma/mlx5-abi.h>

enum { MR_SIZE = 100, WQEBBS = 8, RECV_WQES = 2, RECV_SHIFT = 5, CQES = 16 };

struct input {
	uint8_t type, steers;
	__be32 qp_record[2], cq_record[2];
	uint8_t queues[(RECV_WQES << RECV_SHIFT) + WQEBBS * MLX5_WQEBB];
};

#define UDATA(command) (&(struct udata){ .in = (void *)&(command), .in_size = sizeof(command) })

/* The fuzzer would seldom guess a control segment or a key. */
static void steer(struct mlx5_qp *qp, const struct mr *mr)
{
	for (uint32_t index = 0; index < WQEBBS; index++) {
		struct mlx5_ctrl_seg *ctrl = dma_slot(&qp->sq, index);

		ctrl->opmod_idx_opcode =
			htobe32(index << 8 | (be32toh(ctrl->opmod_idx_opcode) & 0x3f));
		ctrl->qpn_ds = htobe32(qp->qp.qpn << 8 | (be32toh(ctrl->qpn_ds) & 0xf));
	}
	for (struct mlx5_data_seg *data = (void *)qp->rq.start;
	     (uint8_t *)data < qp->sq.start + (size_t)WQEBBS * MLX5_WQEBB; data++)
		if (data->lkey == UINT32_MAX)
			*data = (struct mlx5_data_seg){ data->byte_count & htobe32(0x7f),
							htobe32(mr->key),
							data->addr & htobe64(0x7f) };
	qp->record[MLX5_SND_DBR] &= htobe32(WQEBBS - 1);
}

static void run(struct uapi *uapi, struct input *input, void *queues, void *cqes, uint8_t *memory)
{
	struct mlx5_ib_create_cq cq_command = { .buf_addr = (uintptr_t)cqes,
						.db_addr = (uintptr_t)input->cq_record,
						.cqe_size = sizeof(struct mlx5_cqe64) };
	struct mlx5_ib_create_qp qp_command = { .buf_addr = (uintptr_t)queues,
						.db_addr = (uintptr_t)input->qp_record,
						.sq_wqe_count = WQEBBS,
						.rq_wqe_count = RECV_WQES,
						.rq_wqe_shift = RECV_SHIFT };
	struct qp_init_attr init = { .type = IB_QPT_RC + input->type % 3 };
	struct node *node = &uapi->node;
	struct context *context;
	struct object *pd;
	struct qp *qp;
	struct mr *mr;
	int fd;

	CHECK(!file_open_context(uapi, 0, &fd));
	context = file_at(uapi, fd)->context;
	pd = object_create(OBJECT_PD, sizeof(*pd), context, NULL);
	CHECK(pd && !cq_create(context, CQES - 1, NULL, UDATA(cq_command), &init.send_cq));
	init.recv_cq = init.send_cq;
	CHECK(!qp_create(pd, &init, UDATA(qp_command), &qp) && (mr = mr_create(pd, MR_TYPE_MR)));
	lone_mr_cover(mr, memory, MR_SIZE);
	qp->attr = (struct qp_attr){ .qp_state = IB_QPS_RTS,
				     .qp_access_flags = IB_ACCESS_REMOTE,
				     .dest_qp_num = qp->qpn,
				     .path_mtu = IB_MTU_256,
				     .max_rd_atomic = 1,
				     .max_dest_rd_atomic = 1 };
	qp->flow =
		flow_get(&qp->engine->endpoint, node->fabric.link_to[node->fabric.claims.node], 0);

	/* A flush makes a CQE for each receive that the record announces. */
	input->qp_record[MLX5_RCV_DBR] &= htobe32(0xff);
	if (input->steers & 1)
		steer(to_mlx5(qp), mr);
	node_lock(node);
	engine_poll_doorbells(qp->engine);
	node_progress_and_unlock(node);
}

int LLVMFuzzerTestOneInput(const char *data, size_t size)
{
	struct uapi *uapi = lone_node_start((struct description){ 0 });
	uint8_t *memory = calloc(1, MR_SIZE);
	struct input input = { 0 };
	void *queues = aligned_alloc(MLX5_WQEBB, sizeof(input.queues));
	void *cqes = aligned_alloc(MLX5_WQEBB, CQES * sizeof(struct mlx5_cqe64));

	CHECK(memory && queues && cqes);
	memcpy(&input, data, min(size, sizeof(input)));
	memcpy(queues, input.queues, sizeof(input.queues));
	node_set_nic(&uapi->node, &vshim_mlx5_nic);
	uapi->node.fabric.description.link = input.steers & 2 ? LINK_INFINIBAND : LINK_ROCE;
	run(uapi, &input, queues, cqes, memory);
	lone_node_stop(uapi);
	free(cqes);
	free(queues);
	free(memory);
	return 0;
}

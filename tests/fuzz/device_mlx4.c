// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/*
 * What a program may write in an mlx4 QP's rings and doorbell records, and in its SRQ's. Each ring and the
 * MR is a block of its own, so AddressSanitizer sees any access outside them.
 */
#include "core/doorbell.h"
#include "core/progress.h"
#include "core/qp_verbs.h"
#include "fuzz.h"
#include "lone_node.h"
#include "nic/mlx4/queues.h"

#include <rdma/mlx4-abi.h>

enum {
	MR_SIZE = 100,
	SQ_SHIFT = 7,
	LOG_WQES = 1,
	WQES = 1 << LOG_WQES,
	CQES = 4,
	RECV_STRIDE = 32
};
enum { STEERS = 1, HAS_SRQ = 2 };

struct input {
	uint8_t type, flags;
	__be32 rq_record;
	_Alignas(8) __be32 cq_record[2];
	uint8_t queues[(WQES << SQ_SHIFT) + WQES * RECV_STRIDE];
};

#define UDATA(command) (&(struct udata){ .in = (void *)&(command), .in_size = sizeof(command) })

/* The fuzzer would seldom guess a control segment, an address vector's PD, or a key. */
static void steer(struct input *input, struct mlx4_qp *qp, const struct mr *mr)
{
	for (struct mlx4_data_seg *data = (void *)qp->sq.start;
	     (uint8_t *)data < qp->sq.start + sizeof(input->queues); data++)
		if (data->lkey == UINT32_MAX)
			*data = (struct mlx4_data_seg){ data->byte_count & htobe32(0x7f),
							htobe32(mr->key),
							data->addr & htobe64(0x7f) };
	for (uint32_t index = 0; index < WQES; index++) {
		struct mlx4_ctrl_seg *ctrl = dma_slot(&qp->sq, index);

		ctrl->owner_opcode &= htobe32(MLX4_WQE_OWNER | MLX4_OPCODE_MASK);
		ctrl->qpn_fence_size &= htobe32(MLX4_CTRL_FENCE | 0xf);
		ctrl->srcrb_flags &= htobe32(MLX4_CTRL_SOLICIT | MLX4_CTRL_CQ_UPDATE);
		if (qp->qp.type == IB_QPT_UD)
			((struct mlx4_datagram_seg *)(ctrl + 1))->port_pd =
				htobe32(PORT_NUM << MLX4_AV_PORT_SHIFT | qp->qp.object.pd->handle);
	}
	input->rq_record &= htobe32(3);
	input->cq_record[MLX4_CQ_SET_CI] = 0;
}

static struct qp *create_qp(struct object *pd, struct input *input, uint8_t *queues, void *cqes)
{
	struct mlx4_ib_create_cq cq_command = { (uintptr_t)cqes, (uintptr_t)input->cq_record };
	struct mlx4_ib_create_srq srq_command = { (uintptr_t)(queues + (WQES << SQ_SHIFT)),
						  (uintptr_t)&input->rq_record };
	struct mlx4_ib_create_qp qp_command = { .buf_addr = (uintptr_t)queues,
						.db_addr = (uintptr_t)&input->rq_record,
						.log_sq_bb_count = LOG_WQES,
						.log_sq_stride = SQ_SHIFT };
	struct qp_init_attr init = { .type = IB_QPT_RC + input->type % 3,
				     .cap = { .max_recv_wr = WQES,
					      .max_recv_sge = RECV_STRIDE / MLX4_DS } };
	struct qp *qp;

	CHECK(!cq_create(pd->context, CQES - 1, NULL, UDATA(cq_command), &init.send_cq));
	init.recv_cq = init.send_cq;
	CHECK(!(input->flags & HAS_SRQ) ||
	      !srq_create(pd, WQES - 1, 1, UDATA(srq_command), &init.srq));
	CHECK(!qp_create(pd, &init, UDATA(qp_command), &qp));
	return qp;
}

static void run(struct uapi *uapi, struct input *input, void *queues, void *cqes, uint8_t *memory)
{
	struct node *node = &uapi->node;
	struct context *context;
	struct object *pd;
	struct qp *qp;
	struct mr *mr;
	int fd;

	CHECK(!file_open_context(uapi, 0, &fd));
	context = file_at(uapi, fd)->context;
	CHECK(!node->nic->alloc_ucontext(context, &(struct udata){ 0 }));
	pd = object_create(OBJECT_PD, sizeof(*pd), context, NULL);
	CHECK(pd && (mr = mr_create(pd, MR_TYPE_MR)));
	lone_mr_cover(mr, memory, MR_SIZE);
	qp = create_qp(pd, input, queues, cqes);
	qp->attr = (struct qp_attr){ .qp_state = IB_QPS_RTS,
				     .qp_access_flags = IB_ACCESS_REMOTE,
				     .dest_qp_num = qp->qpn,
				     .port_num = PORT_NUM,
				     .path_mtu = IB_MTU_256,
				     .max_rd_atomic = 1,
				     .max_dest_rd_atomic = 1 };
	qp->flow =
		flow_get(&qp->engine->endpoint, node->fabric.link_to[node->fabric.claims.node], 0);
	if (input->flags & STEERS)
		steer(input, to_mlx4(qp), mr);
	node_lock(node);
	engine_poll_doorbells(qp->engine);
	node_progress_and_unlock(node);
}

int LLVMFuzzerTestOneInput(const char *data, size_t size)
{
	struct uapi *uapi = lone_node_start((struct description){ 0 });
	uint8_t *memory = calloc(1, MR_SIZE);
	struct input input = { 0 };
	void *queues = aligned_alloc(MLX4_CHUNK, sizeof(input.queues));
	void *cqes = aligned_alloc(MLX4_CQE_STRIDE, (size_t)CQES * MLX4_CQE_STRIDE);

	CHECK(memory && queues && cqes);
	memcpy(&input, data, min(size, sizeof(input)));
	memcpy(queues, input.queues, sizeof(input.queues));
	node_set_nic(&uapi->node, &vshim_mlx4_nic);
	run(uapi, &input, queues, cqes, memory);
	lone_node_stop(uapi);
	free(cqes);
	free(queues);
	free(memory);
	return 0;
}

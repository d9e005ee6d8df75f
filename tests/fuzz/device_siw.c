// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/*
 * What a program may write in a siw QP's rings and CQ. The QP is its own peer, and the MR is a block of its
 * own, so AddressSanitizer sees any access outside that.
 */
#include "core/iwarp_qp.h"
#include "core/progress.h"
#include "core/qp_verbs.h"
#include "core/requester.h"
#include "fuzz.h"
#include "lone_node.h"
#include "nic/siw/queues.h"

enum { MR_SIZE = 100, SEND_WQES = 2, RECV_WQES = 2, CQES = 2 };

struct input {
	uint64_t steers;
	struct siw_sqe sq[SEND_WQES];
	struct siw_rqe rq[RECV_WQES];
	struct {
		struct siw_cqe slots[CQES];
		struct siw_cq_control control;
	} cq;
};

/* The fuzzer would seldom guess a key. */
static void steer_sges(struct siw_sge *sges, const struct mr *mr)
{
	for (size_t i = 0; i < SIW_SGES; i++)
		sges[i] = (struct siw_sge){ sges[i].laddr % 128, sges[i].length % 128, mr->key };
}

static void steer(struct input *input, const struct mr *mr)
{
	for (struct siw_sqe *sqe = input->sq; sqe < input->sq + SEND_WQES; sqe++) {
		sqe->flags = sqe->flags % 32 | SIW_VALID;
		sqe->opcode %= 4;
		sqe->num_sge %= 8;
		sqe->raddr %= 128;
		sqe->rkey = mr->key;
		steer_sges(sqe->sge, mr);
	}
	for (struct siw_rqe *rqe = input->rq; rqe < input->rq + RECV_WQES; rqe++) {
		rqe->flags = SIW_VALID;
		rqe->num_sge %= 8;
		steer_sges(rqe->sge, mr);
	}
}

static void run(struct uapi *uapi, struct input *input, uint8_t *memory)
{
	struct qp_init_attr init = { .type = IB_QPT_RC, .cap = { SEND_WQES, RECV_WQES, 1, 1, 0 } };
	struct qp_attr attr = { .max_rd_atomic = 1, .max_dest_rd_atomic = 1 };
	struct node *node = &uapi->node;
	struct context *context;
	struct object *pd;
	struct cq *cq;
	struct qp *qp;
	struct mr *mr;
	int fd;

	CHECK(!file_open_context(uapi, 0, &fd));
	context = file_at(uapi, fd)->context;
	pd = object_create(OBJECT_PD, sizeof(*pd), context, NULL);
	CHECK(pd && !cq_create(context, CQES, NULL, &(struct udata){ 0 }, &cq));
	init.send_cq = init.recv_cq = cq;
	CHECK(!qp_create(pd, &init, &(struct udata){ 0 }, &qp) && (mr = mr_create(pd, MR_TYPE_MR)));
	lone_mr_cover(mr, memory, MR_SIZE);
	if (input->steers & 1)
		steer(input, mr);
	memcpy(siw_slot(&to_siw(qp)->sq, 0), input->sq, sizeof(input->sq));
	memcpy(siw_slot(&to_siw(qp)->rq, 0), input->rq, sizeof(input->rq));
	memcpy(siw_slot(&to_siw(cq)->ring, 0), &input->cq, sizeof(input->cq));
	attr.dest_qp_num = qp->qpn;
	node_lock(node);
	CHECK(!iwarp_qp_start(qp, node->fabric.link_to[node->fabric.claims.node], &(struct av){ 0 },
			      &attr, false));
	requester_post(qp);
	node_progress_and_unlock(node);
}

int LLVMFuzzerTestOneInput(const char *data, size_t size)
{
	struct uapi *uapi = lone_node_start((struct description){ .link = LINK_IWARP });
	uint8_t *memory = calloc(1, MR_SIZE);
	struct input input = { 0 };

	CHECK(memory);
	memcpy(&input, data, min(size, sizeof(input)));
	node_set_nic(&uapi->node, &vshim_siw_nic);
	run(uapi, &input, memory);
	lone_node_stop(uapi);
	free(memory);
	return 0;
}

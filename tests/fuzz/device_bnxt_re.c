// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/*
 * What a program may write in a bnxt_re QP's rings and in its doorbell register. Each ring and the MR is a
 * block of its own, so AddressSanitizer sees any access outside them.
 */
#include "core/doorbell.h"
#include "core/progress.h"
#include "core/qp_verbs.h"
#include "core/shared_doorbell.h"
#include "fuzz.h"
#include "lone_node.h"
#include "nic/bnxt_re/queues.h"

#include <rdma/bnxt_re-abi.h>

enum { MR_SIZE = 100, SQ_WQES = 256, SENDS = 2, RECV_WQES = 2, CQES = 4, DOORBELLS = 6 };
enum { HAS_SRQ = 1, IS_UD = 2, STEERS = 4 };

/* queue is 0 for the QP, 1 for its CQ, and 2 for whatever takes its receives. */
struct ringing {
	uint8_t queue, type, index, posted;
};

struct input {
	uint8_t mode;
	struct ringing doorbells[DOORBELLS];
	struct bnxt_re_psn_search psn_search[SENDS];
	struct bnxt_re_wqe sq[SENDS], rq[RECV_WQES];
};

struct blocks {
	struct bnxt_re_wqe *sq, *rq;
	struct bnxt_re_cqe *cq;
	uint8_t *memory;
};

#define UDATA(command) (&(struct udata){ .in = (void *)&(command), .in_size = sizeof(command) })

/* The fuzzer would seldom guess a key, or a length that agrees with the SGEs. */
static void steer(struct bnxt_re_wqe *wqe, const struct mr *mr)
{
	uint32_t length = 0;

	wqe->wqe_size = BNXT_RE_HEADER_SLOTS + wqe->wqe_size % (BNXT_RE_MAX_SGE + 1);
	wqe->flags %= 32;
	for (int i = 0; i < wqe->wqe_size - BNXT_RE_HEADER_SLOTS; i++) {
		struct bnxt_re_sge *sge = &wqe->sges[i];

		*sge = (struct bnxt_re_sge){ sge->va & htole64(0x3f), htole32(mr->key),
					     sge->size & htole32(0x1f) };
		length += le32toh(sge->size);
	}
	if (wqe->wqe_type != BNXT_RE_WQE_RECV)
		wqe->send.length = htole32(length);
	if (wqe->rdma.remote_key == UINT32_MAX)
		wqe->rdma.remote_key = wqe->imm_or_key = htole32(mr->key);
}

/* The first two doorbells post a receive and both sends. */
static void steer_all(struct input *input, const struct mr *mr)
{
	for (int i = 0; i < SENDS; i++) {
		input->sq[i].wqe_type %= BNXT_RE_WQE_ATOMIC_FA + 1;
		steer(&input->sq[i], mr);
		input->psn_search[i] = (struct bnxt_re_psn_search){ .next_psn = htole32(1) };
	}
	input->rq[0].wqe_type = BNXT_RE_WQE_RECV;
	input->rq[0].wr_id = 0;
	steer(&input->rq[0], mr);
	input->doorbells[0] =
		(struct ringing){ 2, input->mode & HAS_SRQ ? BNXT_RE_DB_SRQ : BNXT_RE_DB_RQ, 1, 1 };
	input->doorbells[1] = (struct ringing){ 0, BNXT_RE_DB_SQ, SENDS, 0 };
}

static void fill_rings(struct input *input, const struct blocks *blocks, const struct mr *mr)
{
	if (input->mode & STEERS)
		steer_all(input, mr);
	memcpy(blocks->sq, input->sq, sizeof(input->sq));
	memcpy(blocks->sq + SQ_WQES, input->psn_search, sizeof(input->psn_search));
	memcpy(blocks->rq, input->rq, sizeof(input->rq));
}

static void ring(struct qp *qp, const struct input *input)
{
	struct object *queues[] = { &qp->object, &qp->send_cq->object,
				    qp->srq ? &qp->srq->object : &qp->object };
	const struct context *context = qp->object.context;
	struct bnxt_re_db *db = to_bnxt_re(context)->doorbell_page->start;
	struct node *node = qp_node(qp);

	for (int i = 0; i < DOORBELLS; i++) {
		const struct object *queue = queues[input->doorbells[i].queue % ARRAY_SIZE(queues)];
		uint32_t type = input->doorbells[i].type, xid = bnxt_re_xid(queue);

		CHECK(shared_doorbell_lock(node, shared_doorbell_of(node, 0), false));
		db->index = htole32(input->doorbells[i].index);
		db->type_xid = htole32(type << BNXT_RE_DB_TYPE_SHIFT | (xid + (type == UINT8_MAX)));
		shared_doorbell_unlock(node, shared_doorbell_of(node, 0), queue->type, xid,
				       input->doorbells[i].posted);
		node_lock(node);
		qp_poll_doorbells(qp);
		node_progress_and_unlock(node);
	}
}

static void run(struct uapi *uapi, struct input *input, const struct blocks *blocks)
{
	struct bnxt_re_cq_req cq_command = { .cq_va = (uintptr_t)blocks->cq };
	struct bnxt_re_srq_req srq_command = { .srqva = (uintptr_t)blocks->rq };
	struct bnxt_re_qp_req qp_command = { .qpsva = (uintptr_t)blocks->sq,
					     .qprva = (uintptr_t)blocks->rq };
	struct qp_init_attr init = { .type = input->mode & IS_UD ? IB_QPT_UD : IB_QPT_RC,
				     .cap.max_recv_wr = RECV_WQES - 1 };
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
	CHECK(pd && !cq_create(context, CQES - 1, NULL, UDATA(cq_command), &init.send_cq));
	init.recv_cq = init.send_cq;
	if (input->mode & HAS_SRQ)
		CHECK(!srq_create(pd, RECV_WQES - 1, 1, UDATA(srq_command), &init.srq));
	CHECK(!qp_create(pd, &init, UDATA(qp_command), &qp) && (mr = mr_create(pd, MR_TYPE_MR)));
	lone_mr_cover(mr, blocks->memory, MR_SIZE);
	qp->attr = (struct qp_attr){ .qp_state = IB_QPS_RTS,
				     .qp_access_flags = IB_ACCESS_REMOTE,
				     .dest_qp_num = qp->qpn,
				     .path_mtu = IB_MTU_256,
				     .max_rd_atomic = 1,
				     .max_dest_rd_atomic = 1 };
	qp->flow =
		flow_get(&qp->engine->endpoint, node->fabric.link_to[node->fabric.claims.node], 0);
	fill_rings(input, blocks, mr);
	ring(qp, input);
}

static void *new_ring(size_t size)
{
	void *ring = aligned_alloc(sizeof(struct bnxt_re_wqe), size);

	CHECK(ring);
	return memset(ring, 0, size);
}

int LLVMFuzzerTestOneInput(const char *data, size_t size)
{
	struct uapi *uapi = lone_node_start((struct description){ 0 });
	struct input input = { 0 };
	struct blocks blocks = { new_ring(SQ_WQES *
					  (sizeof(input.sq[0]) + sizeof(input.psn_search[0]))),
				 new_ring(sizeof(input.rq)),
				 new_ring(CQES * sizeof(struct bnxt_re_cqe)), calloc(1, MR_SIZE) };

	CHECK(blocks.memory);
	memcpy(&input, data, min(size, sizeof(input)));
	node_set_nic(&uapi->node, &vshim_bnxt_re_nic);
	run(uapi, &input, &blocks);
	lone_node_stop(uapi);
	free(blocks.sq);
	free(blocks.rq);
	free(blocks.cq);
	free(blocks.memory);
	return 0;
}

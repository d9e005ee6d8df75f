// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/*
 * What a program may write in an irdma QP's rings, its CQ's shadow area and its doorbells. Each region and the
 * MR is a block of its own, so AddressSanitizer sees any access outside them.
 */
#include "core/doorbell.h"
#include "core/progress.h"
#include "core/qp_verbs.h"
#include "fuzz.h"
#include "lone_node.h"
#include "nic/irdma/abi.h"
#include "nic/irdma/queues.h"

enum { MR_SIZE = 100, SQ_PAGES = 4, CQ_QUANTA = 6, RQ_QUANTA = 4, SQ_QUANTA = 12 };
enum {
	RQ_OFFSET = SQ_PAGES * IRDMA_PAGE,
	QUEUES_SIZE = RQ_OFFSET + IRDMA_PAGE + IRDMA_SHADOW_SIZE
};

struct input {
	bool is_datagram : 1, steers : 1, starts_at_end : 1, fills_sq : 1, resizes : 1,
		reflushes : 1;
	uint8_t recv_sges;
	struct {
		uint8_t cq_size, shadow, sq_pages, rq_pages, send_wr, recv_wr;
	} errors; /* in the commands that create the queues. They count only without steers */
	__le32 doorbells[IRDMA_DOORBELLS], consumer, arming;
	struct irdma_quantum rq[RQ_QUANTA], sq[SQ_QUANTA];
};

struct blocks {
	uint8_t *queues, *cqes[2], *shadow, *memory;
};

#define UDATA(command) (&(struct udata){ .in = (void *)&(command), .in_size = sizeof(command) })

static uint8_t *new_block(size_t size)
{
	void *block;

	CHECK(!posix_memalign(&block, IRDMA_PAGE, size));
	return memset(block, 0, size);
}

/* NULL if it is refused. */
static struct mr *new_mr(struct object *pd, uint8_t *start, size_t size,
			 struct irdma_reg_command command)
{
	struct mr *mr, wanted = { .access = IB_ACCESS_LOCAL_WRITE | IB_ACCESS_REMOTE,
				  .length = size,
				  .umem.start = start };

	return mr_register(pd, &wanted, true, UDATA(command), &mr) ? NULL : mr;
}

static uint64_t announce_cq(struct object *pd, uint8_t *start, size_t size)
{
	new_mr(pd, start, size, (struct irdma_reg_command){ IRDMA_REG_CQ, .cq_pages = 1 });
	return (uintptr_t)start;
}

static void steer_fragment(__le64 *words, const struct mr *mr)
{
	words[0] &= htole64(0x1f);
	words[1] = (words[1] & htole64(IRDMA_BITS(37, 32))) | htole64(IRDMA_VALID | mr->key);
}

/* The fuzzer would seldom guess a key, a range of its MR, padding, or a receive's header. */
static void steer(struct input *input, const struct qp *qp, const struct mr *mr)
{
	input->doorbells[IRDMA_SQ_DOORBELL] = htole32(qp->qpn);
	input->rq[0] = (struct irdma_quantum){ { 0, UINT64_MAX, 0, htole64(IRDMA_VALID) } };
	steer_fragment(input->rq[0].words, mr);
	for (struct irdma_quantum *each = input->sq; each < input->sq + SQ_QUANTA; each++) {
		uint64_t header = irdma_word(each, IRDMA_HEADER_WORD) & ~IRDMA_BITS(37, 36);

		if (irdma_word(each, 1) & 1)
			steer_fragment(each->words, mr);
		if (header & 1) {
			each->words[IRDMA_REMOTE_WORD] &= htole64(0x1f);
			header = (header & ~IRDMA_WQE_REMOTE_STAG) | mr->key;
		}
		if (irdma_get(header, IRDMA_WQE_OPCODE) == IRDMA_OP_NOP)
			header &= IRDMA_VALID | IRDMA_WQE_SIGNALED | IRDMA_WQE_OPCODE;
		each->words[IRDMA_HEADER_WORD] = htole64(header);
	}
}

/* NULL if a command is refused. */
static struct qp *new_qp(struct object *pd, const struct input *input, const struct blocks *blocks)
{
	struct irdma_cq_command cq_command = {
		announce_cq(pd, blocks->cqes[0], CQ_QUANTA * sizeof(struct irdma_quantum)),
		announce_cq(pd, blocks->shadow, IRDMA_SHADOW_SIZE >> input->errors.shadow % 8),
	};
	struct irdma_qp_command qp_command = { .user_wqe_bufs = (uintptr_t)blocks->queues };
	struct qp_init_attr init = { .type = input->is_datagram ? IB_QPT_UD : IB_QPT_RC,
				     .cap = { input->errors.send_wr, input->errors.recv_wr, 0,
					      input->recv_sges % IRDMA_MAX_FRAGMENTS, 0 } };
	struct node *node = object_node(pd);
	struct qp *qp;

	if (cq_create(pd->context, CQ_QUANTA ^ input->errors.cq_size, NULL, UDATA(cq_command),
		      &init.send_cq))
		return NULL;
	init.recv_cq = init.send_cq;
	new_mr(pd, blocks->queues, QUEUES_SIZE,
	       (struct irdma_reg_command){ IRDMA_REG_QP, .rq_pages = 1 ^ input->errors.rq_pages,
					   .sq_pages = SQ_PAGES ^ input->errors.sq_pages });
	if (qp_create(pd, &init, UDATA(qp_command), &qp))
		return NULL;
	qp->attr = (struct qp_attr){ .qp_state = IB_QPS_RTS,
				     .qp_access_flags = IB_ACCESS_REMOTE,
				     .dest_qp_num = qp->qpn,
				     .path_mtu = IB_MTU_256,
				     .max_rd_atomic = 1,
				     .max_dest_rd_atomic = 1 };
	qp->flow =
		flow_get(&qp->engine->endpoint, node->fabric.link_to[node->fabric.claims.node], 0);
	return qp;
}

/* The SQ may start in its last chunk, just before its indexes wrap too. */
static void write_rings(struct qp *qp, struct input *input, const struct blocks *blocks)
{
	struct irdma_wq *sq = &to_irdma(qp)->sq;
	__le32 *shadow = (void *)blocks->shadow;
	uint32_t first = input->starts_at_end ? -(uint32_t)IRDMA_CHUNK : 0;

	sq->fetched = qp->requester.head = qp->requester.next = first;
	qp->requester.unstarted = qp->requester.tail = first;
	for (uint32_t i = 0; i < (input->fills_sq ? sq->ring.count : SQ_QUANTA); i++)
		*(struct irdma_quantum *)dma_slot(&sq->ring, first + i) = input->sq[i % SQ_QUANTA];
	memcpy(blocks->queues + RQ_OFFSET, input->rq, sizeof(input->rq));
	shadow[IRDMA_SHADOW_CONSUMER] = input->consumer;
	shadow[IRDMA_SHADOW_ARMING] = input->arming;
	for (enum irdma_doorbell each = 0; each < IRDMA_DOORBELLS; each++)
		*irdma_register(irdma_context_of(&qp->object), each) = input->doorbells[each];
}

static void run(struct uapi *uapi, struct input *input, const struct blocks *blocks)
{
	const struct irdma_context_command open = { .userspace_ver = IRDMA_ABI,
						    .comp_mask = IRDMA_RAW_SIZES };
	const struct irdma_modify_command reflush = { .sq_flush = 1, .rq_flush = 1 };
	struct node *node = &uapi->node;
	struct irdma_cq_command resize;
	struct context *context;
	struct object *pd;
	struct qp *qp;
	struct mr *mr;
	int fd;

	CHECK(!file_open_context(uapi, 0, &fd));
	context = file_at(uapi, fd)->context;
	CHECK(!node->nic->alloc_ucontext(context, UDATA(open)));
	CHECK(pd = object_create(OBJECT_PD, sizeof(*pd), context, NULL));
	CHECK(mr = new_mr(pd, blocks->memory, MR_SIZE, (struct irdma_reg_command){ 0 }));
	if (input->steers)
		memset(&input->errors, 0, sizeof(input->errors));
	qp = new_qp(pd, input, blocks);
	CHECK(qp || !input->steers);
	if (!qp)
		return;
	if (input->steers)
		steer(input, qp, mr);
	write_rings(qp, input, blocks);

	/* A region that no queue takes must be freed with its MR. */
	resize.user_cq_buf =
		announce_cq(pd, blocks->cqes[1], IRDMA_MIN_CQ_SIZE * sizeof(struct irdma_quantum));
	node_lock(node);
	CHECK(!input->resizes || !cq_resize(qp->send_cq, IRDMA_MIN_CQ_SIZE, UDATA(resize)));
	engine_poll_doorbells(qp->engine);
	node_progress_and_unlock(node);
	node_lock(node);
	CHECK(!input->reflushes || !qp_modify(qp, &(struct qp_attr){ .qp_state = IB_QPS_ERR },
					      IB_QP_STATE, UDATA(reflush)));
	node_progress_and_unlock(node);
}

int LLVMFuzzerTestOneInput(const char *data, size_t size)
{
	struct uapi *uapi = lone_node_start((struct description){ 0 });
	const struct blocks blocks = {
		new_block(QUEUES_SIZE),
		{ new_block(CQ_QUANTA * sizeof(struct irdma_quantum)),
		  new_block(IRDMA_MIN_CQ_SIZE * sizeof(struct irdma_quantum)) },
		new_block(IRDMA_SHADOW_SIZE),
		new_block(MR_SIZE),
	};
	struct input input = { 0 };

	memcpy(&input, data, min(size, sizeof(input)));
	node_set_nic(&uapi->node, &vshim_irdma_nic);
	run(uapi, &input, &blocks);
	lone_node_stop(uapi);
	free(blocks.memory);
	free(blocks.shadow);
	free(blocks.cqes[1]);
	free(blocks.cqes[0]);
	free(blocks.queues);
	return 0;
}

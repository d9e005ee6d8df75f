// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/* The ibv_wr_*() API: the provider's own where it has one, and else the adapters' emulation. */
#define PAIRED_CASES
#include "fixtures/traffic.h"

static struct ibv_qp_ex *qp;

static void pair_for(uint64_t operations)
{
	a.init.comp_mask = IBV_QP_INIT_ATTR_SEND_OPS_FLAGS;
	a.init.send_ops_flags = operations | IBV_QP_EX_WITH_SEND;
	pair();
	ON(&a)
		qp = MADE(ibv_qp_to_qp_ex(a.qp));
}

static void start(void)
{
	ON(&a)
		ibv_wr_start(qp);
}

static int try_complete(void)
{
	return (int)AT(&a, ibv_wr_complete(qp));
}

/* Adds the same request to the batch, but for its data. */
static void call_builder(const struct ibv_send_wr *wr)
{
	qp->wr_id = wr->wr_id;
	qp->wr_flags = wr->send_flags;
	if (wr->opcode == IBV_WR_SEND)
		ibv_wr_send(qp);
	else if (wr->opcode == IBV_WR_SEND_WITH_IMM)
		ibv_wr_send_imm(qp, wr->imm_data);
	else if (wr->opcode == IBV_WR_RDMA_WRITE)
		ibv_wr_rdma_write(qp, wr->wr.rdma.rkey, wr->wr.rdma.remote_addr);
	else if (wr->opcode == IBV_WR_RDMA_WRITE_WITH_IMM)
		ibv_wr_rdma_write_imm(qp, wr->wr.rdma.rkey, wr->wr.rdma.remote_addr, wr->imm_data);
	else if (wr->opcode == IBV_WR_RDMA_READ)
		ibv_wr_rdma_read(qp, wr->wr.rdma.rkey, wr->wr.rdma.remote_addr);
	else if (wr->opcode == IBV_WR_ATOMIC_FETCH_AND_ADD)
		ibv_wr_atomic_fetch_add(qp, wr->wr.atomic.rkey, wr->wr.atomic.remote_addr,
					wr->wr.atomic.compare_add);
	else
		ibv_wr_atomic_cmp_swp(qp, wr->wr.atomic.rkey, wr->wr.atomic.remote_addr,
				      wr->wr.atomic.compare_add, wr->wr.atomic.swap);
	if (a.ah)
		ibv_wr_set_ud_addr(qp, a.ah, b.qp->qp_num, QKEY);
}

static void build(const struct ibv_send_wr *wr)
{
	ON(&a)
		call_builder(wr);
}

static struct ibv_send_wr *add(struct ibv_send_wr *wr)
{
	build(wr);
	ON(&a)
		ibv_wr_set_sge(qp, wr->sg_list->lkey, wr->sg_list->addr, wr->sg_list->length);
	return wr;
}

static struct ibv_recv_wr *start_for_receive(void)
{
	struct ibv_recv_wr *into = offer(&b, inbox(&b, PAGE, 200));

	start();
	return into;
}

static void finish(const struct ibv_send_wr *wr, const struct ibv_recv_wr *into)
{
	DONE(try_complete());
	completes(wr, IBV_WC_SUCCESS);
	if (into)
		arrives(wr, into);
	else
		expect_effect(wr, NULL);
	round_trip();
}

static void works_built(struct ibv_send_wr *wr, bool is_received)
{
	struct ibv_recv_wr *into = is_received ? offer(&b, inbox(&b, PAGE, 200)) : NULL;

	start();
	finish(add(wr), into);
}

CASE_ON(ALL, "wr/send", "ibv_wr_post(3): ibv_wr_send sends")
{
	pair_for(0);
	works_built(request(IBV_WR_SEND, 100), true);
}

CASE_ON(ALL, "wr/send_imm", "ibv_wr_post(3): ibv_wr_send_imm carries immediate data")
{
	pair_for(IBV_QP_EX_WITH_SEND_WITH_IMM);
	works_built(request(IBV_WR_SEND_WITH_IMM, 100), true);
}

CASE_ON(CONNECTED, "wr/write", "ibv_wr_post(3): ibv_wr_rdma_write writes")
{
	pair_for(IBV_QP_EX_WITH_RDMA_WRITE);
	works_built(request(IBV_WR_RDMA_WRITE, 100), false);
}

CASE_ON(CONNECTED, "wr/write_imm",
	"ibv_wr_post(3): ibv_wr_rdma_write_imm writes, and uses up a receive")
{
	pair_for(IBV_QP_EX_WITH_RDMA_WRITE_WITH_IMM);
	works_built(request(IBV_WR_RDMA_WRITE_WITH_IMM, 100), true);
}

CASE_ON(RC, "wr/read", "ibv_wr_post(3): ibv_wr_rdma_read reads")
{
	pair_for(IBV_QP_EX_WITH_RDMA_READ);
	works_built(request(IBV_WR_RDMA_READ, 100), false);
}

CASE_ON(RC, "wr/fetch_add", "ibv_wr_post(3): ibv_wr_atomic_fetch_add adds")
{
	need_atomics();
	pair_for(IBV_QP_EX_WITH_ATOMIC_FETCH_AND_ADD);
	works_built(fetch_add(40, 2), false);
}

CASE_ON(RC, "wr/compare_swap", "ibv_wr_post(3): ibv_wr_atomic_cmp_swp compares, and then swaps")
{
	need_atomics();
	pair_for(IBV_QP_EX_WITH_ATOMIC_CMP_AND_SWP);
	works_built(compare_swap(40, 40, 2), false);
}

CASE_ON(RC, "wr/pieces", "ibv_wr_post(3): ibv_wr_set_sge_list gathers")
{
	struct ibv_send_wr *wr;
	struct ibv_recv_wr *into;

	pair_for(0);
	wr = request(IBV_WR_SEND, 30);
	wr->sg_list[wr->num_sge++] = piece(&a, 7, 50);
	into = start_for_receive();
	build(wr);
	ON(&a)
		ibv_wr_set_sge_list(qp, 2, wr->sg_list);
	finish(wr, into);
}

CASE_ON(RC, "wr/inline", "ibv_wr_post(3): ibv_wr_set_inline_data copies the data at once")
{
	uint8_t passing[INLINE_SIZE];
	struct ibv_send_wr *wr;
	struct ibv_recv_wr *into;

	a.init.cap.max_inline_data = INLINE_SIZE;
	pair_for(0);
	into = start_for_receive();
	build(wr = request(IBV_WR_SEND, INLINE_SIZE));
	ON(&a)
		ibv_wr_set_inline_data(qp, memcpy(passing, a.memory + LOCAL, INLINE_SIZE),
				       INLINE_SIZE);
	memset(passing, 0, sizeof(passing));
	finish(wr, into);
}

CASE_ON(RC, "wr/inline_pieces", "ibv_wr_post(3): ibv_wr_set_inline_data_list gathers")
{
	struct ibv_send_wr *wr;
	struct ibv_recv_wr *into;

	a.init.cap.max_inline_data = INLINE_SIZE;
	pair_for(0);
	wr = request(IBV_WR_SEND, 30);
	wr->sg_list[wr->num_sge++] = piece(&a, 7, 20);
	into = start_for_receive();
	build(wr);
	ON(&a)
		ibv_wr_set_inline_data_list(
			qp, 2,
			(struct ibv_data_buf[]){ { a.memory + LOCAL, 30 }, { a.memory + 7, 20 } });
	finish(wr, into);
}

CASE_ON(RC, "wr/batch",
	"ibv_wr_post(3): each request has the wr_id and flags that were set before its builder")
{
	struct ibv_send_wr *quiet, *first, *last;

	pair_for(IBV_QP_EX_WITH_RDMA_WRITE);
	quiet = request(IBV_WR_RDMA_WRITE, 8);
	quiet->send_flags = 0;
	start();
	first = add(request(IBV_WR_RDMA_WRITE, 100));
	add(quiet);
	last = add(request(IBV_WR_RDMA_WRITE, 4));
	DONE(try_complete());
	completes(first, IBV_WC_SUCCESS);
	completes(last, IBV_WC_SUCCESS);
	expect_effect(first, NULL);
	round_trip();
}

CASE_ON(RC, "wr/waits_for_complete", "ibv_wr_post(3): nothing is done before ibv_wr_complete")
{
	struct ibv_send_wr *wr;
	struct ibv_recv_wr *into;

	pair_for(0);
	into = start_for_receive();
	wr = add(request(IBV_WR_SEND, 8));
	stays_empty(b.recv_cq);
	finish(wr, into);
}

CASE_ON(RC, "wr/abort", "ibv_wr_post(3): ibv_wr_abort discards the batch")
{
	pair_for(IBV_QP_EX_WITH_RDMA_WRITE);
	start();
	add(request(IBV_WR_RDMA_WRITE, 100));
	ON(&a)
		ibv_wr_abort(qp);
	works_built(request(IBV_WR_SEND, 8), true);
}

CASE_ON(RC, "wr/empty_batch", "ibv_wr_post(3): a batch may have no request")
{
	pair_for(0);
	start();
	DONE(try_complete());
	round_trip();
}

CASE_ON(RC, "wr/failure_posts_none",
	"ibv_wr_post(3): if one request is wrong, none of the batch is posted")
{
	pair_for(IBV_QP_EX_WITH_RDMA_WRITE);
	start();
	add(request(IBV_WR_RDMA_WRITE, 100));
	build(request(IBV_WR_SEND, 0));
	ON(&a)
		ibv_wr_set_inline_data(qp, a.memory, a.size);
	CHECK(try_complete());
	round_trip();
}

CASE_ON(RC, "wr/too_many", "ibv_wr_post(3): a batch that is longer than the queue fails whole")
{
	pair_for(IBV_QP_EX_WITH_RDMA_WRITE);
	start();
	for (uint32_t i = 0; i <= 4 * a.init.cap.max_send_wr; i++)
		add(request(IBV_WR_RDMA_WRITE, 100));
	CHECK(try_complete());
	round_trip();
}

CASE_ALONE(UC | UD, "wr/read_not_offered",
	   "ibv_wr_post(3): a QP is not made with an operation that its transport lacks")
{
	a.init.comp_mask = IBV_QP_INIT_ATTR_SEND_OPS_FLAGS;
	a.init.send_ops_flags = IBV_QP_EX_WITH_RDMA_READ;
	prepare(&a);
	CHECK(!ibv_create_qp_ex(context(), &a.init));
}

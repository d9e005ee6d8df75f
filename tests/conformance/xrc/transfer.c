// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/* Requests through a target QP to the SRQs of one process, and their errors. */
#include "xrc/xrc.h"

enum { LARGE = 100000 };

static struct ibv_send_wr *operation(enum ibv_wr_opcode opcode, uint32_t length)
{
	if (opcode == IBV_WR_ATOMIC_FETCH_AND_ADD)
		return fetch_add(UINT32_MAX, UINT64_C(0x100000001));
	return opcode == IBV_WR_ATOMIC_CMP_AND_SWP ? compare_swap(7, 7, UINT64_MAX) :
						     request(opcode, length);
}

/* The SRQ has a PD of its own, which is the only one that its keys are good in. */
static void operation_works(void)
{
	enum ibv_wr_opcode opcode = (enum ibv_wr_opcode)this_case->parameter[0];
	bool is_send = opcode == IBV_WR_SEND || opcode == IBV_WR_SEND_WITH_IMM;
	struct ibv_recv_wr *into = NULL;
	struct ibv_send_wr *wr;

	NEED_CAPABILITY(IBV_DEVICE_XRC);
	a.size = b.size = 2 * LARGE;
	b.init.pd = MADE(ibv_alloc_pd(context()));
	xrc_pair();
	wr = for_end(&b, operation(opcode, LARGE));
	if (is_send || opcode == IBV_WR_RDMA_WRITE_WITH_IMM)
		into = offer(&b, inbox(&b, REMOTE, is_send ? LARGE : 0));
	completes(post(wr), IBV_WC_SUCCESS);
	if (into)
		arrives(wr, into);
	else
		expect_effect(wr, NULL);

	/* Only a later message's arrival shows that a write has landed. */
	if (opcode == IBV_WR_RDMA_WRITE)
		xrc_send_works(&b);
}

FAMILY()
{
	static const char *const names[] = {
		[IBV_WR_RDMA_WRITE] = "write",
		[IBV_WR_RDMA_WRITE_WITH_IMM] = "write_imm",
		[IBV_WR_SEND] = "send",
		[IBV_WR_SEND_WITH_IMM] = "send_imm",
		[IBV_WR_RDMA_READ] = "read",
		[IBV_WR_ATOMIC_CMP_AND_SWP] = "compare_swap",
		[IBV_WR_ATOMIC_FETCH_AND_ADD] = "fetch_add",
	};

	for (int opcode = 0; opcode < (int)COUNT(names); opcode++)
		case_add(
			(struct test_case){
				.rule = "ibv_post_send(3): XRC has each of RC's operations, in the PD of the SRQ that it names",
				.body = operation_works,
				.parameter = { opcode } },
			"xrc/%s/basic", names[opcode]);
}

CASE("xrc/send/builders", "ibv_wr_post(3): ibv_wr_set_xrc_srqn names the SRQ")
{
	struct ibv_recv_wr *into;
	struct ibv_send_wr *wr;
	struct ibv_qp_ex *qp;

	a.init.comp_mask = IBV_QP_INIT_ATTR_SEND_OPS_FLAGS;
	a.init.send_ops_flags = IBV_QP_EX_WITH_SEND;
	xrc_pair();
	into = offer(&b, inbox(&b, REMOTE, 100));
	wr = for_end(&b, request(IBV_WR_SEND, 100));
	qp = MADE(ibv_qp_to_qp_ex(a.qp));
	ibv_wr_start(qp);
	qp->wr_id = wr->wr_id;
	qp->wr_flags = wr->send_flags;
	ibv_wr_send(qp);
	ibv_wr_set_xrc_srqn(qp, wr->qp_type.xrc.remote_srqn);
	ibv_wr_set_sge_list(qp, 1, wr->sg_list);
	DONE(ibv_wr_complete(qp));
	completes(wr, IBV_WC_SUCCESS);
	arrives(wr, into);
}

/* An end with an SRQ of that domain, which b's QP is to serve too. */
static struct end *another_end(struct ibv_xrcd *xrcd, struct ibv_pd *pd)
{
	static struct end end;

	end = end_defaults();
	end.init.pd = pd;
	make_xrc_srq(&end, xrcd);
	end.qp = b.qp;
	return &end;
}

CASE("xrc/send/two_srqs",
     "IBA A14: each message goes to the SRQ that it names, and waits in order for a receive")
{
	const struct end *ends[] = { &b, another_end(xrc_pair(), NULL) };
	struct ibv_send_wr *wrs[QUEUE_DEPTH];
	struct ibv_recv_wr *intos[QUEUE_DEPTH];

	for (uint32_t i = 0; i < QUEUE_DEPTH; i++)
		wrs[i] = post(for_end(ends[i % 3 % 2], request(IBV_WR_SEND, i + 1)));
	stays_empty(a.send_cq);
	for (size_t i = 0; i < QUEUE_DEPTH; i++)
		intos[i] = offer(ends[i % 3 % 2], inbox(ends[i % 3 % 2], 64 * i, 64));
	for (size_t i = 0; i < QUEUE_DEPTH; i++) {
		completes(wrs[i], IBV_WC_SUCCESS);
		arrives_on(ends[i % 3 % 2], wrs[i], intos[i]);
	}
}

CASE("xrc/send/event", "ibv_req_notify_cq(3): a message raises the event of its SRQ's CQ")
{
	struct ibv_cq *cq;
	void *cookie;

	NEED_CAPABILITY(IBV_DEVICE_XRC);
	b.channel = MADE(ibv_create_comp_channel(context()));
	xrc_pair();
	DONE(ibv_req_notify_cq(b.recv_cq, 0));
	xrc_send_works(&b);
	CHECK(readable_within(b.channel->fd, patience_ms()));
	DONE(ibv_get_cq_event(b.channel, &cq, &cookie));
	ibv_ack_cq_events(cq, 1);
	CHECK(cq == b.recv_cq);
}

CASE("xrc/send/after_reset", "ibv_modify_qp(3): a target that is reset serves a new initiator")
{
	xrc_pair();
	xrc_send_works(&b);
	move(&b, IBV_QPS_RESET);
	a = end_defaults();
	xrc_join();
	xrc_send_works(&b);
}

CASE("xrc/error/no_receive", "IBA 9, RNR: a message for an empty SRQ uses up the RNR retries")
{
	a.link.rnr_retry = 1;
	xrc_pair();
	fails_with(for_end(&b, request(IBV_WR_SEND, 100)), IBV_WC_RNR_RETRY_EXC_ERR);
}

CASE("xrc/error/short_receive", "IBA 9: a message that is too long fails on the SRQ's CQ too")
{
	struct ibv_recv_wr *into;

	xrc_pair();
	into = offer(&b, inbox(&b, REMOTE, 99));
	fails_with(for_end(&b, request(IBV_WR_SEND, 100)), IBV_WC_REM_INV_REQ_ERR);
	receive_fails(&b, into, IBV_WC_LOC_LEN_ERR);
	memory_excuse(b.memory + REMOTE, 99);
}

CASE("xrc/error/unknown_srq", "IBA A14: a request that names no SRQ is refused")
{
	struct ibv_send_wr *wr;

	xrc_pair();
	offer(&b, inbox(&b, REMOTE, 100));
	wr = for_end(&b, request(IBV_WR_SEND, 100));
	wr->qp_type.xrc.remote_srqn ^= 0x5555;
	target_refuses(wr);
	stays_empty(b.recv_cq);
}

CASE("xrc/error/destroyed_srq", "IBA A14: even a write needs the SRQ that it names")
{
	struct ibv_send_wr *wr;

	xrc_pair();
	xrc_send_works(&b);
	wr = for_end(&b, request(IBV_WR_RDMA_WRITE, 200));
	DONE(ibv_destroy_srq(b.init.srq));
	target_refuses(wr);
}

CASE("xrc/error/other_domain", "IBA A14: a target reaches no SRQ of another domain")
{
	const struct end *stranger;

	xrc_pair();
	stranger = another_end(new_xrcd(), NULL);
	offer(stranger, inbox(stranger, REMOTE, 100));
	target_refuses(for_end(stranger, request(IBV_WR_SEND, 100)));
	stays_empty(stranger->recv_cq);
}

CASE("xrc/error/other_pd",
     "IBA A14: an rkey must be of the PD of the SRQ that its request names, or the target fails")
{
	struct ibv_xrcd *xrcd = xrc_pair();
	const struct end *other = another_end(xrcd, MADE(ibv_alloc_pd(context())));

	fails_with(for_end(other, request(IBV_WR_RDMA_WRITE, 100)), IBV_WC_REM_ACCESS_ERR);
	reaches(&b, IBV_QPS_ERR);
}

CASE("xrc/error/target_forbids", "ibv_modify_qp(3): the target's access flags hold for every SRQ")
{
	b.link.qp_access_flags = IBV_ACCESS_REMOTE_READ;
	xrc_pair();
	target_refuses(for_end(&b, request(IBV_WR_RDMA_WRITE, 100)));
}

CASE("xrc/error/target_in_error",
     "IBA 10: a target in the error state is silent, and its SRQs keep their receives")
{
	a.link.timeout = 8;
	xrc_pair();
	offer(&b, inbox(&b, REMOTE, 100));
	move(&b, IBV_QPS_ERR);
	fails_with(for_end(&b, request(IBV_WR_SEND, 100)), IBV_WC_RETRY_EXC_ERR);
	stays_empty(b.recv_cq);
}

// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/* The error states, and flushing. */
#define PAIRED_CASES
#include "fixtures/traffic.h"

static struct ibv_send_wr *out_of_bounds(void)
{
	struct ibv_send_wr *wr = request(IBV_WR_RDMA_WRITE, 8);

	wr->wr.rdma.remote_addr += b.size;
	return wr;
}

static void fail_locally(void)
{
	struct ibv_send_wr *wr = request(IBV_WR_SEND, 8);

	wr->sg_list->addr += a.size;
	fails_with(wr, IBV_WC_LOC_PROT_ERR);
}

CASE_ON(ALL, "flush/receives",
	"IBA 10, QP states: the move to error flushes each receive, in order")
{
	struct ibv_recv_wr *posted[4];

	pair();
	for (size_t i = 0; i < COUNT(posted); i++)
		posted[i] = offer(&b, inbox(&b, 0, 8));
	move(&b, IBV_QPS_ERR);
	for (size_t i = 0; i < COUNT(posted); i++)
		receive_fails(&b, posted[i], IBV_WC_WR_FLUSH_ERR);
	stays_empty(b.recv_cq);
}

CASE_ON(RC, "flush/requests",
	"IBA 10, QP states: the move to error flushes each request, signalled or not")
{
	struct ibv_send_wr *posted[4];

	NOT_ON_IWARP("RNR retry");
	pair();
	for (size_t i = 0; i < COUNT(posted); i++) {
		posted[i] = request(IBV_WR_SEND, 8);
		posted[i]->send_flags = i % 2 ? IBV_SEND_SIGNALED : 0;
		post(posted[i]);
	}
	move(&a, IBV_QPS_ERR);
	for (size_t i = 0; i < COUNT(posted); i++)
		completes(posted[i], IBV_WC_WR_FLUSH_ERR);
}

CASE_ON(RC, "flush/from_init",
	"IBA 10, QP states: receives are flushed even if the QP was never ready")
{
	struct ibv_recv_wr *into;

	pair_in_reset();
	move(&b, IBV_QPS_INIT);
	into = offer(&b, inbox(&b, 0, 8));
	move(&b, IBV_QPS_ERR);
	receive_fails(&b, into, IBV_WC_WR_FLUSH_ERR);
}

CASE_ON(ALL, "in_error/request", "IBA 10, QP states: a request that is posted in error is flushed")
{
	pair();
	move(&a, IBV_QPS_ERR);
	fails_with(request(IBV_WR_SEND, 8), IBV_WC_WR_FLUSH_ERR);
}

CASE_ON(ALL, "in_error/receive", "IBA 10, QP states: a receive that is posted in error is flushed")
{
	pair();
	move(&b, IBV_QPS_ERR);
	pause_ms(QUIET_MS);
	receive_fails(&b, offer(&b, inbox(&b, 0, 8)), IBV_WC_WR_FLUSH_ERR);
}

CASE_ON(CONNECTED, "in_error/incoming",
	"IBA 10, QP states: a QP in error does not carry out a write")
{
	pair();
	move(&b, IBV_QPS_ERR);
	post(request(IBV_WR_RDMA_WRITE, 100));
	pause_ms(QUIET_MS);
}

CASE_ON(RC, "error/requester_state",
	"IBA 9, requester errors: a remote error puts the requester in error")
{
	pair();
	fails_with(out_of_bounds(), IBV_WC_REM_ACCESS_ERR);
	reaches(&a, IBV_QPS_ERR);
}

CASE_ON(RC, "error/responder_state",
	"IBA 9, responder errors: an access violation puts the responder in error")
{
	pair();
	fails_with(out_of_bounds(), IBV_WC_REM_ACCESS_ERR);
	reaches(&b, IBV_QPS_ERR);
}

CASE_ON(RC, "error/later_requests",
	"IBA 10, errors: those before a failed request succeed, and those after are flushed undone")
{
	struct ibv_send_wr *before, *bad;

	NOT_ON_IWARP("remote errors in its completions");
	pair();
	before = request(IBV_WR_RDMA_WRITE, 4);
	before->next = bad = out_of_bounds();
	bad->next = request(IBV_WR_RDMA_WRITE, 100);
	expect_effect(post(before), NULL);
	completes(before, IBV_WC_SUCCESS);
	completes(bad, IBV_WC_REM_ACCESS_ERR);
	completes(bad->next, IBV_WC_WR_FLUSH_ERR);
	pause_ms(QUIET_MS);
}

CASE_ON(RC, "error/own_receives", "IBA 10, errors: a request's error flushes its QP's receives too")
{
	struct ibv_recv_wr *into;

	pair();
	into = offer(&a, inbox(&a, 0, 8));
	fails_with(out_of_bounds(), IBV_WC_REM_ACCESS_ERR);
	receive_fails(&a, into, IBV_WC_WR_FLUSH_ERR);
}

CASE_ON(RC, "error/local_state",
	"IBA 10, QP states: a local error puts a reliable QP in error, and leaves its peer")
{
	NOT_ON_IWARP("error that leaves the peer connected");
	pair();
	fail_locally();
	reaches(&a, IBV_QPS_ERR);
	SAME(query(&b).qp_state, IBV_QPS_RTS);
}

CASE_ON(RC, "error/other_qps",
	"IBA 10, errors: a QP's error does not touch another with the same CQ")
{
	struct ibv_cq *shared;

	pair();
	fails_with(out_of_bounds(), IBV_WC_REM_ACCESS_ERR);
	shared = a.send_cq;
	a = b = end_defaults();
	a.send_cq = shared;
	pair();
	round_trip();
}

CASE_ON(UC | UD, "state/to_sqe", "IBA 10, QP states: a local error puts an unreliable QP in SQE")
{
	pair();
	fail_locally();
	pause_ms(QUIET_MS);
	SAME(query(&a).qp_state, IBV_QPS_SQE);
}

CASE_ON(UC | UD, "state/sqe_to_rts", "IBA 10, QP states: a QP goes back from SQE to RTS")
{
	pair();
	fail_locally();
	pause_ms(QUIET_MS);
	DONE(try_move(&a, IBV_QPS_RTS, IBV_QP_STATE));
	round_trip();
}

CASE_ON(UC, "error/responder_goes_on",
	"IBA 9, responder errors: an unreliable responder drops a bad write, and takes the next")
{
	pair();
	fails_with(out_of_bounds(), IBV_WC_SUCCESS);
	round_trip();
}

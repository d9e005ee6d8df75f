// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/* What a QP does with work in each state but the error states, which errors/flush.c has. */
#include "fixtures/traffic.h"

static void request_is_refused(void)
{
	pair_in_reset();
	move(&a, (enum ibv_qp_state)this_case->parameter[0]);
	move(&b, IBV_QPS_RTS);
	offer(&b, inbox(&b, REMOTE, 8));
	CHECK(ibv_post_send(a.qp, request(IBV_WR_SEND, 8), &(struct ibv_send_wr *){ NULL }));
	stays_empty(b.recv_cq);
}

/* Had the device kept it, it would complete before the one that follows. */
static void refused_request_is_dropped(void)
{
	pair_in_reset();
	move(&a, (enum ibv_qp_state)this_case->parameter[0]);
	move(&b, IBV_QPS_RTS);
	CHECK(ibv_post_send(a.qp, request(IBV_WR_SEND, 8), &(struct ibv_send_wr *){ NULL }));
	move(&a, IBV_QPS_RTS);
	works(request(IBV_WR_SEND, 100));
}

FAMILY()
{
	static const char *const names[] = { "reset", "init", "rtr" };

	for (int state = IBV_QPS_RESET; state <= IBV_QPS_RTR; state++) {
		case_add(
			(struct test_case){
				.rule = "IBA 10, QP states: posting a request before RTS is an immediate error",
				.body = request_is_refused,
				.transport = ALL,
				.parameter = { state } },
			"in_%s/request", names[state]);
		case_add(
			(struct test_case){
				.rule = "ibv_post_send(3): a request that was refused is not posted, so RTS does not start it",
				.body = refused_request_is_dropped,
				.transport = ALL,
				.parameter = { state } },
			"in_%s/request_dropped", names[state]);
	}
}

CASE_ON(ALL, "in_reset/receive",
	"IBA 10, QP states: posting a receive in reset is an immediate error")
{
	NOT_ON_IWARP("state that refuses receives before a connection");
	make(&b);
	CHECK(ibv_post_recv(b.qp, inbox(&b, REMOTE, 8), &(struct ibv_recv_wr *){ NULL }));
}

CASE_ON(RC, "in_reset/bad_request",
	"ibv_post_send(3): a request that is refused for the state is named in bad_wr")
{
	pair_in_reset();
	CHECK(try_post(&a, request(IBV_WR_SEND, 8)));
}

CASE_ON(RC, "in_reset/bad_receive",
	"ibv_post_recv(3): a receive that is refused for the state is named in bad_wr")
{
	NOT_ON_IWARP("state that refuses receives before a connection");
	make(&b);
	CHECK(try_offer(&b, inbox(&b, REMOTE, 8)));
}

CASE_ON(ALL, "in_init/receive",
	"IBA 10, QP states: a receive that is posted in init is kept for later")
{
	struct ibv_send_wr *wr;
	struct ibv_recv_wr *into;

	pair_in_reset();
	move(&b, IBV_QPS_INIT);
	into = offer(&b, inbox(&b, REMOTE, 8));
	move(&b, IBV_QPS_RTS);
	move(&a, IBV_QPS_RTS);
	wr = post(request(IBV_WR_SEND, 8));
	arrives(wr, into);
}

CASE_ON(ALL, "in_init/incoming", "IBA 10, QP states: a QP in init drops what arrives")
{
	pair_in_reset();
	move(&b, IBV_QPS_INIT);
	move(&a, IBV_QPS_RTS);
	offer(&b, inbox(&b, REMOTE, 8));
	post(request(IBV_WR_SEND, 8));
	stays_empty(b.recv_cq);
}

CASE_ON(ALL, "in_rtr/incoming", "IBA 10, QP states: a QP in RTR receives")
{
	pair_in_reset();
	move(&b, IBV_QPS_RTR);
	move(&a, IBV_QPS_RTS);
	works(request(IBV_WR_SEND, 100));
}

CASE_ON(RC, "in_rtr/read", "IBA 10, QP states: a QP in RTR answers reads")
{
	pair_in_reset();
	move(&b, IBV_QPS_RTR);
	move(&a, IBV_QPS_RTS);
	works(request(IBV_WR_RDMA_READ, 100));
}

CASE_ON(ALL, "in_sqd/request", "IBA 10, QP states: a request that is posted in SQD waits for RTS")
{
	struct ibv_send_wr *wr;
	struct ibv_recv_wr *into;

	pair();
	move(&a, IBV_QPS_SQD);
	pause_ms(QUIET_MS);
	into = offer(&b, inbox(&b, REMOTE, 8));
	wr = post(request(IBV_WR_SEND, 8));
	stays_empty(b.recv_cq);
	DONE(try_move(&a, IBV_QPS_RTS, IBV_QP_STATE));
	arrives(wr, into);
	completes(wr, IBV_WC_SUCCESS);
}

CASE_ON(ALL, "in_sqd/incoming", "IBA 10, QP states: a QP in SQD still receives")
{
	pair();
	move(&b, IBV_QPS_SQD);
	works(request(IBV_WR_SEND, 100));
}

CASE_ON(RC, "in_sqd/after_wrap", "IBA 10, QP states: a QP with no request left is drained")
{
	pair();
	for (int i = 0; i < 4 * QUEUE_DEPTH; i++)
		round_trip();
	move(&a, IBV_QPS_SQD);
	pause_ms(QUIET_MS);
	DONE(try_move(&a, IBV_QPS_RTS, IBV_QP_STATE));
	works(request(IBV_WR_SEND, 100));
}

static void start_again(void)
{
	move(&a, IBV_QPS_RESET);
	move(&b, IBV_QPS_RESET);
	a.link.sq_psn = b.link.sq_psn = 0;
	join(&a, &b);
}

CASE_ON(ALL, "reset/works_again", "IBA 10, QP states: a QP that was reset can be connected again")
{
	pair();
	round_trip();
	start_again();
	works(request(IBV_WR_SEND, 100));
}

CASE_ON(ALL, "reset/forgets_receives", "IBA 10, QP states: a reset empties the receive queue")
{
	pair();
	offer(&b, inbox(&b, 0, 100));
	start_again();
	works(request(IBV_WR_SEND, 100));
}

CASE_ON(RC, "reset/forgets_requests", "IBA 10, QP states: a reset empties the send queue")
{
	pair();
	post(request(IBV_WR_SEND, 8));
	pause_ms(QUIET_MS);
	start_again();
	works(request(IBV_WR_SEND, 100));
}

CASE_ON(ALL, "reset/forgets_held_requests", "IBA 10, QP states: a reset empties the send queue")
{
	pair();
	move(&a, IBV_QPS_SQD);
	pause_ms(QUIET_MS);
	post(request(IBV_WR_SEND, 8));
	stays_empty(a.send_cq);
	start_again();
	works(request(IBV_WR_SEND, 100));
}

CASE_ON(RC, "reset/after_error", "IBA 10, QP states: a reset is the way back from an error")
{
	struct ibv_send_wr *wr;

	pair();
	wr = request(IBV_WR_RDMA_READ, 8);
	wr->wr.rdma.remote_addr += b.size;
	fails_with(wr, IBV_WC_REM_ACCESS_ERR);
	start_again();
	works(request(IBV_WR_RDMA_READ, 100));
}

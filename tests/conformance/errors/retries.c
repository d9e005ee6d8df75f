// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/* A receiver that is not ready, and a peer that does not answer. */
#define PAIRED_CASES
#include "fixtures/traffic.h"

static void impatient_pair(uint8_t retries)
{
	a.link.timeout = 10; /* 4 ms */
	a.link.retry_cnt = retries;
	pair();
}

static void waits_for_receive(enum ibv_wr_opcode opcode, uint32_t length)
{
	struct ibv_send_wr *wr;

	NOT_ON_IWARP("RNR retry");
	pair();
	wr = post(request(opcode, length));
	stays_empty(a.send_cq);
	arrives(wr, offer(&b, inbox(&b, REMOTE, length)));
	completes(wr, IBV_WC_SUCCESS);
	round_trip();
}

CASE_ON(RC, "rnr/for_ever",
	"IBA 9, RNR NAK: with rnr_retry 7 a send waits until there is a receive")
{
	waits_for_receive(IBV_WR_SEND, 100);
}

CASE_ON(RC, "rnr/many_packets", "IBA 9, RNR NAK: a long send starts again, and arrives once")
{
	waits_for_receive(IBV_WR_SEND, 9000);
}

CASE_ON(RC, "rnr/write_imm", "IBA 9, RNR NAK: a write with immediate data waits for a receive too")
{
	waits_for_receive(IBV_WR_RDMA_WRITE_WITH_IMM, 9000);
}

CASE_ON(RC, "rnr/no_retries", "IBA 9, RNR NAK: with rnr_retry 0 the first refusal ends the send")
{
	a.link.rnr_retry = 0;
	pair();
	fails_with(request(IBV_WR_SEND, 8), IBV_WC_RNR_RETRY_EXC_ERR);
}

CASE_ON(RC, "rnr/exhausted",
	"IBA 9, RNR NAK: when its retries run out the requester is in error, and the responder is not")
{
	a.link.rnr_retry = 3;
	pair();
	fails_with(request(IBV_WR_SEND, 8), IBV_WC_RNR_RETRY_EXC_ERR);
	reaches(&a, IBV_QPS_ERR);
	SAME(query(&b).qp_state, IBV_QPS_RTS);
}

CASE_ON(RC, "rnr/timer",
	"IBA 9, RNR NAK: the requester waits at least as long as the responder asks")
{
	a.link.rnr_retry = 2;
	b.link.min_rnr_timer = 25; /* 61.44 ms */
	pair();
	ON(&a) {
		int64_t start = now_ms();

		fails_with(request(IBV_WR_SEND, 8), IBV_WC_RNR_RETRY_EXC_ERR);
		CHECK(now_ms() - start >= 100);
	}
}

CASE_ON(RC, "rnr/holds_later_requests",
	"IBA 9, RNR NAK: what follows a refused send is not carried out before it")
{
	struct ibv_send_wr *first, *second;

	NOT_ON_IWARP("RNR retry");
	pair();
	first = post(request(IBV_WR_SEND, 8));
	second = post(request(IBV_WR_RDMA_WRITE, 100));
	stays_empty(a.send_cq);
	memory_verify();
	arrives(first, offer(&b, inbox(&b, 0, 8)));
	completes(first, IBV_WC_SUCCESS);
	completes(second, IBV_WC_SUCCESS);
	expect_effect(second, NULL);
}

CASE_ON(UC | UD, "rnr/dropped",
	"IBA 9: an unreliable message with no receive is lost, and the QP goes on")
{
	pair();
	completes(post(request(IBV_WR_SEND, 100)), IBV_WC_SUCCESS);
	stays_empty(b.recv_cq);
	round_trip();
}

CASE_ON(RC, "retry/peer_destroyed",
	"IBA 9, requester errors: with no answer the retries run out, and the QP is in error")
{
	struct ibv_send_wr *wr;

	impatient_pair(2);
	wr = request(IBV_WR_SEND, 8);
	ON(&b)
		DONE(ibv_destroy_qp(b.qp));
	fails_with(wr, IBV_WC_RETRY_EXC_ERR);
	reaches(&a, IBV_QPS_ERR);
}

CASE_ON(RC, "retry/peer_in_error", "IBA 10, QP states: a QP in error does not answer")
{
	impatient_pair(2);
	move(&b, IBV_QPS_ERR);
	fails_with(request(IBV_WR_RDMA_READ, 8), IBV_WC_RETRY_EXC_ERR);
}

CASE_ON(RC, "retry/peer_reset", "IBA 10, QP states: a QP in reset does not answer")
{
	impatient_pair(0);
	move(&b, IBV_QPS_RESET);
	fails_with(request(IBV_WR_RDMA_WRITE, 8), IBV_WC_RETRY_EXC_ERR);
}

CASE_ON(RC, "retry/seven_is_finite",
	"IBA 9, requester errors: unlike rnr_retry, a retry_cnt of 7 runs out")
{
	impatient_pair(7);
	move(&b, IBV_QPS_RESET);
	fails_with(request(IBV_WR_RDMA_WRITE, 8), IBV_WC_RETRY_EXC_ERR);
}

/* The peer never answers, so there are retries however slow the machine is. */
static void fence_runs_out(struct ibv_send_wr *wr)
{
	wr->send_flags |= IBV_SEND_FENCE;
	move(&b, IBV_QPS_RESET);
	fails_with(wr, IBV_WC_RETRY_EXC_ERR);
}

CASE_ON(RC, "retry/fenced_read",
	"IBA 10, ordering: a fenced read does not wait for itself, so its retries run out")
{
	impatient_pair(2);
	fence_runs_out(request(IBV_WR_RDMA_READ, 8));
}

CASE_ON(RC, "retry/fence_before_read",
	"IBA 10, ordering: a fenced request does not wait for a later read, so its retries run out")
{
	struct ibv_send_wr *wr;

	/* The most that run out everywhere, so that the read has left before the last. */
	impatient_pair(6);
	wr = request(IBV_WR_RDMA_WRITE, 8);
	wr->next = request(IBV_WR_RDMA_READ, 8);
	fence_runs_out(wr);
}

CASE_ON(RC, "retry/no_timeout", "IBA 9, transport timer: a timeout of 0 waits for ever")
{
	a.link.timeout = a.link.retry_cnt = 0;
	pair();
	move(&b, IBV_QPS_RESET);
	post(request(IBV_WR_RDMA_WRITE, 8));
	stays_empty(a.send_cq);
}

CASE_ON(RC, "retry/peer_late",
	"IBA 9, transport timer: a request is sent again, and reaches a peer that has become ready")
{
	struct ibv_send_wr *wr;

	a.link.timeout = 17; /* 0.5 s */
	pair_in_reset();
	move(&a, IBV_QPS_RTS);
	wr = post(request(IBV_WR_RDMA_READ, 100));
	stays_empty(a.send_cq);
	move(&b, IBV_QPS_RTS);
	completes(wr, IBV_WC_SUCCESS);
	expect_effect(wr, NULL);
}

CASE_ON(RC, "retry/sequence_ahead",
	"IBA 9, responder errors: a packet from beyond the expected PSN is not carried out")
{
	a.link.timeout = 10;
	a.link.retry_cnt = 2;
	pair_in_reset();
	b.link.rq_psn = (a.link.sq_psn - 10) & 0xffffff;
	move(&a, IBV_QPS_RTS);
	move(&b, IBV_QPS_RTS);
	fails_with(request(IBV_WR_RDMA_WRITE, 8), IBV_WC_RETRY_EXC_ERR);
}

CASE_ON(UC, "send/any_sequence_number", "IBA 9, UC: a new message is taken whatever its PSN")
{
	pair_in_reset();
	b.link.rq_psn = (a.link.sq_psn - 10) & 0xffffff;
	move(&a, IBV_QPS_RTS);
	move(&b, IBV_QPS_RTS);
	round_trip();
}

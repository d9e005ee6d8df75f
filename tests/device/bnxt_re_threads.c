// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/*
 * Threads ring one context's doorbell register at once, in every way that the provider has, and each waits for
 * the effect of every doorbell. So one that is lost hangs the program. It prints the ways that it used.
 */
#include <errno.h>
#include <pthread.h>
#include <sched.h>
#include <stdbool.h>

#include "rc.h"

enum { ROUNDS = 3000, SHARERS = 3 };

static struct ibv_pd *pd;
static pthread_barrier_t start;

struct loop {
	struct ibv_comp_channel *channel;
	struct ibv_cq *cq;
	struct ibv_srq *srq;
	struct ibv_qp *qp;
	struct ibv_mr *mr;
};

/* A QP that sends to itself. Where a receive's doorbell is lost, it retries for ever. */
static struct loop new_loop(struct ibv_comp_channel *channel, struct ibv_srq *srq)
{
	struct loop loop = { channel, new_cq(pd, 7, channel), srq, NULL,
			     new_mr(pd, 2 * sizeof(uint32_t)) };

	loop.qp = new_qp(pd, loop.cq, loop.cq, srq);
	connect_qp(loop.qp, loop.qp->qp_num, 1);
	pthread_barrier_wait(&start);
	return loop;
}

static void send_round(const struct loop *loop, uint32_t round)
{
	struct ibv_sge into = sge_of(loop->mr, sizeof(round), sizeof(round));
	struct ibv_recv_wr *bad;

	*(uint32_t *)loop->mr->addr = round;
	if (loop->srq)
		CHECK(!ibv_post_srq_recv(loop->srq, &(struct ibv_recv_wr){ 0, NULL, &into, 1 },
					 &bad));
	else
		post_recv(loop->qp, into, 0);
	post_send(loop->qp, sge_of(loop->mr, 0, sizeof(round)), SEND);
}

static void await_round(const struct loop *loop, uint32_t round)
{
	await_success(loop->cq);
	await_success(loop->cq);
	CHECK(((uint32_t *)loop->mr->addr)[1] == round);
}

/* The CQ is small, so it overruns if the doorbells of polls are lost. */
static void *polls(void *name)
{
	struct loop loop = new_loop(NULL, NULL);

	for (uint32_t round = 1; round <= ROUNDS; round++) {
		send_round(&loop, round);
		await_round(&loop, round);
	}
	return name;
}

/* The poll after each arming is for the releases that ring only then. */
static void *arms(void *name)
{
	struct loop loop = new_loop(ibv_create_comp_channel(pd->context), NULL);
	void *cookie;

	for (uint32_t round = 1; round <= ROUNDS; round++) {
		CHECK(!ibv_req_notify_cq(loop.cq, 0));
		CHECK(!ibv_poll_cq(loop.cq, 1, &(struct ibv_wc){ 0 }));
		send_round(&loop, round);
		CHECK(!ibv_get_cq_event(loop.channel, &loop.cq, &cookie));
		await_round(&loop, round);
	}
	return name;
}

/* After an ibv_modify_srq, the next post rings twice, and the second doorbell overwrites the first. */
static void *shares_receives(void *name)
{
	struct ibv_srq *srq = ibv_create_srq(pd, &(struct ibv_srq_init_attr){ NULL, { 3, 1, 0 } });
	struct loop loop = new_loop(NULL, srq);

	CHECK(srq);
	for (uint32_t round = 1; round <= ROUNDS; round++) {
		if (round % 3 == 0)
			CHECK(!ibv_modify_srq(srq, &(struct ibv_srq_attr){ 0 }, IBV_SRQ_LIMIT));
		send_round(&loop, round);
		await_round(&loop, round);
	}
	return name;
}

static void *resizes(void *name)
{
	struct loop loop = new_loop(NULL, NULL);

	for (uint32_t round = 1; round <= ROUNDS; round++) {
		int error;

		send_round(&loop, round);
		error = ibv_resize_cq(loop.cq, round % 2 ? 30 : 7);
		if (error == EOPNOTSUPP || error == -ENOSYS)
			return NULL;
		CHECK(!error);
		await_round(&loop, round);
	}
	return name;
}

static struct ibv_qp *shared_qp;
static struct ibv_mr *shared_mr;
static bool has_builders;

static void share_one_qp(void)
{
	struct ibv_cq *cq = new_cq(pd, SHARERS, NULL);
	struct ibv_qp_init_attr_ex init = { .send_cq = cq,
					    .recv_cq = cq,
					    .cap = { SHARERS, 1, 1, 1, 0 },
					    .qp_type = IBV_QPT_RC,
					    .sq_sig_all = 1,
					    .comp_mask = IBV_QP_INIT_ATTR_PD |
							 IBV_QP_INIT_ATTR_SEND_OPS_FLAGS,
					    .pd = pd,
					    .send_ops_flags = IBV_QP_EX_WITH_RDMA_WRITE };
	struct ibv_qp_attr attr = { IBV_QPS_INIT, .qp_access_flags = RC_ACCESS, .port_num = 1 };

	shared_mr = new_mr(pd, 2);
	shared_qp = ibv_create_qp_ex(pd->context, &init);
	has_builders = shared_qp;
	if (has_builders)
		CHECK(!ibv_modify_qp(shared_qp, &attr,
				     IBV_QP_STATE | IBV_QP_PKEY_INDEX | IBV_QP_PORT |
					     IBV_QP_ACCESS_FLAGS));
	else
		shared_qp = new_qp(pd, cq, cq, NULL);
	connect_qp(shared_qp, shared_qp->qp_num, 0);
}

static void *posts_to_shared_qp(void *name)
{
	struct ibv_send_wr wr = { .opcode = IBV_WR_RDMA_WRITE,
				  .wr.rdma = { (uintptr_t)shared_mr->addr + 1, shared_mr->rkey } };

	pthread_barrier_wait(&start);
	for (int round = 0; round < ROUNDS; round++) {
		post_send(shared_qp, sge_of(shared_mr, 0, 1), wr);
		await_success(shared_qp->send_cq);
	}
	return name;
}

/* The provider holds the SQ's spinlock from ibv_wr_start on, while the other threads post to that SQ. */
static void *builds(void *name)
{
	struct ibv_qp_ex *qp = has_builders ? ibv_qp_to_qp_ex(shared_qp) : NULL;

	pthread_barrier_wait(&start);
	for (int round = 0; qp && round < ROUNDS; round++) {
		ibv_wr_start(qp);
		ibv_wr_rdma_write(qp, shared_mr->rkey, (uintptr_t)shared_mr->addr + 1);
		ibv_wr_set_sge(qp, shared_mr->lkey, (uintptr_t)shared_mr->addr, 1);
		if (round % 100 == 0)
			sched_yield();
		if (round % 7 == 0) {
			ibv_wr_abort(qp);
			continue;
		}
		CHECK(!ibv_wr_complete(qp));
		await_success(shared_qp->send_cq);
	}
	return qp ? name : NULL;
}

int main(void)
{
	static const struct {
		void *(*run)(void *name);
		char *name;
	} ways[] = { { polls, "poll_cq" },
		     { arms, "req_notify_cq" },
		     { shares_receives, "post_srq_recv" },
		     { posts_to_shared_qp, "post_send" },
		     { posts_to_shared_qp, NULL },
		     { resizes, "resize_cq" },
		     { builds, "wr_complete" } };
	enum { THREADS = sizeof(ways) / sizeof(*ways) };
	pthread_t threads[THREADS];

	pd = open_pd();
	share_one_qp();
	CHECK(!pthread_barrier_init(&start, NULL, THREADS));
	for (int i = 0; i < THREADS; i++)
		CHECK(!pthread_create(&threads[i], NULL, ways[i].run, ways[i].name));
	for (int i = 0; i < THREADS; i++) {
		void *name;

		CHECK(!pthread_join(threads[i], &name));
		if (name)
			puts(name);
	}
	return 0;
}

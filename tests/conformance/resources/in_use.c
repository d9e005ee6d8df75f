// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/* Destroying what something else still uses. */
#include "fixtures/traffic.h"

CASE("in_use/pd/by_mr", "ibv_alloc_pd(3): a PD can't be freed while it has a region")
{
	struct ibv_mr *mr = region(memory_new(PAGE), PAGE, 0);

	SAME(ibv_dealloc_pd(domain()), EBUSY);
	DONE(ibv_dereg_mr(mr));
	DONE(ibv_dealloc_pd(domain()));
}

CASE("in_use/pd/by_qp", "ibv_alloc_pd(3): a PD can't be freed while it has a QP")
{
	make(&a);
	DONE(ibv_dereg_mr(a.mr));
	SAME(ibv_dealloc_pd(domain()), EBUSY);
	DONE(ibv_destroy_qp(a.qp));
	DONE(ibv_dealloc_pd(domain()));
}

CASE("in_use/pd/by_ah", "ibv_alloc_pd(3): a PD can't be freed while it has an address handle")
{
	struct ibv_ah_attr path = path_to_self();
	struct ibv_ah *ah = MADE(ibv_create_ah(domain(), &path));

	SAME(ibv_dealloc_pd(domain()), EBUSY);
	DONE(ibv_destroy_ah(ah));
	DONE(ibv_dealloc_pd(domain()));
}

CASE_RC_OR_UD("in_use/cq/by_send_queue",
	      "ibv_create_cq(3): a CQ can't be destroyed while a send queue has it")
{
	pair();
	SAME(ibv_destroy_cq(a.send_cq), EBUSY);
	round_trip();
}

CASE_RC_OR_UD("in_use/cq/by_receive_queue",
	      "ibv_create_cq(3): a CQ can't be destroyed while a receive queue has it")
{
	pair();
	SAME(ibv_destroy_cq(b.recv_cq), EBUSY);
	round_trip();
}

CASE("in_use/cq/with_completions",
     "IBA 11, destroy CQ: completions that nobody polled do not hold a CQ")
{
	pair();
	works(request(IBV_WR_RDMA_READ, 8));
	post(request(IBV_WR_RDMA_READ, 8));
	pause_ms(QUIET_MS);
	DONE(ibv_destroy_qp(a.qp));
	DONE(ibv_destroy_cq(a.send_cq));
}

CASE("in_use/channel/by_cq",
     "ibv_create_comp_channel(3): a channel can't be destroyed while a CQ has it")
{
	struct ibv_comp_channel *channel = MADE(ibv_create_comp_channel(context()));
	struct ibv_cq *cq = MADE(ibv_create_cq(context(), 1, NULL, channel, 0));

	SAME(ibv_destroy_comp_channel(channel), EBUSY);
	DONE(ibv_destroy_cq(cq));
	DONE(ibv_destroy_comp_channel(channel));
}

CASE_ON(ALL, "destroy/with_receives",
	"IBA 11, destroy QP: a QP may be destroyed with receives posted")
{
	pair();
	offer(&b, inbox(&b, REMOTE, 8));
	DONE(ibv_destroy_qp(b.qp));
	DONE(ibv_dereg_mr(b.mr));
	DONE(ibv_destroy_cq(b.recv_cq));
}

CASE_ON(RC, "destroy/with_requests",
	"IBA 11, destroy QP: a QP may be destroyed while it retries a request")
{
	NOT_ON_IWARP("RNR retry");
	pair();
	post(request(IBV_WR_SEND, 8));
	pause_ms(QUIET_MS);
	DONE(ibv_destroy_qp(a.qp));
	DONE(ibv_dereg_mr(a.mr));
	DONE(ibv_destroy_cq(a.send_cq));
}

CASE("in_use/cq/shared_after_destroy",
     "IBA 11, destroy QP: another QP's completions stay in a shared CQ")
{
	struct end other = end_defaults();
	struct ibv_send_wr *wr;

	pair();
	other.send_cq = a.send_cq;
	make(&other);
	wr = post(request(IBV_WR_RDMA_READ, 8));
	pause_ms(QUIET_MS);
	DONE(ibv_destroy_qp(other.qp));
	completes(wr, IBV_WC_SUCCESS);
	expect_effect(wr, NULL);
}

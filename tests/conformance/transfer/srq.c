// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/* Shared receive queues. b has one. */
#define PAIRED_CASES
#include "fixtures/traffic.h"

static struct ibv_srq_init_attr made = { .srq_context = &made,
					 .attr = { .max_wr = 8, .max_sge = 2 } };

static struct ibv_srq *try_srq(void)
{
	NEED_SOME(max_srq);
	return b.init.srq = ibv_create_srq(domain(), &made);
}

static void shared_pair(void)
{
	MADE(try_srq());
	pair();
}

static struct ibv_srq_attr query_srq(void)
{
	struct ibv_srq_attr attr;

	DONE(ibv_query_srq(b.init.srq, &attr));
	return attr;
}

static int try_limit(uint32_t limit)
{
	struct ibv_srq_attr attr = { .srq_limit = limit };

	return (int)AT(&b, ibv_modify_srq(b.init.srq, &attr, IBV_SRQ_LIMIT));
}

static struct ibv_recv_wr *waiting[8];
static size_t used;

static void offer_some(size_t count)
{
	for (size_t i = 0; i < count; i++)
		waiting[i] = offer(&b, inbox(&b, 100 * i, 8));
}

static void use_up(size_t count)
{
	while (count--) {
		struct ibv_send_wr *wr = post(request(IBV_WR_SEND, 8));

		completes(wr, IBV_WC_SUCCESS);
		arrives(wr, waiting[used++]);
	}
}

/* A second connection with the same SRQ, whose ends become a and b. */
static void connect_another(void)
{
	struct ibv_srq *srq = b.init.srq;

	a = b = end_defaults();
	b.init.srq = srq;
	pair();
}

CASE_ALONE(0, "srq/create", "ibv_create_srq(3): an SRQ has what it was given, and sizes no smaller")
{
	struct ibv_srq *srq = MADE(try_srq());

	CHECK(srq->pd == domain() && srq->srq_context == &made);
	CHECK(made.attr.max_wr >= 8 && made.attr.max_sge >= 2);
	DONE(ibv_destroy_srq(srq));
}

CASE("srq/create/extended", "ibv_create_srq_ex(3): it makes a basic SRQ too")
{
	struct ibv_srq_init_attr_ex attr = { .attr = made.attr,
					     .srq_type = IBV_SRQT_BASIC,
					     .pd = domain(),
					     .comp_mask = IBV_SRQ_INIT_ATTR_TYPE |
							  IBV_SRQ_INIT_ATTR_PD };

	NEED_SOME(max_srq);
	b.init.srq = MADE(ibv_create_srq_ex(context(), &attr));
	pair();
	round_trip();
}

CASE_ALONE(0, "srq/create/too_long", "ibv_query_device(3): no SRQ is longer than max_srq_wr")
{
	made.attr.max_wr = 2 * (uint32_t)chosen.device.max_srq_wr + 2;
	CHECK(!try_srq());
}

CASE_ALONE(0, "srq/create/too_many_sges",
	   "ibv_query_device(3): no receive has more pieces than max_srq_sge")
{
	made.attr.max_sge = 4 * (uint32_t)chosen.device.max_srq_sge + 4;
	CHECK(!try_srq());
}

CASE_ALONE(0, "srq/query", "ibv_query_srq(3): it gives the sizes, and no limit until one is set")
{
	MADE(try_srq());
	CHECK(query_srq().max_wr >= 8 && query_srq().max_sge >= 2 && !query_srq().srq_limit);
}

CASE_ON(RC | UD, "srq/receive",
	"ibv_post_srq_recv(3): a QP with an SRQ takes its receives from there")
{
	shared_pair();
	works(request(IBV_WR_SEND_WITH_IMM, 200));
}

CASE("srq/receive/write_imm",
     "ibv_post_srq_recv(3): a write with immediate data uses up a shared receive")
{
	shared_pair();
	works(request(IBV_WR_RDMA_WRITE_WITH_IMM, 200));
	round_trip();
}

CASE("srq/receive/pieces",
     "ibv_post_srq_recv(3): a shared receive scatters a message of many packets")
{
	struct ibv_recv_wr *into;

	shared_pair();
	into = inbox(&b, 2 * PAGE, 3000);
	into->sg_list[into->num_sge++] = piece(&b, 1, 6000);
	offer(&b, into);
	arrives(post(request(IBV_WR_SEND, 9000)), into);
}

CASE("srq/receive/two_qps",
     "ibv_post_srq_recv(3): QPs share the receives, and each completes in its own CQ")
{
	shared_pair();
	offer_some(3);
	use_up(1);
	connect_another();
	use_up(2);
}

CASE("srq/receive/not_through_qp", "ibv_post_recv(3): a QP with an SRQ takes no receive of its own")
{
	struct ibv_recv_wr *refused;

	shared_pair();
	ON(&b)
		CHECK(ibv_post_recv(b.qp, inbox(&b, 0, 8), &refused));
}

CASE("srq/receive/empty", "IBA 10, SRQs: an empty SRQ means that the receiver is not ready")
{
	a.link.rnr_retry = 0;
	shared_pair();
	fails_with(request(IBV_WR_SEND, 8), IBV_WC_RNR_RETRY_EXC_ERR);
}

CASE("srq/receive/full", "ibv_post_srq_recv(3): an SRQ takes max_wr receives, and then refuses")
{
	uint32_t taken = 0;

	shared_pair();
	ON(&b) {
		while (taken <= 4 * made.attr.max_wr && !try_offer(&b, inbox(&b, 0, 8)))
			taken++;
		CHECK(taken >= made.attr.max_wr && taken <= 4 * made.attr.max_wr);
	}
}

CASE("srq/receive/its_own_pd",
     "IBA 10, SRQs: a receive's keys are checked against the SRQ's PD, not the QP's")
{
	struct ibv_recv_wr *into;

	b.init.pd = MADE(ibv_alloc_pd(context()));
	shared_pair();
	into = inbox(&b, REMOTE, 8);
	into->sg_list->lkey = region(b.memory, b.size, IBV_ACCESS_LOCAL_WRITE)->lkey;
	offer(&b, into);
	arrives(post(request(IBV_WR_SEND, 8)), into);
}

CASE("srq/limit/set", "ibv_modify_srq(3): the limit can be set, and read back")
{
	shared_pair();
	offer_some(5);
	DONE(try_limit(3));
	ON(&b)
		SAME(query_srq().srq_limit, 3);
}

CASE_ALONE(0, "srq/limit/too_high", "IBA 11, modify SRQ: the limit is within the SRQ's size")
{
	MADE(try_srq());
	CHECK(try_limit(4 * made.attr.max_wr));
}

static void fall_below_limit(void)
{
	shared_pair();
	offer_some(5);
	DONE(try_limit(3));
	use_up(2);
	ON(&b)
		CHECK(!readable_within(context()->async_fd, QUIET_MS));
	use_up(1);
	ON(&b)
		CHECK(next_event_is(IBV_EVENT_SRQ_LIMIT_REACHED).element.srq == b.init.srq);
}

CASE("srq/limit/event",
     "ibv_modify_srq(3): an event comes when fewer receives than the limit are left, and not before")
{
	fall_below_limit();
}

CASE("srq/limit/one_shot", "IBA 10, SRQs: the event disarms the limit")
{
	fall_below_limit();
	ON(&b)
		SAME(query_srq().srq_limit, 0);
	use_up(1);
	ON(&b)
		CHECK(!readable_within(context()->async_fd, QUIET_MS));
}

CASE("srq/limit/rearmed", "ibv_modify_srq(3): setting the limit again arms it again")
{
	fall_below_limit();
	DONE(try_limit(2));
	use_up(1);
	ON(&b)
		next_event_is(IBV_EVENT_SRQ_LIMIT_REACHED);
}

CASE("srq/resize", "ibv_modify_srq(3): an SRQ that grows keeps its receives")
{
	NEED_CAPABILITY(IBV_DEVICE_SRQ_RESIZE);
	shared_pair();
	offer_some(4);
	ON(&b) {
		DONE(ibv_modify_srq(b.init.srq, &(struct ibv_srq_attr){ .max_wr = 100 },
				    IBV_SRQ_MAX_WR));
		CHECK(query_srq().max_wr >= 100);
	}
	use_up(4);
	round_trip();
}

CASE("srq/error/last_wqe",
     "IBA 10, SRQs: a QP with an SRQ raises IBV_EVENT_QP_LAST_WQE_REACHED once it is in error")
{
	shared_pair();
	move(&b, IBV_QPS_ERR);
	ON(&b)
		CHECK(next_event_is(IBV_EVENT_QP_LAST_WQE_REACHED).element.qp == b.qp);
}

CASE("srq/error/not_flushed", "IBA 10, SRQs: a QP's error leaves the shared receives to other QPs")
{
	shared_pair();
	offer_some(2);
	move(&b, IBV_QPS_ERR);
	stays_empty(b.recv_cq);
	connect_another();
	use_up(2);
}

CASE("in_use/srq/by_qp", "ibv_create_srq(3): an SRQ can't be destroyed while a QP has it")
{
	shared_pair();
	ON(&b)
		SAME(ibv_destroy_srq(b.init.srq), EBUSY);
	round_trip();
	ON(&b) {
		DONE(ibv_destroy_qp(b.qp));
		DONE(ibv_destroy_srq(b.init.srq));
	}
}

CASE_ALONE(0, "in_use/pd/by_srq", "ibv_alloc_pd(3): a PD can't be freed while it has an SRQ")
{
	MADE(try_srq());
	SAME(ibv_dealloc_pd(domain()), EBUSY);
}

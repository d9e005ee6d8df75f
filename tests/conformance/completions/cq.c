// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/* Completion queues: making, polling, resizing and overrunning them. */
#include "fixtures/traffic.h"

/* Gives a that many completions, which are all in its CQ by the return. */
static void fill(struct ibv_send_wr **posted, int count)
{
	static struct ibv_send_wr *unused;

	for (int i = 0; i < count; i++) {
		struct ibv_send_wr *wr = post(request(IBV_WR_RDMA_WRITE, 8));

		expect_effect(wr, NULL);
		*(posted ? &posted[i] : &unused) = wr;
	}
	pause_ms(QUIET_MS);
}

CASE("cq/create/fields",
     "ibv_create_cq(3): a CQ has its context pointer, and at least the size asked for")
{
	int cookie;
	struct ibv_cq *cq = MADE(ibv_create_cq(context(), 37, &cookie, NULL, 0));

	CHECK(cq->cqe >= 37 && cq->cq_context == &cookie && cq->context == context() &&
	      !cq->channel);
	DONE(ibv_destroy_cq(cq));
}

CASE("cq/create/no_entries", "IBA 11, create CQ: a CQ holds at least one entry")
{
	CHECK(!ibv_create_cq(context(), 0, NULL, NULL, 0));
}

CASE("cq/create/negative", "IBA 11, create CQ: a size is not negative")
{
	CHECK(!ibv_create_cq(context(), -1, NULL, NULL, 0));
}

CASE("cq/create/too_large", "ibv_query_device(3): no CQ is larger than max_cqe")
{
	CHECK(!ibv_create_cq(context(), (int)((unsigned int)chosen.device.max_cqe + 1), NULL, NULL,
			     0));
}

CASE_RC_OR_UD("cq/create/last_vector",
	      "ibv_create_cq(3): any vector below num_comp_vectors will do")
{
	a.send_cq = MADE(ibv_create_cq(context(), 8, NULL, NULL, context()->num_comp_vectors - 1));
	pair();
	round_trip();
}

CASE("cq/create/past_vectors", "ibv_create_cq(3): the vector is below num_comp_vectors")
{
	CHECK(!ibv_create_cq(context(), 1, NULL, NULL, context()->num_comp_vectors));
}

CASE("cq/poll/empty", "ibv_poll_cq(3): an empty CQ gives 0")
{
	SAME(ibv_poll_cq(new_cq(1), 1, &(struct ibv_wc){ 0 }), 0);
}

CASE("cq/poll/none_asked_for", "ibv_poll_cq(3): asking for no completion takes none")
{
	struct ibv_send_wr *wr;

	pair();
	fill(&wr, 1);
	SAME(ibv_poll_cq(a.send_cq, 0, &(struct ibv_wc){ 0 }), 0);
	completes(wr, IBV_WC_SUCCESS);
}

CASE_RC_OR_UD("cq/poll/once", "ibv_poll_cq(3): a completion that was polled is gone")
{
	pair();
	round_trip();
	stays_empty(a.send_cq);
	stays_empty(b.recv_cq);
}

CASE("cq/poll/several", "ibv_poll_cq(3): it gives at most the number asked for, the oldest first")
{
	struct ibv_send_wr *posted[6];
	struct ibv_wc polled[5] = { [4].wr_id = 99 };
	int count = 0;

	pair();
	fill(posted, 6);
	for (int64_t deadline = now_ms() + patience_ms();
	     count >= 0 && count < 4 && now_ms() < deadline;)
		count += ibv_poll_cq(a.send_cq, 4 - count, polled + count);
	SAME(count, 4);
	for (int i = 0; i < 4; i++)
		SAME(polled[i].wr_id, posted[i]->wr_id);
	SAME(polled[4].wr_id, 99);
	completes(posted[4], IBV_WC_SUCCESS);
	completes(posted[5], IBV_WC_SUCCESS);
}

CASE("cq/poll/wraps", "ibv_poll_cq(3): polling makes room, so a small CQ serves for ever")
{
	a.send_cq = new_cq(1);
	pair();
	for (int i = 0; i < 3 * a.send_cq->cqe + 3 && i < 400; i++)
		works(request(IBV_WR_RDMA_READ, 8));
}

CASE("cq/poll/full", "ibv_create_cq(3): a CQ holds as many entries as it was made for")
{
	struct ibv_send_wr *posted[7];

	a.send_cq = new_cq(7);
	pair();
	fill(posted, 7);
	for (int i = 0; i < 7; i++)
		completes(posted[i], IBV_WC_SUCCESS);
}

CASE_RC_OR_UD("cq/shared/send_and_receive", "ibv_create_qp(3): a QP's two queues may have one CQ")
{
	struct ibv_send_wr *wr;
	struct ibv_recv_wr *into;

	a.send_cq = a.recv_cq = new_cq(8);
	pair();
	round_trip();
	into = offer(&a, inbox(&a, 0, 8));
	wr = request_between(&b, &a, IBV_WR_SEND, 8);
	DONE(try_post(&b, wr));
	arrives_on(&a, wr, into);
}

CASE("cq/shared/two_qps", "ibv_poll_cq(3): qp_num tells apart the QPs that share a CQ")
{
	struct ibv_send_wr *wr;

	a.send_cq = b.send_cq = new_cq(8);
	pair();
	works(request(IBV_WR_RDMA_READ, 8));
	wr = request_between(&b, &a, IBV_WR_RDMA_READ, 8);
	DONE(try_post(&b, wr));
	completes_on(&b, wr, IBV_WC_SUCCESS);
	expect_effect(wr, NULL);
}

static int try_resize(struct ibv_cq *cq, int entries)
{
	int result = ibv_resize_cq(cq, entries);

	need(!means_unsupported(result), "the provider lacks ibv_resize_cq");
	return result;
}

CASE("cq/resize/grow", "ibv_resize_cq(3): a CQ that has grown holds that many")
{
	struct ibv_send_wr *posted[12];

	a.send_cq = new_cq(1);
	pair();
	DONE(try_resize(a.send_cq, 12));
	CHECK(a.send_cq->cqe >= 12);
	fill(posted, 12);
	for (int i = 0; i < 12; i++)
		completes(posted[i], IBV_WC_SUCCESS);
}

CASE("cq/resize/shrink", "ibv_resize_cq(3): a CQ may be made smaller")
{
	a.send_cq = new_cq(500);
	pair();
	DONE(try_resize(a.send_cq, 2));
	CHECK(a.send_cq->cqe >= 2);
	round_trip();
}

CASE("cq/resize/keeps_entries", "IBA 11, resize CQ: the entries in a CQ survive, in order")
{
	struct ibv_send_wr *posted[5];

	a.send_cq = new_cq(7);
	pair();
	for (int i = 0; i < 5; i++)
		works(request(IBV_WR_RDMA_READ, 8));
	fill(posted, 5);
	DONE(try_resize(a.send_cq, 300));
	for (int i = 0; i < 5; i++)
		completes(posted[i], IBV_WC_SUCCESS);
}

CASE("cq/resize/below_entries", "ibv_resize_cq(3): a CQ stays large enough for the entries in it")
{
	struct ibv_send_wr *posted[12];

	pair();
	fill(posted, 12);
	CHECK(try_resize(a.send_cq, 2) || a.send_cq->cqe >= 12);
	for (int i = 0; i < 12; i++)
		completes(posted[i], IBV_WC_SUCCESS);
}

CASE("cq/resize/too_large", "ibv_query_device(3): no CQ grows past max_cqe")
{
	CHECK(try_resize(new_cq(1), (int)((unsigned int)chosen.device.max_cqe + 1)));
}

/* irdma's CQ holds more than twice what it says, as a CQE there may take two slots. */
static void overrun(void)
{
	a.send_cq = new_cq(1);
	a.init.cap.max_send_wr = 2 * (uint32_t)a.send_cq->cqe + 4;
	pair();
	fill(NULL, 2 * a.send_cq->cqe + 3);
}

CASE_MISUSING("cq-overrun", "cq/overrun/event",
	      "ibv_poll_cq(3): a CQ that overruns raises IBV_EVENT_CQ_ERR")
{
	overrun();
	CHECK(next_event_is(IBV_EVENT_CQ_ERR).element.cq == a.send_cq);
}

CASE_MISUSING("cq-overrun", "cq/overrun/others_go_on",
	      "IBA 10, errors: a CQ's overrun does not touch QPs that don't use it")
{
	overrun();
	next_event_is(IBV_EVENT_CQ_ERR);
	a = b = end_defaults();
	pair();
	round_trip();
}

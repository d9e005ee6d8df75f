// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/* Making a QP, and reading its attributes back. */
#include "fixtures/traffic.h"

static void is_not_made(void)
{
	prepare(&a);
	CHECK(!ibv_create_qp_ex(context(), &a.init));
}

static uint32_t past(int limit)
{
	return (uint32_t)limit + 1;
}

CASE_ON(ALL, "create/fields", "ibv_create_qp(3): a new QP is in reset, with what it was given")
{
	make(&a);
	CHECK(a.qp->qp_context == &a && a.qp->pd == domain() && a.qp->qp_type == qp_type());
	CHECK(a.qp->send_cq == a.send_cq && a.qp->recv_cq == a.recv_cq && !a.qp->srq);
	SAME(query(&a).qp_state, IBV_QPS_RESET);
	DONE(ibv_destroy_qp(a.qp));
}

CASE_ON(ALL, "create/capacities", "ibv_create_qp(3): the capacities come back no smaller")
{
	uint32_t sges = most_sges() < 3 ? most_sges() : 3;

	a.init.cap = (struct ibv_qp_cap){ 5, 9, sges, sges - 1, 0 };
	make(&a);
	CHECK(a.init.cap.max_send_wr >= 5 && a.init.cap.max_recv_wr >= 9);
	CHECK(a.init.cap.max_send_sge >= sges && a.init.cap.max_recv_sge >= sges - 1);
}

CASE("qp/create/numbers", "IBA 10, QPs: each has its own 24-bit number, and 0 and 1 are reserved")
{
	pair_in_reset();
	CHECK(a.qp->qp_num != b.qp->qp_num && a.qp->qp_num > 1 && a.qp->qp_num < 1 << 24);
}

CASE("qp/create/too_many_requests", "ibv_query_device(3): no send queue is longer than max_qp_wr")
{
	a.send_cq = new_cq(1);
	a.init.cap.max_send_wr = 2 * past(chosen.device.max_qp_wr);
	is_not_made();
}

CASE("qp/create/too_many_receives",
     "ibv_query_device(3): no receive queue is longer than max_qp_wr")
{
	a.recv_cq = new_cq(1);
	a.init.cap.max_recv_wr = past(chosen.device.max_qp_wr);
	is_not_made();
}

CASE("qp/create/too_many_send_sges", "ibv_query_device(3): no request has more pieces than max_sge")
{
	a.init.cap.max_send_sge = 4 * past(chosen.device.max_sge);
	is_not_made();
}

CASE("qp/create/too_many_receive_sges",
     "ibv_query_device(3): no receive has more pieces than max_sge")
{
	a.init.cap.max_recv_sge = 4 * past(chosen.device.max_sge);
	is_not_made();
}

CASE("qp/create/too_much_inline",
     "ibv_create_qp(3): a QP is not made with less inline room than was asked for")
{
	a.init.cap.max_inline_data = 1 << 30;
	is_not_made();
}

CASE("qp/create/most_sges", "ibv_query_device(3): a QP can have max_sge pieces in a request")
{
	a.init.cap.max_send_sge = a.init.cap.max_recv_sge = (uint32_t)chosen.device.max_sge;
	pair();
	round_trip();
}

CASE("qp/create/unknown_type", "ibv_create_qp(3): the type must be a defined one")
{
	prepare(&a);
	a.init.qp_type = (enum ibv_qp_type)77;
	CHECK(!ibv_create_qp_ex(context(), &a.init));
}

CASE("qp/create/unknown_mask", "ibv_create_qp_ex(3): an unknown bit of comp_mask is refused")
{
	a.init.comp_mask = 1U << 31;
	is_not_made();
}

CASE("qp/create/no_receives",
     "ibv_create_qp(3): a QP that only makes requests needs no receive queue")
{
	a.init.cap.max_recv_wr = 0;
	pair();
	round_trip();
}

CASE("qp/create/many", "ibv_query_device(3): many QPs work at once, each with its own peer")
{
	static struct end ends[8][2];

	for (size_t i = 0; i < COUNT(ends); i++) {
		a = b = end_defaults();
		pair();
		ends[i][0] = a;
		ends[i][1] = b;
	}
	for (size_t i = 0; i < COUNT(ends); i++) {
		a = ends[i][0];
		b = ends[i][1];
		works(request(IBV_WR_SEND, 40));
	}
}

CASE("qp/query/creation", "ibv_query_qp(3): init_attr is what the QP was made with")
{
	struct ibv_qp_init_attr init;
	struct ibv_qp_attr attr;

	a.init.sq_sig_all = 1;
	make(&a);
	DONE(ibv_query_qp(a.qp, &attr, IBV_QP_CAP, &init));
	CHECK(init.qp_type == IBV_QPT_RC && init.sq_sig_all && init.qp_context == &a);
	CHECK(init.send_cq == a.send_cq && init.recv_cq == a.recv_cq);
	CHECK(attr.cap.max_send_wr >= QUEUE_DEPTH && attr.cap.max_recv_wr >= QUEUE_DEPTH);
}

CASE_ON(CONNECTED, "query/path", "ibv_query_qp(3): the peer and the path are those that were set")
{
	struct ibv_qp_attr attr;

	NOT_ON_IWARP("address vectors");
	a.link.path_mtu = IBV_MTU_512;
	pair();
	attr = query(&a);
	SAME(attr.dest_qp_num, b.qp->qp_num);
	SAME(attr.path_mtu, IBV_MTU_512);
	SAME(attr.port_num, chosen.port);
	CHECK(attr.ah_attr.is_global && attr.ah_attr.grh.sgid_index == chosen.gid_index);
	CHECK(!memcmp(attr.ah_attr.grh.dgid.raw, chosen.gid.raw, sizeof(chosen.gid.raw)));
}

CASE_ON(CONNECTED, "query/sequence_numbers",
	"ibv_query_qp(3): before any traffic, the PSNs are those that were set")
{
	NOT_ON_IWARP("PSNs");
	pair();
	SAME(query(&a).sq_psn, a.link.sq_psn);
	SAME(query(&a).rq_psn, a.link.rq_psn);
}

CASE_ON(CONNECTED, "query/access", "ibv_query_qp(3): the remote rights are those that were set")
{
	a.link.qp_access_flags = IBV_ACCESS_REMOTE_WRITE;
	pair();
	SAME(query(&a).qp_access_flags & REMOTE_ACCESS, IBV_ACCESS_REMOTE_WRITE);
}

CASE_ON(RC, "query/retries", "ibv_query_qp(3): the timers and retry counts are those that were set")
{
	struct ibv_qp_attr attr;

	a.link.retry_cnt = 3;
	a.link.rnr_retry = 5;
	pair();
	attr = query(&a);
	CHECK(attr.retry_cnt == 3 && attr.rnr_retry == 5);
	CHECK(attr.timeout == a.link.timeout && attr.min_rnr_timer == a.link.min_rnr_timer);
}

CASE_ON(RC, "query/read_depth",
	"ibv_query_qp(3): the read resources are at least those that were set")
{
	pair();
	CHECK(query(&a).max_rd_atomic >= a.link.max_rd_atomic);
	CHECK(query(&a).max_dest_rd_atomic >= a.link.max_dest_rd_atomic);
}

CASE_ON(UD, "query/qkey", "ibv_query_qp(3): the Q_Key is the one that was set")
{
	pair();
	SAME(query(&a).qkey, QKEY);
}

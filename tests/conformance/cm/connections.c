// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/* From a request to the end of its connection. */
#define PAIRED_CASES
#include <arpa/inet.h>
#include <rdma/rdma_verbs.h>

#include "fixtures/cm.h"

static void works_both_ways(void)
{
	struct ibv_recv_wr *into = offer(&a, inbox(&a, 2 * PAGE, 100));
	struct ibv_send_wr *reply = request_between(&b, &a, IBV_WR_SEND, 100);

	works(request(IBV_WR_SEND, 200));
	DONE(try_post(&b, reply));
	completes_on(&b, reply, IBV_WC_SUCCESS);
	arrives_on(&a, reply, into);
}

static void disconnect(const struct end *end)
{
	ON(end)
		DONE(rdma_disconnect(end == &a ? cm.caller : cm.callee));
}

static void migrate(struct rdma_cm_id *id, struct rdma_event_channel *channel)
{
	ON(&b)
		DONE(rdma_migrate_id(id, channel));
}

static void both_are_disconnected(void)
{
	notice_for(cm.caller, cm.caller_channel, RDMA_CM_EVENT_DISCONNECTED);
	notice_for(cm.callee, cm.listener_channel, RDMA_CM_EVENT_DISCONNECTED);
}

CASE("cm/connect/sends", "rdma_cm(7): an established connection carries messages both ways")
{
	cm_accept(NULL, 0);
	works_both_ways();
}

CASE("cm/connect/remote_access",
     "rdma_accept(3): with responder resources, the peer may read and write")
{
	cm_accept(NULL, 0);
	works(request(IBV_WR_RDMA_READ, 5000));
	works(request(IBV_WR_RDMA_WRITE, 6000));
}

CASE("cm/connect/states",
     "rdma_create_qp(3): librdmacm moves a QP to init, and to RTS once it is connected")
{
	cm_call(NULL, 0);
	SAME(query(&a).qp_state, IBV_QPS_INIT);
	cm_accept(NULL, 0);
	CHECK(query(&a).qp_state == IBV_QPS_RTS && query(&b).qp_state == IBV_QPS_RTS);
	if (!chosen.is_iwarp)
		CHECK(query(&a).dest_qp_num == b.qp->qp_num &&
		      query(&b).dest_qp_num == a.qp->qp_num);
}

CASE("cm/connect/request",
     "rdma_get_cm_event(3): a request has a new identifier, with its listener's channel and context pointer")
{
	struct notice *request = cm_call(NULL, 0);

	ON(&b) {
		CHECK(request->event.listen_id == cm.listener && cm.callee != cm.listener &&
		      !request->event.status);
		CHECK(cm.callee->channel == cm.listener_channel && cm.callee->context == &cm);
	}
}

CASE("cm/connect/ports", "rdma_get_dst_port(3): each end's peer has the other's port")
{
	long long source, destination;

	cm_accept(NULL, 0);
	source = AT(&a, ntohs(rdma_get_src_port(cm.caller)));
	destination = AT(&a, ntohs(rdma_get_dst_port(cm.caller)));
	ON(&b) {
		SAME(ntohs(rdma_get_dst_port(cm.callee)), source);
		SAME(ntohs(rdma_get_src_port(cm.callee)), destination);
	}
}

CASE("cm/connect/resources",
     "rdma_get_cm_event(3): the caller's initiator depth is the callee's responder resources, and the reverse")
{
	struct rdma_conn_param *asked;

	a.link.max_rd_atomic = 2;
	a.link.max_dest_rd_atomic = 1;
	asked = &cm_call(NULL, 0)->event.param.conn;
	ON(&b)
		CHECK(asked->responder_resources == 2 && asked->initiator_depth == 1);
}

CASE("cm/connect/parameters",
     "rdma_get_cm_event(3): a request has the caller's QP and retry counts")
{
	struct rdma_conn_param *asked;

	NOT_ON_IWARP("QP numbers or retry counts in its requests");
	a.link.retry_cnt = 5;
	a.link.rnr_retry = 3;
	asked = &cm_call(NULL, 0)->event.param.conn;
	ON(&b)
		CHECK(asked->qp_num == a.qp->qp_num && asked->retry_count == 5 &&
		      asked->rnr_retry_count == 3);
}

CASE("cm/connect/rnr_of_peer",
     "rdma_accept(3): one side's rnr_retry_count is for the other's sends")
{
	NOT_ON_IWARP("RNR retry");
	b.link.rnr_retry = 0;
	cm_accept(NULL, 0);
	fails_with(request(IBV_WR_SEND, 8), IBV_WC_RNR_RETRY_EXC_ERR);
}

CASE_ALONE(0, "cm/connect/too_deep", "rdma_connect(3): the initiator depth is within the device's")
{
	need(chosen.device.max_qp_init_rd_atom < RDMA_MAX_INIT_DEPTH - 1,
	     "the device's max_qp_init_rd_atom can't be exceeded");
	a.link.max_rd_atomic = (uint8_t)(chosen.device.max_qp_init_rd_atom + 1);
	CHECK(cm_try_call(NULL, 0) == -1);
}

CASE("cm/connect/without_route", "rdma_connect(3): the route is resolved first")
{
	cm_listen();
	cm_resolve_address(cm_listener_port());
	attach(&a, cm.caller);
	ON(&a)
		CHECK(rdma_connect(cm.caller, &(struct rdma_conn_param){ 0 }) == -1);
}

CASE("cm/connect/default_parameters", "rdma_accept(3): the parameters may be left out")
{
	cm_call(NULL, 0);
	attach(&b, cm.callee);
	ON(&b)
		DONE(rdma_accept(cm.callee, NULL));
	notice_of(cm.caller_channel, RDMA_CM_EVENT_ESTABLISHED);
	works(request(IBV_WR_RDMA_READ, 100));
}

CASE("cm/connect/several", "rdma_listen(3): a listener takes one caller after another")
{
	for (int i = 0; i < 3; i++) {
		a = b = end_defaults();
		cm.caller = cm.callee = NULL;
		cm_accept(NULL, 0);
		round_trip();
	}
}

CASE("cm/connect/outlives_listener", "rdma_destroy_id(3): a connection does not need its listener")
{
	cm_accept(NULL, 0);
	ON(&b)
		DONE(rdma_destroy_id(cm.listener));
	works_both_ways();
}

CASE("cm/connect/own_qp",
     "rdma_establish(3): a caller that moves its own QP is told of the response, and then establishes")
{
	struct rdma_conn_param param = { .rnr_retry_count = 7, .retry_count = 7 };
	struct ibv_qp_attr attr;
	int mask;

	NOT_ON_IWARP("RDMA_CM_EVENT_CONNECT_RESPONSE");
	cm_resolve_route();
	ON(&a)
		a.init.pd = MADE(ibv_alloc_pd(cm.caller->verbs));
	make(&a);
	param.qp_num = a.qp->qp_num;
	ON(&a)
		DONE(rdma_connect(cm.caller, &param));
	cm.callee = notice_of(cm.listener_channel, RDMA_CM_EVENT_CONNECT_REQUEST)->event.id;
	b.link.max_rd_atomic = b.link.max_dest_rd_atomic = 0;
	DONE(cm_try_accept(NULL, 0));
	notice_of(cm.caller_channel, RDMA_CM_EVENT_CONNECT_RESPONSE);
	ON(&a) {
		for (enum ibv_qp_state state = IBV_QPS_INIT; state <= IBV_QPS_RTS; state++) {
			attr.qp_state = state;
			DONE(rdma_init_qp_attr(cm.caller, &attr, &mask));
			DONE(ibv_modify_qp(a.qp, &attr, mask));
		}
	}
	no_notice(cm.listener_channel);
	ON(&a)
		DONE(rdma_establish(cm.caller));
	notice_of(cm.listener_channel, RDMA_CM_EVENT_ESTABLISHED);
	works_both_ways();
}

CASE("cm/connect/srq", "rdma_get_cm_event(3): a request says whether the caller's QP has an SRQ")
{
	struct ibv_srq_init_attr attr = { .attr = { .max_wr = 4, .max_sge = 1 } };
	struct notice *request;

	NOT_ON_IWARP("SRQ flag in its requests");
	NEED_SOME(max_srq);
	cm_resolve_route();
	ON(&a)
		DONE(rdma_create_srq(cm.caller, NULL, &attr));
	a.init.srq = cm.caller->srq;
	request = cm_call(NULL, 0);
	ON(&b)
		CHECK(request->event.param.conn.srq);
}

CASE("cm/ipv6/connect", "rdma_cm(7): addresses may be IPv6")
{
	cm.family = AF_INET6;
	cm_accept(NULL, 0);
	ON(&b)
		SAME(rdma_get_peer_addr(cm.callee)->sa_family, AF_INET6);
	works_both_ways();
}

CASE_ON(UD, "cm/ipv6", "rdma_cm(7): a datagram service may have an IPv6 address")
{
	cm.family = AF_INET6;
	cm_accept(NULL, 0);
	round_trip();
}

CASE_ON(UD, "cm/look_up", "rdma_connect(3): for UD it finds the peer's QP, Q_Key and path")
{
	struct rdma_ud_param *found = &cm_accept(NULL, 0)->event.param.ud;

	ON(&a)
		CHECK(found->qp_num == b.qp->qp_num && found->qkey == RDMA_UDP_QKEY);
	works(request(IBV_WR_SEND, 100));
}

static uint8_t room_in_request(void)
{
	return chosen.is_iwarp ? IWARP_PRIVATE_DATA : this_case->transport == UD ? 180 : 56;
}

static uint8_t room_in_reply(void)
{
	return chosen.is_iwarp ? IWARP_PRIVATE_DATA : this_case->transport == UD ? 136 : 196;
}

CASE_ON(RC | UD, "cm/request_data/padded",
	"rdma_get_cm_event(3): private data may arrive longer, and the rest is zeros")
{
	carries(cm_call(private_bytes(), 5), 5);
}

CASE_ON(RC | UD, "cm/request_data/most",
	"rdma_connect(3): a request has room for 56 bytes, 180 for UD, or 251 on iWARP")
{
	carries(cm_call(private_bytes(), room_in_request()), room_in_request());
}

CASE_ON(RC | UD, "cm/request_data/too_much", "rdma_connect(3): more is refused, not cut short")
{
	NOT_ON_IWARP("one limit for private data");
	CHECK(cm_try_call(private_bytes(), (uint8_t)(room_in_request() + 1)) == -1);
	no_notice(cm.listener_channel);
}

CASE_ON(RC | UD, "cm/reply_data/most",
	"rdma_accept(3): a reply has room for 196 bytes, 136 for UD, or 251 on iWARP")
{
	carries(cm_accept(private_bytes(), room_in_reply()), room_in_reply());
}

CASE_ON(RC | UD, "cm/reply_data/too_much", "rdma_accept(3): more is refused, not cut short")
{
	NOT_ON_IWARP("one limit for private data");
	CHECK(cm_try_accept(private_bytes(), (uint8_t)(room_in_reply() + 1)) == -1);
}

CASE("cm/disconnect/by_caller", "rdma_disconnect(3): both sides are told")
{
	cm_accept(NULL, 0);
	disconnect(&a);
	notice_of(cm.listener_channel, RDMA_CM_EVENT_DISCONNECTED);
	disconnect(&b);
	notice_of(cm.caller_channel, RDMA_CM_EVENT_DISCONNECTED);
}

CASE("cm/disconnect/by_callee", "rdma_disconnect(3): either side may start it")
{
	cm_accept(NULL, 0);
	disconnect(&b);
	notice_of(cm.caller_channel, RDMA_CM_EVENT_DISCONNECTED);
	disconnect(&a);
	notice_of(cm.listener_channel, RDMA_CM_EVENT_DISCONNECTED);
}

CASE("cm/disconnect/by_both", "IBA 12, connection release: both sides may ask at once")
{
	cm_accept(NULL, 0);
	disconnect(&a);
	disconnect(&b);
	both_are_disconnected();
}

CASE("cm/disconnect/flushes", "rdma_disconnect(3): it puts the QP in error, which flushes its work")
{
	struct ibv_recv_wr *into;

	cm_accept(NULL, 0);
	into = offer(&a, inbox(&a, 0, 8));
	disconnect(&a);
	receive_fails(&a, into, IBV_WC_WR_FLUSH_ERR);

	/* After a graceful close, an iWARP QP's state is its driver's choice. */
	if (!chosen.is_iwarp)
		reaches(&a, IBV_QPS_ERR);
}

CASE("cm/disconnect/by_destroying",
     "IBA 12, connection release: the peer of an identifier that is destroyed is told")
{
	cm_accept(NULL, 0);
	cm_destroy_caller();
	notice_of(cm.listener_channel, RDMA_CM_EVENT_DISCONNECTED);
}

CASE("cm/disconnect/unconnected", "rdma_disconnect(3): there must be a connection")
{
	cm_resolve_route();
	ON(&a)
		CHECK(rdma_disconnect(cm.caller) == -1);
}

CASE("cm/migrate/later_events", "rdma_migrate_id(3): events then come on the new channel")
{
	struct rdma_event_channel *old;

	cm_accept(NULL, 0);
	old = cm.listener_channel;
	migrate(cm.callee, cm.listener_channel = new_channel());
	disconnect(&a);
	disconnect(&b);
	both_are_disconnected();
	no_notice(old);
}

CASE_ALONE(0, "cm/migrate/waiting_events", "rdma_migrate_id(3): events that are waiting move too")
{
	struct rdma_event_channel *old = new_channel(), *new = new_channel();
	struct rdma_cm_id *id = new_id(old);

	DONE(rdma_resolve_addr(id, NULL, own_address(1), patience_ms()));
	CHECK(readable_within(old->fd, patience_ms()));
	DONE(rdma_migrate_id(id, new));
	CHECK(notice_of(new, RDMA_CM_EVENT_ADDR_RESOLVED)->event.id == id);
	no_notice(old);
}

CASE("cm/migrate/listener", "rdma_migrate_id(3): a listener's requests follow it")
{
	cm_listen();
	migrate(cm.listener, cm.listener_channel = new_channel());
	cm_accept(NULL, 0);
	round_trip();
}

CASE("cm/migrate/request", "rdma_migrate_id(3): a request can be moved before it is accepted")
{
	cm_call(NULL, 0);
	migrate(cm.callee, new_channel());
	cm_accept(NULL, 0);
	no_notice(cm.listener_channel);
}

CASE_ALONE(0, "cm/migrate/to_synchronous",
	   "rdma_migrate_id(3): with no channel the identifier becomes synchronous")
{
	struct rdma_cm_id *id = new_id(new_channel());

	DONE(rdma_migrate_id(id, NULL));
	DONE(rdma_resolve_addr(id, NULL, own_address(1), patience_ms()));
	CHECK(id->verbs && id->event && id->event->event == RDMA_CM_EVENT_ADDR_RESOLVED);
}

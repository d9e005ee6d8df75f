// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/* iWARP's own rules, as Linux's Soft-iWARP has them. The cases need no more than that of a device. */
#include <arpa/inet.h>
#include <fcntl.h>
#include <sched.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#include "fixtures/cm.h"
#include "fixtures/iwarp.h"

static struct ibv_recv_wr *of_a, *of_b;

static void connect_with_receives(void)
{
	cm_accept(NULL, 0);
	of_a = offer(&a, inbox(&a, 0, 8));
	of_b = offer(&b, inbox(&b, 0, 8));
}

static void both_are_flushed(void)
{
	receive_fails(&a, of_a, IBV_WC_WR_FLUSH_ERR);
	receive_fails(&b, of_b, IBV_WC_WR_FLUSH_ERR);
}

static int try_state(const struct end *end, enum ibv_qp_state state)
{
	return ibv_modify_qp(end->qp, &(struct ibv_qp_attr){ .qp_state = state }, IBV_QP_STATE);
}

static void send_finds_no_connection(const struct end *end)
{
	struct ibv_send_wr *wr = request_between(end, end, IBV_WR_SEND, 8);

	CHECK(ibv_post_send(end->qp, wr, &(struct ibv_send_wr *){ NULL }) && errno == ENOTCONN);
}

CASE("qp/only_rc", "siw: there is no UC and no UD")
{
	SAME(chosen.transports, RC);
}

CASE("qp/no_rts_by_hand", "siw: ibv_modify_qp can't move a QP to RTS")
{
	make(&a);
	DONE(try_state(&a, IBV_QPS_INIT));
	DONE(try_state(&a, IBV_QPS_RTR));
	SAME(try_state(&a, IBV_QPS_RTS), EINVAL);
}

CASE("qp/send_before_connection", "siw: an idle QP takes no send")
{
	make(&a);
	send_finds_no_connection(&a);
}

CASE("qp/one_connection", "siw: a QP that has failed can't be reset and connected again")
{
	cm_call(NULL, 0);
	attach(&b, cm.callee);
	DONE(try_state(&b, IBV_QPS_ERR));
	DONE(try_state(&b, IBV_QPS_RESET));
	CHECK(cm_try_accept(NULL, 0) == -1 && errno == EINVAL);
	SAME(notice_of(cm.caller_channel, RDMA_CM_EVENT_REJECTED)->event.status, -ECONNRESET);
}

CASE("qp/many_rings", "siw: no ring gets the offset that the provider takes for a failure")
{
	for (int i = 0; i < 200; i++)
		new_cq(1);
}

CASE("connect/own_qps",
     "iwcm: a side that made its own QP is told of no response, only of the connection")
{
	pair();
	round_trip();
	CHECK(rdma_establish(a.id) == -1);
}

CASE("connect/needs_qp", "iwcm: a request names a QP that exists")
{
	cm_resolve_route();
	CHECK(rdma_connect(cm.caller, &(struct rdma_conn_param){ .qp_num = 0xabcdef }) == -1 &&
	      errno == EINVAL);
	cm_accept(NULL, 0);
}

CASE("connect/no_listener", "siw: rdma_connect itself fails, and there is no event")
{
	cm_resolve_address(htons(4));
	CHECK(cm_try_call(NULL, 0) == -1 && errno == ECONNREFUSED);
	no_notice(cm.caller_channel);
}

CASE("connect/request", "MPA: a request has its private data and read depths, and no more")
{
	struct rdma_conn_param *asked = &cm_call(NULL, 0)->event.param.conn;

	CHECK(!asked->private_data_len && !asked->qp_num && !asked->retry_count &&
	      !asked->rnr_retry_count);
}

CASE("connect/read_depths",
     "siw: the passive side's IRD is raised, and its ORD lowered, to fit the request")
{
	struct rdma_conn_param *active, *passive;

	a.link.max_rd_atomic = 8;
	a.link.max_dest_rd_atomic = 2;
	b.link.max_rd_atomic = b.link.max_dest_rd_atomic = 4;
	DONE(cm_try_accept(NULL, 0));
	active = &notice_of(cm.caller_channel, RDMA_CM_EVENT_ESTABLISHED)->event.param.conn;
	passive = &notice_of(cm.listener_channel, RDMA_CM_EVENT_ESTABLISHED)->event.param.conn;

	/* Linux gives a side's IRD as initiator_depth. */
	CHECK(active->initiator_depth == 2 && active->responder_resources == 8);
	CHECK(passive->initiator_depth == 8 && passive->responder_resources == 2);
}

CASE("connect/passive_sends_first", "siw: the passive side need not wait for a message")
{
	struct ibv_send_wr *wr;

	connect_with_receives();
	DONE(try_post(&b, wr = request_between(&b, &a, IBV_WR_SEND, 8)));
	arrives_on(&a, wr, of_a);
}

CASE("connect/no_multicast", "cma: an iWARP port has no groups")
{
	struct sockaddr_in group = { .sin_family = AF_INET,
				     .sin_addr = { inet_addr("239.1.2.3") } };
	struct rdma_cm_id *id;

	cm.space = RDMA_PS_UDP;
	id = new_id(new_channel());
	DONE(rdma_bind_addr(id, own_address(0)));
	CHECK(rdma_join_multicast(id, (struct sockaddr *)&group, NULL) == -1 && errno == ENOSYS);
}

CASE("reject/status_and_flush", "siw: a reject is a reset, and fails the active side's QP")
{
	struct notice *refusal;

	cm_call(NULL, 0);
	of_a = offer(&a, inbox(&a, 0, 8));
	DONE(rdma_reject(cm.callee, private_bytes(), 3));
	refusal = notice_of(cm.caller_channel, RDMA_CM_EVENT_REJECTED);
	SAME(refusal->event.status, -ECONNRESET);
	carries(refusal, 3);
	receive_fails(&a, of_a, IBV_WC_WR_FLUSH_ERR);
}

CASE("reject/past_room", "siw: 252 bytes of private data never arrive")
{
	cm_call(NULL, 0);

	/* The model refuses what Linux sends as a malformed frame. */
	if (rdma_reject(cm.callee, private_bytes(), IWARP_PRIVATE_DATA + 1))
		SAME(errno, EINVAL);
	else
		notice_of(cm.caller_channel, RDMA_CM_EVENT_CONNECT_ERROR);
}

CASE("close/one_call", "iwcm: one rdma_disconnect tells both sides, and flushes both QPs")
{
	connect_with_receives();
	DONE(rdma_disconnect(cm.caller));
	iwarp_connection_ends(&a);
	both_are_flushed();
	send_finds_no_connection(&a);
	DONE(rdma_disconnect(cm.callee));
	no_notice(cm.listener_channel);
}

CASE("close/data_goes_first", "TCP: what was sent before a close arrives")
{
	struct ibv_send_wr *wr;

	connect_with_receives();
	completes(wr = post(request(IBV_WR_SEND, 8)), IBV_WC_SUCCESS);
	DONE(rdma_disconnect(cm.caller));
	notice_of(cm.listener_channel, RDMA_CM_EVENT_DISCONNECTED);
	arrives(wr, of_b);
}

CASE("close/by_error_state", "siw: moving a QP to ERR closes its connection")
{
	connect_with_receives();
	DONE(try_state(&b, IBV_QPS_ERR));
	iwarp_connection_ends(&a);
	both_are_flushed();
}

CASE("close/by_destroying_qp", "siw: destroying a QP closes its connection")
{
	connect_with_receives();
	rdma_destroy_qp(cm.caller);
	iwarp_connection_ends(&a);
	receive_fails(&b, of_b, IBV_WC_WR_FLUSH_ERR);
}

CASE("close/by_local_error", "RDMAP: a local error terminates the stream")
{
	struct ibv_send_wr *wr;

	connect_with_receives();
	wr = request(IBV_WR_SEND, 8);
	wr->sg_list->addr += a.size;
	fails_with(wr, IBV_WC_LOC_QP_OP_ERR);
	notice_of(cm.listener_channel, RDMA_CM_EVENT_DISCONNECTED);
	receive_fails(&b, of_b, IBV_WC_WR_FLUSH_ERR);
}

CASE("send/no_receive",
     "DDP: a send that finds no receive has succeeded, and terminates the stream")
{
	cm_accept(NULL, 0);
	of_a = offer(&a, inbox(&a, 0, 8));
	completes(post(request(IBV_WR_SEND, 8)), IBV_WC_SUCCESS);
	iwarp_connection_ends(&a);
	receive_fails(&a, of_a, IBV_WC_WR_FLUSH_ERR);
}

CASE("write/bad_rkey", "DDP: a write succeeds before its peer has checked the STag")
{
	struct ibv_send_wr *wr;

	connect_with_receives();
	wr = request(IBV_WR_RDMA_WRITE, 8);
	wr->wr.rdma.rkey ^= 0x5a;
	completes(post(wr), IBV_WC_SUCCESS);
	iwarp_connection_ends(&a);
	both_are_flushed();
}

CASE("read/bad_rkey", "siw: a read that its peer refuses is flushed")
{
	struct ibv_send_wr *wr;

	cm_accept(NULL, 0);
	wr = request(IBV_WR_RDMA_READ, 8);
	wr->wr.rdma.rkey ^= 0x5a;
	fails_with(wr, IBV_WC_WR_FLUSH_ERR);
}

CASE("read/sink_needs_local_write",
     "siw: unlike most RNICs, it asks no remote write access of a read's sink")
{
	struct ibv_send_wr *wr;

	pair();
	wr = request(IBV_WR_RDMA_READ, 100);
	wr->sg_list->lkey = region(a.memory, a.size, IBV_ACCESS_LOCAL_WRITE)->lkey;
	works(wr);
}

/* Returns a peer in another process, which has posted of_b, accepted a's request, and gone on to the body. */
static pid_t connect_to_child(void (*body)(void))
{
	int ends[2];
	__be16 port;
	pid_t child;

	DONE(pipe(ends));
	child = fork();
	if (!child) {
		cm_listen();
		port = rdma_get_src_port(cm.listener);
		CHECK(write(ends[1], &port, sizeof(port)) > 0);
		cm.callee = notice_of(cm.listener_channel, RDMA_CM_EVENT_CONNECT_REQUEST)->event.id;
		attach(&b, cm.callee);
		of_b = offer(&b, inbox(&b, 0, 8));
		DONE(cm_try_accept(NULL, 0));
		body();
		_exit(0);
	}
	CHECK(read(ends[0], &port, sizeof(port)) > 0);
	cm_resolve_address(port);
	DONE(cm_try_call(NULL, 0));
	notice_of(cm.caller_channel, RDMA_CM_EVENT_ESTABLISHED);
	return child;
}

static void sleep_for_ever(void)
{
	for (;;)
		pause();
}

/* Each call has the CM take its messages in this thread, whatever the device's own thread has yet to do. */
static void spin_until_closed(void)
{
	struct rdma_cm_event *event;

	notice_of(cm.listener_channel, RDMA_CM_EVENT_ESTABLISHED);
	DONE(fcntl(cm.listener_channel->fd, F_SETFL, O_NONBLOCK));
	while (rdma_get_cm_event(cm.listener_channel, &event))
		sched_yield();
	SAME(event->event, RDMA_CM_EVENT_DISCONNECTED);
	SAME(next_completion(b.recv_cq).status, IBV_WC_SUCCESS);
}

CASE("peer/closed_at_once", "TCP: a close does not overtake a connection's first message")
{
	pid_t child = connect_to_child(spin_until_closed);
	int status;

	completes(post(request_between(&a, &a, IBV_WR_SEND, 8)), IBV_WC_SUCCESS);
	DONE(rdma_disconnect(cm.caller));
	CHECK(waitpid(child, &status, 0) == child && !status);
}

CASE("peer/stopped_then_killed",
     "TCP: a send completes without its peer, whose death flushes the QP")
{
	pid_t child = connect_to_child(sleep_for_ever);

	CHECK(!kill(child, SIGSTOP) && waitpid(child, &(int){ 0 }, WUNTRACED) == child);
	of_a = offer(&a, inbox(&a, 0, 8));
	completes(post(request_between(&a, &a, IBV_WR_SEND, 8)), IBV_WC_SUCCESS);
	DONE(kill(child, SIGKILL));
	notice_of(cm.caller_channel, RDMA_CM_EVENT_DISCONNECTED);
	receive_fails(&a, of_a, IBV_WC_WR_FLUSH_ERR);
}

// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/* The faults that recovery code exists for. Each case's rule starts with the --fault that it is run with. */
#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>

#include "remote.h"

/* As a QP's timeout: 16.8 ms, and hours. */
enum { SHORT_TIMEOUT = 12, SHORT_TIMEOUT_MS = 16, NO_TIMEOUT = 31 };

/* Linux's, between the CM's retries. */
enum { CM_TIMEOUT_MS = 4294 };

static void pair_with_timeout(uint8_t timeout)
{
	a.link.timeout = timeout;
	a.link.retry_cnt = 7;
	pair();
}

CASE("rc/timeout", "loss:1:7 costs a timeout each time, and the last retry gets through")
{
	int64_t start;

	pair_with_timeout(SHORT_TIMEOUT);
	start = now_ms();
	works(request(IBV_WR_SEND, 100));
	CHECK(now_ms() - start >= 7 * (int64_t)SHORT_TIMEOUT_MS);
}

CASE("rc/retries_exceeded", "loss:1:8 is one loss more than retry_cnt allows")
{
	pair_with_timeout(SHORT_TIMEOUT);
	completes(post(request(IBV_WR_RDMA_WRITE, 100)), IBV_WC_RETRY_EXC_ERR);
	reaches(&a, IBV_QPS_ERR);
}

/* The first WR waits until a second shows the gap. */
static void second_wr_recovers_first(void)
{
	struct ibv_send_wr *first, *second;
	struct ibv_recv_wr *into[2];

	pair_with_timeout(NO_TIMEOUT);
	into[0] = offer(&b, inbox(&b, REMOTE, 100));
	into[1] = offer(&b, inbox(&b, REMOTE + 100, 100));
	offer(&b, inbox(&b, REMOTE + 200, 100));
	first = post(request(IBV_WR_SEND, 100));
	stays_empty(a.send_cq);
	second = post(request(IBV_WR_SEND, 50));
	completes(first, IBV_WC_SUCCESS);
	completes(second, IBV_WC_SUCCESS);
	arrives(first, into[0]);
	arrives(second, into[1]);
	stays_empty(b.recv_cq);
}

CASE("rc/sequence_nak", "loss:1 needs no timeout if a later request brings a NAK")
{
	second_wr_recovers_first();
}

CASE("rc/reorder", "reorder:1:3600000 is put right by a NAK")
{
	second_wr_recovers_first();
}

CASE("rc/later_ack", "response-loss:1 needs no timeout if a later ACK comes")
{
	second_wr_recovers_first();
}

CASE("rc/duplicate_send", "response-loss:1:3 sends again, and the message is delivered once")
{
	struct ibv_send_wr *wr;
	struct ibv_recv_wr *into;
	int64_t start;

	pair_with_timeout(SHORT_TIMEOUT);
	into = offer(&b, inbox(&b, REMOTE, 100));
	offer(&b, inbox(&b, REMOTE + 100, 100));
	start = now_ms();
	wr = post(request(IBV_WR_SEND, 100));
	completes(wr, IBV_WC_SUCCESS);
	CHECK(now_ms() - start >= 3 * (int64_t)SHORT_TIMEOUT_MS);
	arrives(wr, into);
	stays_empty(b.recv_cq);
}

CASE("rc/failed_but_delivered", "response-loss:1:8 fails a send that has arrived")
{
	struct ibv_send_wr *wr;
	struct ibv_recv_wr *into;

	pair_with_timeout(SHORT_TIMEOUT);
	into = offer(&b, inbox(&b, REMOTE, 100));
	wr = post(request(IBV_WR_SEND, 100));
	completes(wr, IBV_WC_RETRY_EXC_ERR);
	arrives(wr, into);
}

CASE("rc/duplicate_atomic", "response-loss:1:3 swaps once, and returns the first result")
{
	int64_t start;

	need_atomics();
	pair_with_timeout(SHORT_TIMEOUT);
	start = now_ms();
	works(compare_swap(40, 40, 2));
	CHECK(now_ms() - start >= 3 * (int64_t)SHORT_TIMEOUT_MS);
}

CASE("rc/duplicate_read", "response-loss:1 reads again, and so returns newer bytes")
{
	struct ibv_send_wr *first, *second;

	pair_with_timeout(NO_TIMEOUT);
	first = post(request(IBV_WR_RDMA_READ, 100));
	stays_empty(a.send_cq);
	memory_store(b.memory + REMOTE, "newer", 5);
	second = post(request(IBV_WR_RDMA_WRITE, 0));
	completes(first, IBV_WC_SUCCESS);
	completes(second, IBV_WC_SUCCESS);
	expect_effect(first, NULL);
}

static void message_is_dropped(void)
{
	struct ibv_send_wr *next;
	struct ibv_recv_wr *into;

	pair();
	into = offer(&b, inbox(&b, REMOTE, 100));
	completes(post(request(IBV_WR_SEND, 99)), IBV_WC_SUCCESS);
	next = post(request(IBV_WR_SEND, 100));
	completes(next, IBV_WC_SUCCESS);
	arrives(next, into);
}

CASE_ON(UC | UD, "loss", "loss:1 drops a message, whose WR succeeds")
{
	message_is_dropped();
}

CASE_ON(UC | UD, "partition", "partition:1 drops every message, whose WRs succeed")
{
	pair();
	offer(&b, inbox(&b, REMOTE, 100));
	for (int i = 0; i < 3; i++)
		completes(post(request(IBV_WR_SEND, 100)), IBV_WC_SUCCESS);
	stays_empty(b.recv_cq);
}

CASE_ON(UC, "reorder", "reorder:1 drops the late message")
{
	message_is_dropped();
}

CASE_ON(UD, "reorder", "reorder:1:3600000 delivers a datagram after the next")
{
	struct ibv_send_wr *late, *next;
	struct ibv_recv_wr *into[2];

	pair();
	into[0] = offer(&b, inbox(&b, REMOTE, 100));
	into[1] = offer(&b, inbox(&b, REMOTE + 200, 100));
	completes(late = post(request(IBV_WR_SEND, 99)), IBV_WC_SUCCESS);
	completes(next = post(request(IBV_WR_SEND, 100)), IBV_WC_SUCCESS);
	arrives(next, into[0]);
	arrives(late, into[1]);
}

CASE_ON(RC | UD, "reorder_last", "reorder:1:50 only delays a message that nothing follows")
{
	int64_t start;

	pair_with_timeout(NO_TIMEOUT);
	start = now_ms();
	works(request(IBV_WR_SEND, 100));
	CHECK(now_ms() - start >= 49);
}

CASE_ON(UD, "reorder_destroy", "reorder:1:3600000 does not lose the datagram of a QP that goes")
{
	struct ibv_recv_wr *into;

	pair();
	into = offer(&b, inbox(&b, REMOTE, 100));
	completes(post(request(IBV_WR_SEND, 100)), IBV_WC_SUCCESS);
	stays_empty(b.recv_cq);
	DONE(ibv_destroy_qp(a.qp));
	SAME(next_completion(b.recv_cq).wr_id, into->wr_id);
	memory_excuse(b.memory + REMOTE, 100 + header_size());
}

CASE("rc/partition", "partition:2 exceeds the retries after retry_cnt + 1 timeouts, with no event")
{
	struct ibv_port_attr port;
	int64_t start;

	pair_with_timeout(SHORT_TIMEOUT);
	works(request(IBV_WR_SEND, 100));
	start = now_ms();
	completes(post(request(IBV_WR_RDMA_WRITE, 100)), IBV_WC_RETRY_EXC_ERR);
	CHECK(now_ms() - start >= 8 * (int64_t)SHORT_TIMEOUT_MS);
	DONE(ibv_query_port(context(), chosen.port, &port));
	SAME(port.state, IBV_PORT_ACTIVE);
}

/* The connect request counts as the first. The CM's timeout is 537 ms. */
CASE("connected/partition_heals", "partition:2:100 delays a connection's WRs, and loses none")
{
	struct remote remote = remote_start(SLEEPS);
	int64_t start;

	remote_connect(&remote);
	start = now_ms();
	remote_echoes(1000);
	CHECK(now_ms() - start >= 99);
}

/*
 * This process has no fault, as if it were in another run on the fabric. It speaks first, as iWARP demands.
 * Returns a time before the strike.
 */
static int64_t connect_to_struck_peer(void)
{
	struct remote remote = remote_start(WRITES_THEN_STOPS);
	int64_t start;

	DONE(unsetenv("VERBSHIM_FAULTS"));
	remote_connect(&remote);
	remote_echoes(1);
	start = now_ms();
	DONE(kill(remote.process, SIGUSR1));
	SAME(waitpid(remote.process, NULL, WUNTRACED), remote.process);
	DONE(kill(remote.process, SIGCONT));
	return start;
}

CASE("peer/partition", "partition:1 of the responder alone exceeds the requester's retries")
{
	connect_to_struck_peer();
	completes(post(request(IBV_WR_RDMA_WRITE, 100)), IBV_WC_RETRY_EXC_ERR);
}

CASE("peer/partition_heals", "partition:1:1000 of the responder alone delays the requester's WRs")
{
	int64_t start = connect_to_struck_peer();

	remote_echoes(1000);
	CHECK(now_ms() - start >= 999);
}

CASE("iwarp/loss", "loss:1:2 costs two of TCP's timeouts")
{
	int64_t start;

	pair();
	start = now_ms();
	works(request(IBV_WR_SEND, 100));
	CHECK(now_ms() - start >= 599);
}

CASE("iwarp/partition_connect", "partition:1:100 delays a connect request until the next SYN")
{
	int64_t start = now_ms();

	cm_accept(NULL, 0);
	CHECK(now_ms() - start >= 999);
}

/* One process has both ends, so its messages are the REQ, REP, RTU, DREQ and DREP. */
static void connection_takes_a_timeout(void)
{
	int64_t start = now_ms();

	cm_accept(NULL, 0);
	works(request(IBV_WR_SEND, 100));
	DONE(rdma_disconnect(cm.caller));
	notice_of(cm.listener_channel, RDMA_CM_EVENT_DISCONNECTED);
	notice_of(cm.caller_channel, RDMA_CM_EVENT_DISCONNECTED);
	CHECK(now_ms() - start >= CM_TIMEOUT_MS);
}

FAMILY()
{
	static const char *const rules[][2] = {
		{ "req", "cm-loss:1 sends the REQ again" },
		{ "rep", "cm-loss:2 sends the REP again" },
		{ "rtu", "cm-loss:3 sends the RTU again" },
		{ "dreq", "cm-loss:4 sends the DREQ again" },
		{ "drep", "cm-loss:5 sends the DREQ again" },
		{ "partition", "partition:1:100 sends the REQ again once that is over" },
	};

	for (size_t i = 0; i < COUNT(rules); i++)
		case_add((struct test_case){ .rule = rules[i][1],
					     .body = connection_takes_a_timeout },
			 "cm/%s", rules[i][0]);
}

CASE("cm/rej", "cm-loss:2 gives the listener the request again")
{
	DONE(rdma_reject(cm_call(NULL, 0)->event.id, NULL, 0));
	DONE(rdma_reject(notice_of(cm.listener_channel, RDMA_CM_EVENT_CONNECT_REQUEST)->event.id,
			 NULL, 0));
	notice_of(cm.caller_channel, RDMA_CM_EVENT_REJECTED);
}

CASE("long/unreachable", "partition:1 gives UNREACHABLE when the retries have run out")
{
	int64_t start = now_ms();

	DONE(cm_try_call(NULL, 0));
	SAME(notice_of(cm.caller_channel, RDMA_CM_EVENT_UNREACHABLE)->event.status, -ETIMEDOUT);
	CHECK(now_ms() - start >= 16 * (int64_t)CM_TIMEOUT_MS);
	no_notice(cm.listener_channel);
}

CASE("long/rep", "cm-loss:2:16 gives both sides UNREACHABLE")
{
	cm_call(NULL, 0);
	DONE(cm_try_accept(NULL, 0));
	notice_of(cm.caller_channel, RDMA_CM_EVENT_UNREACHABLE);
	notice_of(cm.listener_channel, RDMA_CM_EVENT_UNREACHABLE);
}

CASE("long/dreq", "cm-loss:4:16 disconnects the side that asked, and not its peer")
{
	cm_accept(NULL, 0);
	DONE(rdma_disconnect(cm.caller));
	SAME(notice_of(cm.caller_channel, RDMA_CM_EVENT_DISCONNECTED)->event.status, -ETIMEDOUT);
	no_notice(cm.listener_channel);
}

/* A CQ comes first, as some providers register its memory by the same command. */
CASE_RC_OR_UD("verb/reg_mr", "reg-mr:2:EFAULT fails the second call, which leaves no MR")
{
	struct ibv_pd *pd = MADE(ibv_alloc_pd(context()));
	uint8_t *memory = memory_new(PAGE);

	new_cq(4);
	DONE(ibv_dereg_mr(MADE(ibv_reg_mr(pd, memory, PAGE, 0))));
	CHECK(!ibv_reg_mr(pd, memory, PAGE, 0) && errno == EFAULT);
	DONE(ibv_dereg_mr(MADE(ibv_reg_mr(pd, memory, PAGE, 0))));
	DONE(ibv_dealloc_pd(pd));
}

CASE_RC_OR_UD("verb/create_qp", "create-qp:1:EAGAIN fails the first call, which leaves no QP")
{
	struct ibv_pd *pd = MADE(ibv_alloc_pd(context()));
	struct ibv_cq *cq = new_cq(4);
	struct ibv_qp_init_attr init = { NULL, cq, cq, NULL, { 1, 1, 1, 1, 0 }, qp_type(), 0 };

	CHECK(!ibv_create_qp(pd, &init));
	SAME(errno, EAGAIN);
	DONE(ibv_destroy_qp(MADE(ibv_create_qp(pd, &init))));
	DONE(ibv_destroy_cq(cq));
	DONE(ibv_dealloc_pd(pd));
}

CASE_RC_OR_UD("verb/modify_qp", "modify-qp:1:ETIMEDOUT fails the first call, which changes nothing")
{
	int mask = attributes_for(IBV_QPS_INIT);
	enum ibv_qp_state before;

	pair_in_reset();
	before = query(&a).qp_state;
	SAME(try_move(&a, IBV_QPS_INIT, mask), ETIMEDOUT);
	SAME(query(&a).qp_state, before);
	DONE(try_move(&a, IBV_QPS_INIT, mask));
}

/* On iWARP the CM makes a QP's other moves. */
CASE("iwarp/modify_qp", "modify-qp:1 fails the first call, which changes nothing")
{
	struct ibv_cq *cq = new_cq(4);
	struct ibv_qp_init_attr init = { NULL, cq, cq, NULL, { 1, 1, 1, 1, 0 }, IBV_QPT_RC, 0 };
	struct ibv_qp_attr to_error = { .qp_state = IBV_QPS_ERR };

	a.qp = MADE(ibv_create_qp(MADE(ibv_alloc_pd(context())), &init));
	SAME(ibv_modify_qp(a.qp, &to_error, IBV_QP_STATE), EINVAL);
	CHECK(query(&a).qp_state != IBV_QPS_ERR);
	DONE(ibv_modify_qp(a.qp, &to_error, IBV_QP_STATE));
	SAME(query(&a).qp_state, IBV_QPS_ERR);
}

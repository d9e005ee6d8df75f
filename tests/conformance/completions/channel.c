// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/* Completion channels, and when a CQ notifies. */
#include <fcntl.h>
#include <sys/epoll.h>

#include "fixtures/traffic.h"

enum { ANY = 0, SOLICITED = 1 };

static void pair_with_channel(void)
{
	b.channel = MADE(ibv_create_comp_channel(context()));
	pair();
}

static void armed_pair(int kind)
{
	pair_with_channel();
	DONE(ibv_req_notify_cq(b.recv_cq, kind));
}

static struct ibv_cq *next_notice(void)
{
	struct ibv_cq *cq = NULL;
	void *cookie = NULL;

	if (!readable_within(b.channel->fd, patience_ms()))
		FAIL("no notification came");
	DONE(ibv_get_cq_event(b.channel, &cq, &cookie));
	CHECK(cookie == &b);
	return cq;
}

static void notifies(struct ibv_cq *cq)
{
	CHECK(next_notice() == cq);
	ibv_ack_cq_events(cq, 1);
}

static void stays_silent(void)
{
	CHECK(!readable_within(b.channel->fd, QUIET_MS));
}

static void solicit(enum ibv_wr_opcode opcode)
{
	struct ibv_send_wr *wr = request(opcode, 8);

	wr->send_flags |= IBV_SEND_SOLICITED;
	works(wr);
}

CASE_RC_OR_UD("channel/receive",
	      "ibv_req_notify_cq(3): an armed CQ notifies of a receive, with its context pointer")
{
	armed_pair(ANY);
	stays_silent();
	round_trip();
	notifies(b.recv_cq);
}

CASE("channel/send", "ibv_req_notify_cq(3): an armed CQ notifies of a request's completion")
{
	struct ibv_send_wr *wr;

	pair_with_channel();
	DONE(ibv_req_notify_cq(b.send_cq, ANY));
	wr = request_between(&b, &a, IBV_WR_RDMA_READ, 8);
	DONE(try_post(&b, wr));
	notifies(b.send_cq);
	completes_on(&b, wr, IBV_WC_SUCCESS);
	expect_effect(wr, NULL);
}

CASE_RC_OR_UD("channel/completion_first",
	      "ibv_get_cq_event(3): the completion is there by the time of its notification")
{
	struct ibv_recv_wr *into;

	armed_pair(ANY);
	into = offer(&b, inbox(&b, REMOTE, 8));
	expect_effect(post(request(IBV_WR_SEND, 8)), into);
	notifies(b.recv_cq);
	SAME(ibv_poll_cq(b.recv_cq, 1, &(struct ibv_wc){ 0 }), 1);
}

CASE_RC_OR_UD("channel/unarmed", "ibv_req_notify_cq(3): a CQ that is not armed does not notify")
{
	pair_with_channel();
	round_trip();
	stays_silent();
}

CASE_RC_OR_UD("channel/one_shot", "ibv_req_notify_cq(3): one request gives one notification")
{
	armed_pair(ANY);
	round_trip();
	notifies(b.recv_cq);
	round_trip();
	stays_silent();
}

CASE_RC_OR_UD("channel/armed_twice",
	      "IBA 11, request completion notification: requests do not add up")
{
	armed_pair(ANY);
	DONE(ibv_req_notify_cq(b.recv_cq, ANY));
	round_trip();
	round_trip();
	notifies(b.recv_cq);
	stays_silent();
}

CASE_RC_OR_UD("channel/rearmed",
	      "ibv_get_cq_event(3): a CQ notifies each time that it is armed again")
{
	pair_with_channel();
	for (int i = 0; i < 5; i++) {
		DONE(ibv_req_notify_cq(b.recv_cq, ANY));
		round_trip();
		notifies(b.recv_cq);
	}
}

CASE_ON(ALL, "solicited/send",
	"ibv_post_send(3): a solicited send notifies a CQ that waits for one")
{
	armed_pair(SOLICITED);
	solicit(IBV_WR_SEND);
	notifies(b.recv_cq);
}

CASE_ON(CONNECTED, "solicited/write_with_immediate",
	"ibv_post_send(3): a write with immediate data can be solicited")
{
	armed_pair(SOLICITED);
	solicit(IBV_WR_RDMA_WRITE_WITH_IMM);
	notifies(b.recv_cq);
}

CASE("channel/solicited/passes_others",
     "ibv_req_notify_cq(3): an unsolicited receive leaves such a CQ armed and silent")
{
	armed_pair(SOLICITED);
	round_trip();
	stays_silent();
	solicit(IBV_WR_SEND);
	notifies(b.recv_cq);
}

CASE("channel/solicited/error", "ibv_req_notify_cq(3): a completion in error counts as solicited")
{
	armed_pair(SOLICITED);
	offer(&b, inbox(&b, REMOTE, 8));
	move(&b, IBV_QPS_ERR);
	notifies(b.recv_cq);
}

CASE("channel/solicited/widened",
     "IBA 11, request completion notification: a request for any overrides one for solicited")
{
	armed_pair(SOLICITED);
	DONE(ibv_req_notify_cq(b.recv_cq, ANY));
	round_trip();
	notifies(b.recv_cq);
}

CASE("channel/solicited/not_narrowed",
     "IBA 11, request completion notification: a request for solicited does not override one for any")
{
	armed_pair(ANY);
	DONE(ibv_req_notify_cq(b.recv_cq, SOLICITED));
	round_trip();
	notifies(b.recv_cq);
}

CASE("channel/two_cqs",
     "ibv_create_comp_channel(3): CQs may share a channel, which tells them apart")
{
	struct ibv_send_wr *wr;

	armed_pair(ANY);
	DONE(ibv_req_notify_cq(b.send_cq, ANY));
	wr = request_between(&b, &a, IBV_WR_RDMA_WRITE, 0);
	DONE(try_post(&b, wr));
	notifies(b.send_cq);
	round_trip();
	notifies(b.recv_cq);
}

CASE_RC_OR_UD("channel/nonblocking", "ibv_get_cq_event(3): a channel can be made not to block")
{
	struct ibv_cq *cq;
	void *cookie;

	armed_pair(ANY);
	DONE(fcntl(b.channel->fd, F_SETFL, O_NONBLOCK));
	CHECK(ibv_get_cq_event(b.channel, &cq, &cookie) == -1 && errno == EAGAIN);
}

CASE_RC_OR_UD("channel/epoll",
	      "ibv_get_cq_event(3): a channel's descriptor is readable just while an event waits")
{
	struct epoll_event event = { .events = EPOLLIN };
	int set = epoll_create(1);

	armed_pair(ANY);
	DONE(epoll_ctl(set, EPOLL_CTL_ADD, b.channel->fd, &event));
	round_trip();
	SAME(epoll_wait(set, &event, 1, patience_ms()), 1);
	notifies(b.recv_cq);
	SAME(epoll_wait(set, &event, 1, 0), 0);
}

CASE_RC_OR_UD(
	"channel/acknowledged_together",
	"ibv_get_cq_event(3): events may be acknowledged in one call, and then the CQ destroyed")
{
	pair_with_channel();
	for (int i = 0; i < 3; i++) {
		DONE(ibv_req_notify_cq(b.recv_cq, ANY));
		round_trip();
		CHECK(next_notice() == b.recv_cq);
	}
	ibv_ack_cq_events(b.recv_cq, 3);
	DONE(ibv_destroy_qp(b.qp));
	DONE(ibv_destroy_cq(b.recv_cq));
}

CASE_RC_OR_UD(
	"channel/unread_event",
	"ibv_get_cq_event(3): an event that was never read does not hold its CQ, and goes with it")
{
	armed_pair(ANY);
	round_trip();
	CHECK(readable_within(b.channel->fd, patience_ms()));
	DONE(ibv_destroy_qp(b.qp));
	DONE(ibv_destroy_cq(b.recv_cq));
	stays_silent();
}

// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/*
 * The rule of a misuse/ case is the kind of its finding, and then a pattern for the report. Most of these
 * hang, as they would on hardware. A proper/ case comes close to a misuse, and must have no finding.
 */
#include <poll.h>
#include <pthread.h>
#include <sys/epoll.h>
#include <sys/select.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "fixtures/cm.h"

/* Longer than the device's patience with a thread that is alone, and with one that is not. */
enum { ALONE_MS = 300, THREADS_MS = 800 };

static void pair_with_channel(void)
{
	b.channel = MADE(ibv_create_comp_channel(context()));
	pair();
}

static void send_to_b(void)
{
	struct ibv_recv_wr *into = offer(&b, inbox(&b, REMOTE, 8));
	struct ibv_send_wr *wr = post(request(IBV_WR_SEND, 8));

	expect_effect(wr, into);
	completes(wr, IBV_WC_SUCCESS);
}

static void hold_receive(void)
{
	pair_with_channel();
	send_to_b();
}

static void get_event(void)
{
	struct ibv_cq *cq;
	void *cookie;

	DONE(ibv_get_cq_event(b.channel, &cq, &cookie));
}

static void take_event(void)
{
	DONE(ibv_req_notify_cq(b.recv_cq, 0));
	round_trip();
	get_event();
}

static int epoll_of(int fd, uint32_t events)
{
	int set = epoll_create(1);

	DONE(epoll_ctl(set, EPOLL_CTL_ADD, fd, &(struct epoll_event){ .events = events }));
	return set;
}

static pthread_t start(void *(*body)(void *))
{
	pthread_t thread;

	DONE(pthread_create(&thread, NULL, body, NULL));
	return thread;
}

static void *sleep_for_ever(void *unused)
{
	pause();
	return unused;
}

static void *wait_for_event(void *unused)
{
	get_event();
	return unused;
}

CASE_RC_OR_UD("misuse/unarmed/get_event", "unarmed-cq has never been armed")
{
	hold_receive();
	get_event();
}

CASE("misuse/unarmed/before_completion", "unarmed-cq has never been armed")
{
	pair_with_channel();
	start(wait_for_event);
	send_to_b();
	pause();
}

CASE("misuse/unarmed/poll", "unarmed-cq has never been armed")
{
	struct pollfd fds[20];
	int ends[2];

	hold_receive();
	DONE(pipe(ends));
	for (size_t i = 0; i < COUNT(fds); i++)
		fds[i] =
			(struct pollfd){ i == COUNT(fds) - 1 ? b.channel->fd : ends[0], POLLIN, 0 };
	poll(fds, COUNT(fds), -1);
}

CASE("misuse/unarmed/short_polls", "unarmed-cq has never been armed")
{
	hold_receive();
	while (!readable_within(b.channel->fd, 10))
		;
}

CASE("misuse/unarmed/select", "unarmed-cq has never been armed")
{
	fd_set readable;

	hold_receive();
	FD_ZERO(&readable);
	FD_SET(b.channel->fd, &readable);
	select(b.channel->fd + 1, &readable, NULL, NULL, NULL);
}

CASE("misuse/unarmed/nested_epoll", "unarmed-cq has never been armed")
{
	hold_receive();
	epoll_wait(epoll_of(epoll_of(b.channel->fd, EPOLLIN), EPOLLIN), &(struct epoll_event){ 0 },
		   1, -1);
}

CASE("misuse/unarmed/wrong_cq", "unarmed-cq has never been armed")
{
	hold_receive();
	DONE(ibv_req_notify_cq(b.send_cq, 0));
	get_event();
}

CASE_RC_OR_UD("misuse/unarmed/again", "unarmed-cq since its last event")
{
	pair_with_channel();
	take_event();
	send_to_b();
	get_event();
}

/* Where an arming raises an event for a completion that is there already, the wait ends. */
CASE_RC_OR_UD("misuse/unarmed/late", "unarmed-cq only after the completion came")
{
	hold_receive();
	DONE(ibv_req_notify_cq(b.recv_cq, 0));
	get_event();
}

static void *send_after_each_poll(void *line)
{
	while (read(*(int *)line, &(char){ 0 }, 1) == 1)
		send_to_b();
	return NULL;
}

CASE("misuse/unarmed/race", "unarmed-cq only after the completion came")
{
	pthread_t sender;
	int line[2];

	pair_with_channel();
	DONE(pipe(line));
	DONE(pthread_create(&sender, NULL, send_after_each_poll, line));
	DONE(ibv_req_notify_cq(b.recv_cq, 0));
	SAME(write(line[1], "", 1), 1);
	for (;;) {
		get_event();
		while (ibv_poll_cq(b.recv_cq, 1, &(struct ibv_wc){ 0 }))
			SAME(write(line[1], "", 1), 1);
		DONE(ibv_req_notify_cq(b.recv_cq, 0));
	}
}

static void destroy_recv_cq(void)
{
	DONE(ibv_destroy_qp(b.qp));
	DONE(ibv_destroy_cq(b.recv_cq));
}

CASE_RC_OR_UD("misuse/unacked/cq", "unacked-event 1 completion event, and 0")
{
	pair_with_channel();
	take_event();
	destroy_recv_cq();
}

CASE("misuse/unacked/wrong_cq", "unacked-event 0 completion events, and 1")
{
	pair_with_channel();
	take_event();
	ibv_ack_cq_events(b.send_cq, 1);
	DONE(ibv_destroy_qp(b.qp));
	DONE(ibv_destroy_cq(b.send_cq));
}

CASE("misuse/unacked/with_threads", "unacked-event 1 completion event, and 0")
{
	start(sleep_for_ever);
	pair_with_channel();
	take_event();
	destroy_recv_cq();
}

static void get_async_event(enum ibv_event_type type)
{
	struct ibv_async_event event;

	DONE(ibv_get_async_event(context(), &event));
	SAME(event.event_type, type);
}

static void pair_with_srq(void)
{
	b.init.srq =
		MADE(ibv_create_srq(domain(), &(struct ibv_srq_init_attr){ .attr = { 4, 1, 0 } }));
	pair();
}

CASE("misuse/unacked/qp", "unacked-event QP 0x.* 1 asynchronous event")
{
	pair_with_srq();
	move(&b, IBV_QPS_ERR);
	get_async_event(IBV_EVENT_QP_LAST_WQE_REACHED);
	DONE(ibv_destroy_qp(b.qp));
}

CASE("misuse/unacked/srq", "unacked-event SRQ .* 1 asynchronous event")
{
	pair_with_srq();
	DONE(ibv_modify_srq(b.init.srq, &(struct ibv_srq_attr){ .srq_limit = 1 }, IBV_SRQ_LIMIT));
	send_to_b();
	get_async_event(IBV_EVENT_SRQ_LIMIT_REACHED);
	DONE(ibv_destroy_qp(b.qp));
	DONE(ibv_destroy_srq(b.init.srq));
}

CASE("misuse/unacked/cm_id", "unacked-event cm_id .* 1 CM event")
{
	struct rdma_cm_id *id = new_id(new_channel());
	struct rdma_cm_event *event;

	DONE(rdma_resolve_addr(id, NULL, own_address(1), 1000));
	DONE(rdma_get_cm_event(id->channel, &event));
	DONE(rdma_destroy_id(id));
}

/* irdma's CQ holds more than twice what it says, and efa knows of an overrun only with a channel. */
CASE_RC_OR_UD("misuse/overrun", "cq-overrun loses a receive completion")
{
	b.channel = MADE(ibv_create_comp_channel(context()));
	b.recv_cq = MADE(ibv_create_cq(context(), 1, NULL, b.channel, 0));
	pair();
	for (int i = 0; i < 2 * b.recv_cq->cqe + 3; i++)
		send_to_b();
}

CASE("misuse/deregistered", "deregistered-mr a receive needs MR")
{
	pair();
	offer(&b, inbox(&b, REMOTE, 8));
	DONE(ibv_dereg_mr(b.mr));
	fails_with(request(IBV_WR_SEND, 8), IBV_WC_REM_OP_ERR);
}

static void replace_qp(void)
{
	DONE(ibv_destroy_qp(b.qp));
	MADE(ibv_create_qp_ex(context(), &b.init));
}

/* Where the provider takes a destroyed QP's completions out of the CQ, none is stale. */
CASE_RC_OR_UD("reason/stale_completion",
	      "verbshim: a program may discard a completion of the destroyed QP")
{
	hold_receive();
	replace_qp();
}

CASE_RC_OR_UD("proper/event_loop", "verbshim: a program may poll, arm, poll again and wait")
{
	pair_with_channel();
	for (int i = 0; i < 3; i++) {
		send_to_b();
		DONE(ibv_req_notify_cq(b.recv_cq, 0));
		next_completion(b.recv_cq);
		while (readable_within(b.channel->fd, ALONE_MS)) {
			get_event();
			ibv_ack_cq_events(b.recv_cq, 1);
		}
	}
	destroy_recv_cq();
}

CASE("proper/other_descriptor", "verbshim: a wait for something else is no wait for the CQ")
{
	int ends[2];

	hold_receive();
	DONE(pipe(ends));
	CHECK(!readable_within(epoll_of(ends[0], EPOLLIN), ALONE_MS));
}

CASE("proper/muted_in_epoll", "verbshim: nor is a wait on an epoll that would not report it")
{
	hold_receive();
	CHECK(!readable_within(epoll_of(b.channel->fd, 0), ALONE_MS));
}

CASE("proper/sends_reaped_lazily", "verbshim: a channel's send CQ need not be armed")
{
	struct ibv_send_wr *wr;

	pair_with_channel();
	DONE(ibv_req_notify_cq(b.recv_cq, 0));
	wr = request_between(&b, &a, IBV_WR_RDMA_WRITE, 0);
	DONE(try_post(&b, wr));
	CHECK(!readable_within(b.channel->fd, ALONE_MS));
	completes_on(&b, wr, IBV_WC_SUCCESS);
}

CASE("proper/solicited_only", "verbshim: a CQ that is armed for solicited CQEs may hold others")
{
	pair_with_channel();
	DONE(ibv_req_notify_cq(b.recv_cq, 1));
	send_to_b();
	CHECK(!readable_within(b.channel->fd, ALONE_MS));
}

CASE("proper/cancelled_wait", "verbshim: a thread that has been cancelled waits no more")
{
	pthread_t waiter;

	pair_with_channel();
	waiter = start(wait_for_event);
	pause_ms(QUIET_MS);
	DONE(pthread_cancel(waiter));
	DONE(pthread_join(waiter, NULL));
	send_to_b();
	pause_ms(THREADS_MS);
}

CASE("proper/slow_worker", "verbshim: one thread may wait while another has yet to arm and poll")
{
	pair_with_channel();
	take_event();
	start(wait_for_event);
	send_to_b();
	pause_ms(ALONE_MS);
	next_completion(b.recv_cq);
}

CASE("proper/closed_connection", "verbshim: the completions of a QP in error may stay unread")
{
	hold_receive();
	offer(&b, inbox(&b, REMOTE, 8));
	move(&b, IBV_QPS_ERR);
	CHECK(!readable_within(b.channel->fd, ALONE_MS));
}

CASE("withdrawn/timer", "verbshim: a program may poll at each tick of a timer, and never arm")
{
	pair_with_channel();
	for (int i = 0; i < 2; i++) {
		send_to_b();
		CHECK(!readable_within(b.channel->fd, ALONE_MS));
		next_completion(b.recv_cq);
	}
	destroy_recv_cq();
}

CASE("withdrawn/at_exit", "verbshim: even if the process ends right after the poll")
{
	hold_receive();
	CHECK(!readable_within(b.channel->fd, THREADS_MS));
	next_completion(b.recv_cq);
}

CASE("withdrawn/back_pressure", "verbshim: a program may pause before it arms again")
{
	pair_with_channel();
	take_event();
	ibv_ack_cq_events(b.recv_cq, 1);
	send_to_b();
	CHECK(!readable_within(b.channel->fd, ALONE_MS));
	DONE(ibv_req_notify_cq(b.recv_cq, 0));
	next_completion(b.recv_cq);
	destroy_recv_cq();
}

CASE("ended/never_polled", "verbshim: the end of a wait withdraws nothing")
{
	hold_receive();
	CHECK(!readable_within(b.channel->fd, THREADS_MS));
	destroy_recv_cq();
}

CASE("ended/late", "verbshim: nor does a poll after a wake-up was lost")
{
	hold_receive();
	DONE(ibv_req_notify_cq(b.recv_cq, 0));
	CHECK(!readable_within(b.channel->fd, THREADS_MS));
	next_completion(b.recv_cq);
	destroy_recv_cq();
}

static int ack_delay_ms;

static void *acknowledge_later(void *unused)
{
	pause_ms(ack_delay_ms);
	ibv_ack_cq_events(b.recv_cq, 1);
	return unused;
}

static void destroy_before_ack(int delay_ms)
{
	pair_with_channel();
	take_event();
	ack_delay_ms = delay_ms;
	start(acknowledge_later);
	destroy_recv_cq();
}

CASE("proper/acknowledged_by_another", "verbshim: a destroy may wait for another thread")
{
	destroy_before_ack(ALONE_MS);
}

CASE("withdrawn/acknowledged_by_another", "verbshim: even for one that takes long")
{
	destroy_before_ack(3500);
}

CASE("proper/synchronous_cm_id", "verbshim: librdmacm acknowledges such a cm_id's last event")
{
	struct rdma_cm_id *id = new_id(NULL);

	DONE(rdma_resolve_addr(id, NULL, own_address(1), 1000));
	DONE(rdma_destroy_id(id));
}

CASE("proper/deregistered_at_teardown", "verbshim: a flush needs no MR")
{
	struct ibv_recv_wr *into;

	pair();
	into = offer(&b, inbox(&b, REMOTE, 8));
	DONE(ibv_dereg_mr(b.mr));
	move(&b, IBV_QPS_ERR);
	receive_fails(&b, into, IBV_WC_WR_FLUSH_ERR);
}

CASE_RC_OR_UD("proper/drained_cq", "verbshim: a CQ that has been drained may take another QP")
{
	hold_receive();
	next_completion(b.recv_cq);
	replace_qp();
}

CASE("reason/rnr_timer", "verbshim: a min_rnr_timer of 0 is the longest")
{
	pair_in_reset();
	b.link.min_rnr_timer = 0;
	move(&a, IBV_QPS_RTS);
	move(&b, IBV_QPS_RTS);
	post(request(IBV_WR_SEND, 8));
	stays_empty(a.send_cq);
}

CASE("reason/no_receive", "verbshim: a send is retried for as long as it finds no receive")
{
	pair();
	post(request(IBV_WR_SEND, 8));
	pause_ms(2200);
}

CASE("reason/private_data", "verbshim: private data arrives padded")
{
	carries(cm_call(private_bytes(), 8), 8);
}

CASE("irdma/no_qp", "verbshim: irdma's provider refuses perftest's usual inline size by itself")
{
	struct ibv_cq *cq = new_cq(1);

	CHECK(!ibv_create_qp(domain(), &(struct ibv_qp_init_attr){ .send_cq = cq,
								   .recv_cq = cq,
								   .cap = { 1, 1, 1, 1, 220 },
								   .qp_type = IBV_QPT_RC }));
	DONE(ibv_destroy_cq(cq));
}

CASE("reason/dontfork", "verbshim: a child lacks the pages that are hidden from it")
{
	pid_t child;

	pair();
	DONE(madvise(a.memory, PAGE, MADV_DONTFORK));
	child = fork();
	if (!child)
		_exit(0);
	SAME(waitpid(child, NULL, 0), child);
}

CASE("reason/verb", "verbshim: remote write needs local write")
{
	static char bytes[8];

	CHECK(!ibv_reg_mr(domain(), bytes, sizeof(bytes), IBV_ACCESS_REMOTE_WRITE));
}

/* works() would follow a one-sided request with a message. */
static void moves(struct ibv_send_wr *wr)
{
	expect_effect(wr, NULL);
	completes(post(wr), IBV_WC_SUCCESS);
}

CASE("traffic/empty", "verbshim: a message of no bytes is no payload")
{
	pair();
	works(request(IBV_WR_SEND, 0));
}

CASE("traffic/108", "verbshim: a message counts once, though both of its QPs are in the run")
{
	pair();
	works(request(IBV_WR_SEND, 10));
	moves(request(IBV_WR_RDMA_WRITE, 20));
	moves(request(IBV_WR_RDMA_READ, 70));
	moves(fetch_add(1, 1));
}

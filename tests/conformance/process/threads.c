// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/* Verbs and the connection manager from several threads. */
#include <pthread.h>

#include "fixtures/cm.h"
#include "harness/threads.h"

#define THREADS 3
#define EACH 5

/* cmocka can fail a case only from its first thread, so these bodies just report. */
#define WRONG ((void *)&a)

static pthread_t start(void *(*body)(void *), void *argument)
{
	pthread_t thread;

	DONE_WITH_THREAD(pthread_create(&thread, NULL, body, argument));
	return thread;
}

static void finish(pthread_t thread)
{
	void *result = WRONG;

	DONE(pthread_join(thread, &result));
	if (result)
		FAIL("a call failed in another thread");
}

static void *post_each(void *list)
{
	for (struct ibv_send_wr *wr = list, *refused; wr; wr = wr->next) {
		struct ibv_send_wr alone = *wr;

		alone.next = NULL;
		if (ibv_post_send(a.qp, &alone, &refused))
			return WRONG;
	}
	return NULL;
}

CASE("threads/post", "IBA 11: any thread may post to a QP")
{
	struct ibv_send_wr *wr;

	pair();
	finish(start(post_each, wr = request(IBV_WR_RDMA_READ, 100)));
	completes(wr, IBV_WC_SUCCESS);
	expect_effect(wr, NULL);
}

CASE("threads/post_together",
     "ibv_post_send(3): threads may post to one QP at once, and no request is lost")
{
	struct ibv_send_wr *lists[THREADS] = { NULL };
	pthread_t threads[THREADS];

	pair();
	for (size_t i = 0; i < THREADS * EACH; i++) {
		struct ibv_send_wr *wr = request(IBV_WR_RDMA_READ, 64);

		wr->sg_list->addr += 64 * i;
		wr->next = lists[i % THREADS];
		expect_effect(lists[i % THREADS] = wr, NULL);
	}
	for (size_t i = 0; i < THREADS; i++)
		threads[i] = start(post_each, lists[i]);
	for (size_t i = 0; i < THREADS; i++)
		finish(threads[i]);
	for (size_t i = 0; i < THREADS * EACH; i++)
		SAME(next_completion(a.send_cq).status, IBV_WC_SUCCESS);
	stays_empty(a.send_cq);
}

static void *poll_some(void *sum)
{
	int64_t deadline = now_ms() + patience_ms();
	struct ibv_wc wc;

	for (int taken = 0; taken < EACH; pause_ms(1)) {
		if (now_ms() > deadline)
			return WRONG;
		if (ibv_poll_cq(a.send_cq, 1, &wc) == 1) {
			*(uint64_t *)sum += wc.wr_id;
			taken++;
		}
	}
	return NULL;
}

CASE("threads/poll_together",
     "ibv_poll_cq(3): threads may poll one CQ at once, and each completion goes to one")
{
	uint64_t sums[THREADS] = { 0 }, rest = 0;
	pthread_t threads[THREADS];

	pair();
	for (size_t i = 0; i < THREADS; i++)
		threads[i] = start(poll_some, &sums[i]);
	for (size_t i = 0; i < THREADS * EACH; i++)
		rest += post(request(IBV_WR_RDMA_WRITE, 0))->wr_id;
	for (size_t i = 0; i < THREADS; i++) {
		finish(threads[i]);
		rest -= sums[i];
	}
	SAME(rest, 0);
}

static void *make_and_unmake(void *memory)
{
	for (int i = 0; i < EACH; i++) {
		struct ibv_mr *mr = ibv_reg_mr(domain(), memory, PAGE, IBV_ACCESS_LOCAL_WRITE);
		struct ibv_cq *cq = ibv_create_cq(context(), 1, NULL, NULL, 0);

		if (!mr || !cq || ibv_dereg_mr(mr) || ibv_destroy_cq(cq))
			return WRONG;
	}
	return NULL;
}

CASE("threads/resources", "IBA 11: threads may make and destroy resources at once")
{
	pthread_t threads[THREADS];

	domain();
	for (size_t i = 0; i < THREADS; i++)
		threads[i] = start(make_and_unmake, memory_new(PAGE));
	for (size_t i = 0; i < THREADS; i++)
		finish(threads[i]);
	DONE(ibv_dealloc_pd(domain()));
}

static void *await_completion(void *channel)
{
	struct ibv_cq *cq;
	void *cookie;

	return !ibv_get_cq_event(channel, &cq, &cookie) && cq == b.recv_cq ? NULL : WRONG;
}

CASE_RC_OR_UD("threads/wait_for_completion",
	      "ibv_get_cq_event(3): one thread sleeps until another's message wakes it")
{
	pthread_t thread;

	b.channel = MADE(ibv_create_comp_channel(context()));
	pair();
	DONE(ibv_req_notify_cq(b.recv_cq, 0));
	thread = start(await_completion, b.channel);
	pause_ms(QUIET_MS);
	round_trip();
	finish(thread);
}

static void *await_address(void *channel)
{
	struct rdma_cm_event *event;

	return !rdma_get_cm_event(channel, &event) && event->event == RDMA_CM_EVENT_ADDR_RESOLVED &&
			       !rdma_ack_cm_event(event) ?
		       NULL :
		       WRONG;
}

static void *resolve(void *address)
{
	return rdma_resolve_addr(cm.caller, NULL, address, patience_ms()) ? WRONG : NULL;
}

CASE("threads/wait_for_cm_event",
     "rdma_get_cm_event(3): a thread that waits for an event does not hold up another's commands")
{
	struct sockaddr *address = own_address(1);
	pthread_t waiter;

	cm.caller = new_id(cm.caller_channel = new_channel());
	waiter = start(await_address, cm.caller_channel);
	pause_ms(QUIET_MS);
	finish(start(resolve, address));
	finish(waiter);
}

static void *open_channel(__attribute__((unused)) void *argument)
{
	cm.caller_channel = rdma_create_event_channel();
	return cm.caller_channel ? NULL : WRONG;
}

CASE("threads/outlives_opener",
     "rdma_create_event_channel(3): a channel outlives the thread that made it")
{
	need_cm();
	finish(start(open_channel, NULL));
	cm.caller = new_id(cm.caller_channel);
	cm_accept(NULL, 0);
	round_trip();
}

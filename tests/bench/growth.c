// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/* growth KIND N: prints the microseconds of CPU that each of the kind's operations takes among N of them. */
#include <arpa/inet.h>
#include <rdma/rdma_cma.h>
#include <signal.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "bench.h"
#include "rc.h"

enum { MAX_COUNT = 30000, BACKLOG = 1024, MESSAGES = 300000, PORT = 7471 };

static uint32_t count;
static double lap_start;
static struct ibv_qp *qps[MAX_COUNT];

static void start_lap(void)
{
	lap_start = seconds_on(CLOCK_PROCESS_CPUTIME_ID);
}

static void end_lap(uint32_t operations)
{
	printf("%f ", (seconds_on(CLOCK_PROCESS_CPUTIME_ID) - lap_start) * 1e6 / operations);
	start_lap();
}

/* Destroying a QP whose asynchronous event, like every other's, is unread. */
static void events(void)
{
	struct ibv_pd *pd = open_pd();
	struct ibv_cq *cq = new_cq(pd, 1, NULL);
	struct ibv_srq *srq =
		ibv_create_srq(pd, &(struct ibv_srq_init_attr){ .attr = { 1, 1, 0 } });

	for (uint32_t i = 0; i < count; i++)
		CHECK(!ibv_modify_qp(qps[i] = new_qp(pd, cq, cq, srq),
				     &(struct ibv_qp_attr){ .qp_state = IBV_QPS_ERR },
				     IBV_QP_STATE));
	start_lap();
	for (uint32_t i = 0; i < count; i++)
		CHECK(!ibv_destroy_qp(qps[i]));
	end_lap(count);
}

/* Posting a send that meets an RNR NAK. The timers are of 655 and 492 ms, so that no retry is counted. */
static void timers(void)
{
	struct ibv_pd *pd = open_pd();
	struct ibv_cq *cq = new_cq(pd, 1, NULL);
	struct ibv_mr *mr = new_mr(pd, 1);

	for (uint32_t i = 0; i < count; i++)
		qps[i] = new_qp(pd, cq, cq, NULL);
	for (uint32_t i = 0; i < count; i++)
		connect_qp(qps[i], qps[i]->qp_num, i % 2 ? 0 : 31);
	start_lap();
	for (uint32_t i = 0; i < count; i++)
		post_send(qps[i], sge_of(mr, 0, 1), SEND);
	end_lap(count);
}

static struct rdma_cm_id *next_event(struct rdma_event_channel *channel,
				     enum rdma_cm_event_type *type)
{
	struct rdma_cm_event *event;
	struct rdma_cm_id *id;

	CHECK(!rdma_get_cm_event(channel, &event));
	id = event->id;
	*type = event->event;
	CHECK(!rdma_ack_cm_event(event));
	return id;
}

static struct rdma_cm_id *await_event(struct rdma_event_channel *channel,
				      enum rdma_cm_event_type wanted)
{
	enum rdma_cm_event_type type;
	struct rdma_cm_id *id;

	do
		id = next_event(channel, &type);
	while (type == RDMA_CM_EVENT_TIMEWAIT_EXIT);
	CHECK(type == wanted);
	return id;
}

__attribute__((noreturn)) static void accept_all(struct sockaddr *address, int is_ready)
{
	struct rdma_event_channel *channel = rdma_create_event_channel();
	enum rdma_cm_event_type type;
	struct rdma_cm_id *id;

	CHECK(channel && !rdma_create_id(channel, &id, NULL, RDMA_PS_TCP) &&
	      !rdma_bind_addr(id, address) && !rdma_listen(id, BACKLOG) && !close(is_ready));
	for (;;) {
		id = next_event(channel, &type);
		if (type == RDMA_CM_EVENT_CONNECT_REQUEST)
			CHECK(!rdma_accept(id, &(struct rdma_conn_param){ .qp_num = 1 }));
		else if (type == RDMA_CM_EVENT_DISCONNECTED)
			CHECK(!rdma_destroy_id(id));
	}
}

/* Resolving, connecting, and disconnecting with the destruction, of connections that are all held at once. */
static void connections(void)
{
	static struct rdma_cm_id *ids[MAX_COUNT];
	struct sockaddr_in address = { AF_INET, htons(PORT), { htonl(INADDR_LOOPBACK) }, { 0 } };
	struct rdma_event_channel *channel;
	int ends[2];

	CHECK(!pipe(ends));
	if (!fork())
		accept_all((struct sockaddr *)&address, ends[1]);
	CHECK(!close(ends[1]) && !read(ends[0], &(char){ 0 }, 1));
	CHECK(channel = rdma_create_event_channel());
	start_lap();
	for (uint32_t i = 0; i < count; i++) {
		CHECK(!rdma_create_id(channel, &ids[i], NULL, RDMA_PS_TCP) &&
		      !rdma_resolve_addr(ids[i], NULL, (struct sockaddr *)&address, 1000) &&
		      !rdma_resolve_route(await_event(channel, RDMA_CM_EVENT_ADDR_RESOLVED), 1000));
		await_event(channel, RDMA_CM_EVENT_ROUTE_RESOLVED);
	}
	end_lap(count);
	for (uint32_t i = 0; i < count + BACKLOG; i++) {
		if (i >= BACKLOG)
			CHECK(!rdma_establish(
				await_event(channel, RDMA_CM_EVENT_CONNECT_RESPONSE)));
		if (i < count)
			CHECK(!rdma_connect(ids[i], &(struct rdma_conn_param){ .qp_num = 1 }));
	}
	end_lap(count);
	for (uint32_t i = 0; i < count; i++)
		CHECK(!rdma_disconnect(ids[i]));
	for (uint32_t i = 0; i < count; i++)
		CHECK(!rdma_destroy_id(await_event(channel, RDMA_CM_EVENT_DISCONNECTED)));
	end_lap(count);
}

/* Returns a socket to a process that swaps a QP's number there, connects, sends once, and then sleeps. */
static int start_idle_peer(void)
{
	struct ibv_pd *pd;
	uint32_t qpn;
	int ends[2];

	CHECK(!socketpair(AF_UNIX, SOCK_STREAM, 0, ends));
	if (fork()) {
		close(ends[1]);
		return ends[0];
	}
	pd = open_pd();
	qps[0] = new_qp(pd, new_cq(pd, 1, NULL), new_cq(pd, 1, NULL), NULL);
	CHECK(write(ends[1], &qps[0]->qp_num, sizeof(qpn)) > 0 &&
	      read(ends[1], &qpn, sizeof(qpn)) > 0);
	connect_qp(qps[0], qpn, 12);
	post_send(qps[0], (struct ibv_sge){ 0 }, SEND);
	for (;;)
		pause();
}

/* A message between two QPs of one process, whose CQ has had a message from each of its idle peers. */
static void peers(void)
{
	static int sockets[MAX_COUNT];
	struct ibv_pd *pd;
	struct ibv_cq *cq;
	struct ibv_qp *qp;
	uint32_t qpn;

	for (uint32_t i = 0; i < count; i++)
		sockets[i] = start_idle_peer();
	pd = open_pd();
	cq = new_cq(pd, 4, NULL);
	for (uint32_t i = 0; i < count; i++) {
		CHECK(read(sockets[i], &qpn, sizeof(qpn)) > 0);
		connect_qp(qp = new_qp(pd, cq, cq, NULL), qpn, 12);
		post_recv(qp, (struct ibv_sge){ 0 }, 0);
		CHECK(write(sockets[i], &qp->qp_num, sizeof(qpn)) > 0);
		await_success(cq);
	}
	qp = new_qp(pd, cq, cq, NULL);
	connect_qp(qp, qp->qp_num, 12);
	start_lap();
	for (uint32_t i = 0; i < MESSAGES; i++) {
		post_recv(qp, (struct ibv_sge){ 0 }, 0);
		post_send(qp, (struct ibv_sge){ 0 }, SEND);
		await_success(cq);
		await_success(cq);
	}
	end_lap(MESSAGES);
}

int main(int argc, char **argv)
{
	CHECK(argc == 3 && (count = (uint32_t)strtoul(argv[2], NULL, 10)) <= MAX_COUNT &&
	      !setpgid(0, 0));
	(!strcmp(argv[1], "events") ? events :
	 !strcmp(argv[1], "timers") ? timers :
	 !strcmp(argv[1], "peers")  ? peers :
				      connections)();
	signal(SIGTERM, SIG_IGN);
	return kill(0, SIGTERM);
}

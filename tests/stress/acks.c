// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/*
 * acks ROUNDS: a responder coalesces the ACKs of a stream, and leaves them parked unless they are asked for. Yet
 * however the stream ends, no WR that was executed fails or is flushed, and each signaled one completes in order.
 */
#include <stdbool.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "rc.h"

enum { DEPTH = 256, POLLS_TO_BE_TRUSTED = 1000 };

/* How a stream ends. */
enum ending { REQUESTER_FLUSHES, REQUESTER_FENCES, RESPONDER_EXITS, ENDINGS };

static int channel;
static struct ibv_cq *cq;
static struct ibv_qp *qp;
static struct ibv_sge word;

static uint32_t swap(uint32_t number)
{
	CHECK(write(channel, &number, sizeof(number)) == sizeof(number));
	CHECK(read(channel, &number, sizeof(number)) == sizeof(number));
	return number;
}

static void expect_nothing(int polls)
{
	while (polls--)
		CHECK(!ibv_poll_cq(cq, 1, &(struct ibv_wc){ 0 }));
}

static void connect_to_peer(bool responds)
{
	struct ibv_pd *pd = open_pd();

	cq = new_cq(pd, DEPTH, NULL);
	qp = new_qp_with(pd, &(struct ibv_qp_init_attr){ .send_cq = cq,
							 .recv_cq = cq,
							 .cap = { DEPTH, DEPTH, 1, 1, 0 },
							 .qp_type = IBV_QPT_RC });
	word = sge_of(new_mr(pd, 8), 0, 8);
	connect_qp(qp, swap(qp->qp_num), 1);
	for (uint64_t i = 0; responds && i < DEPTH; i++)
		post_recv(qp, word, i);
	swap(0);
}

static void respond(uint32_t count, enum ending ending)
{
	expect_nothing(POLLS_TO_BE_TRUSTED);
	swap(0);
	for (uint64_t i = 0; i < count + (ending == REQUESTER_FENCES); i++)
		CHECK(await_success(cq).wr_id == i);
	if (ending == RESPONDER_EXITS)
		_exit(0);
	swap(0);
	swap(0);
}

static void send_one(uint64_t wr_id, unsigned int flags)
{
	post_send(qp, word,
		  (struct ibv_send_wr){ wr_id, .opcode = IBV_WR_SEND, .send_flags = flags });
}

/* Every period-th WR is signaled. */
static void request(uint32_t count, uint32_t period, enum ending ending)
{
	swap(0);
	expect_nothing(POLLS_TO_BE_TRUSTED);
	for (uint32_t i = 1; i <= count; i++)
		send_one(i, i % period ? 0 : IBV_SEND_SIGNALED);
	if (ending == REQUESTER_FENCES)
		send_one(0, IBV_SEND_FENCE | IBV_SEND_SIGNALED);
	if (ending == RESPONDER_EXITS)
		CHECK(!read(channel, &(char){ 0 }, 1));
	if (ending == REQUESTER_FLUSHES) {
		swap(0);
		CHECK(!ibv_modify_qp(qp, &(struct ibv_qp_attr){ .qp_state = IBV_QPS_ERR },
				     IBV_QP_STATE));
	}
	for (uint32_t i = period; i <= count; i += period)
		CHECK(await_success(cq).wr_id == i);
	if (ending == REQUESTER_FENCES) {
		CHECK(!await_success(cq).wr_id);
		swap(0);
	}
	expect_nothing(POLLS_TO_BE_TRUSTED);
	if (ending != RESPONDER_EXITS)
		swap(0);
}

static void start(const int *ends, bool responds, uint32_t round)
{
	static const uint32_t periods[] = { DEPTH, 1, 7, 40 };
	uint32_t count = round * 67 % (DEPTH - 1) + 1;
	pid_t child = fork();

	CHECK(child >= 0);
	if (child)
		return;
	channel = ends[responds];
	close(ends[!responds]);
	connect_to_peer(responds);
	if (responds)
		respond(count, round % ENDINGS);
	else
		request(count, periods[round % 4], round % ENDINGS);
	exit(0);
}

int main(int argc, char **argv)
{
	CHECK(argc == 2);
	for (uint32_t round = 0; round < strtoul(argv[1], NULL, 10); round++) {
		int ends[2], status;

		CHECK(!socketpair(AF_UNIX, SOCK_STREAM, 0, ends));
		start(ends, true, round);
		start(ends, false, round);
		close(ends[0]);
		close(ends[1]);
		for (int i = 0; i < 2; i++)
			CHECK(wait(&status) > 0 && !status);
	}
	return 0;
}

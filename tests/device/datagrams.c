// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/* Datagrams to processes that are stopped, from one that may leave at once. */
#include <signal.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "fixtures/traffic.h"

enum { DATAGRAMS = 4000, SIZE = 1024, MULTICAST_QPN = 0xffffff };

static const union ibv_gid group = { .raw = { [10] = 0xff, 0xff, 239, 1, 2, 3 } };

struct receiver {
	pid_t process;
	uint32_t qpn;
};

static void make_ud_qp(struct end *end)
{
	end->size = 4 * SIZE;
	end->init.cap.max_recv_wr = DATAGRAMS;
	end->recv_cq = new_cq(DATAGRAMS);
	make(end);
	aim(end, end);
	move(end, IBV_QPS_RTS);
}

/* It is a member of the group, and exits with 0 once it has had DATAGRAMS, in order. */
static struct receiver start_receiver(void)
{
	struct receiver receiver;
	int ends[2];

	DONE(pipe(ends));
	receiver.process = fork();
	if (receiver.process) {
		SAME(read(ends[0], &receiver.qpn, sizeof(receiver.qpn)), sizeof(receiver.qpn));
		return receiver;
	}
	make_ud_qp(&b);
	DONE(ibv_attach_mcast(b.qp, &group, 0));
	for (int i = 0; i < DATAGRAMS; i++)
		offer(&b, inbox(&b, 0, SIZE));
	SAME(write(ends[1], &b.qp->qp_num, sizeof(uint32_t)), sizeof(uint32_t));
	for (uint32_t i = 0; i < DATAGRAMS; i++) {
		struct ibv_wc wc = next_completion(b.recv_cq);

		if (wc.status || wc.imm_data != i)
			_exit(1);
	}
	_exit(0);
}

static void stop(const struct receiver *receiver)
{
	DONE(kill(receiver->process, SIGSTOP));
	SAME(waitpid(receiver->process, NULL, WUNTRACED), receiver->process);
}

static void succeeds(pid_t process)
{
	int status = -1;

	SAME(waitpid(process, &status, 0), process);
	SAME(status, 0);
}

static void send_to_each(const uint32_t *qpns, size_t count)
{
	struct ibv_ah_attr path = path_to_self();
	struct ibv_send_wr *wr;

	make_ud_qp(&a);
	wr = request_between(&a, &a, IBV_WR_SEND_WITH_IMM, SIZE);
	path.grh.dgid = *qpns == MULTICAST_QPN ? group : path.grh.dgid;
	wr->wr.ud.ah = MADE(ibv_create_ah(domain(), &path));
	for (wr->imm_data = 0; wr->imm_data < DATAGRAMS; wr->imm_data++) {
		for (size_t i = 0; i < count; i++) {
			wr->wr.ud.remote_qpn = qpns[i];
			completes(post(wr), IBV_WC_SUCCESS);
		}
	}
}

static void one_receiver_is_stopped(void)
{
	struct receiver stopped = start_receiver(), running = start_receiver();

	stop(&stopped);
	if (this_case->parameter[0])
		send_to_each(&(uint32_t){ MULTICAST_QPN }, 1);
	else
		send_to_each((uint32_t[]){ stopped.qpn, running.qpn }, 2);
	succeeds(running.process);
	DONE(kill(stopped.process, SIGCONT));
	succeeds(stopped.process);
}

/* The receiver goes on only when the sender has all its completions, and is about to leave. */
static void sender_leaves(void)
{
	struct receiver receiver = start_receiver();
	pid_t sender;

	stop(&receiver);
	sender = fork();
	if (!sender) {
		send_to_each(&(uint32_t){ MULTICAST_QPN }, 1);
		DONE(kill(receiver.process, SIGCONT));
		if (this_case->parameter[0])
			_exit(ibv_close_device(context()));
		exit(0);
	}
	succeeds(sender);
	succeeds(receiver.process);
}

FAMILY()
{
	for (int way = 0; way < 2; way++) {
		case_add(
			(struct test_case){
				.rule = "verbshim: a stopped process blocks no other's datagrams, and loses none",
				.body = one_receiver_is_stopped,
				.transport = UD,
				.parameter = { way } },
			"stopped/%s", way ? "multicast" : "unicast");
		case_add(
			(struct test_case){
				.rule = "verbshim: a datagram that has completed outlasts its sender",
				.body = sender_leaves,
				.transport = UD,
				.parameter = { way } },
			"sender/%s", way ? "closes" : "exits");
	}
}

// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/* Forking, and connections between processes. */
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#include "fixtures/cm.h"

static void child_succeeds(pid_t child)
{
	int status = -1;

	CHECK(child > 0 && waitpid(child, &status, 0) == child);
	SAME(status, 0);
}

CASE("fork/status",
     "ibv_is_fork_initialized(3): after ibv_fork_init, forking is prepared for or needs nothing")
{
	DONE(ibv_fork_init());
	CHECK(ibv_is_fork_initialized() != IBV_FORK_DISABLED);
}

CASE_RC_OR_UD(
	"fork/parent_keeps_pages",
	"ibv_fork_init(3): registered memory is still the parent's when it writes there after a fork")
{
	int held[2];
	pid_t child;

	DONE(ibv_fork_init());
	pair();
	DONE(pipe(held));
	child = fork();
	if (!child)
		_exit(close(held[1]) || read(held[0], &(char){ 0 }, 1));
	memory_store(a.memory + LOCAL, "after the fork", 14);
	memory_store(b.memory, "after the fork", 14);
	works(request(IBV_WR_SEND, 100));
	close(held[1]);
	child_succeeds(child);
}

CASE("fork/child_exits", "ibv_fork_init(3): a child's exit does not end the parent's resources")
{
	pid_t child;

	DONE(ibv_fork_init());
	pair();
	child = fork();
	if (!child)
		_exit(0);
	child_succeeds(child);
	works(request(IBV_WR_RDMA_READ, 100));
}

/* What a peer in another process needs to know. */
struct target {
	uint64_t address;
	uint32_t rkey;
	__be16 port;
};

static struct target target;
static int link_ends[2];

static void hear_from_child(void)
{
	CHECK(readable_within(link_ends[0], patience_ms()));
	CHECK(read(link_ends[0], &target, sizeof(target)) > 0);
}

/* The child listens, accepts, and then sleeps with b's memory open to the parent. */
static pid_t connect_to_child(void)
{
	pid_t child;

	own_address(0);
	need_cm();
	DONE(pipe(link_ends));
	child = fork();
	if (!child) {
		cm_listen();
		target.port = rdma_get_src_port(cm.listener);
		CHECK(write(link_ends[1], &target, sizeof(target)) > 0);
		cm.callee = notice_of(cm.listener_channel, RDMA_CM_EVENT_CONNECT_REQUEST)->event.id;
		attach(&b, cm.callee);
		target = (struct target){ (uintptr_t)b.memory, b.mr->rkey, 0 };
		DONE(cm_try_accept(NULL, 0));
		notice_of(cm.listener_channel, RDMA_CM_EVENT_ESTABLISHED);
		CHECK(write(link_ends[1], &target, sizeof(target)) > 0);
		for (;;)
			pause();
	}
	hear_from_child();
	cm_resolve_address(target.port);
	DONE(cm_try_call(NULL, 0));
	notice_of(cm.caller_channel, RDMA_CM_EVENT_ESTABLISHED);
	hear_from_child();
	return child;
}

static struct ibv_send_wr *to_child(enum ibv_wr_opcode opcode, size_t local)
{
	struct ibv_send_wr *wr = request_between(&a, &a, opcode, 5000);

	*wr->sg_list = piece(&a, local, 5000);
	wr->wr.rdma.remote_addr = target.address;
	wr->wr.rdma.rkey = target.rkey;
	return wr;
}

CASE("fork/peer_asleep",
     "IBA 9, RDMA: another process's memory is written and read while that process sleeps")
{
	connect_to_child();
	completes(post(to_child(IBV_WR_RDMA_WRITE, 0)), IBV_WC_SUCCESS);
	completes(post(to_child(IBV_WR_RDMA_READ, 2 * PAGE)), IBV_WC_SUCCESS);
	memory_expect(a.memory + 2 * PAGE, a.memory, 5000);
}

CASE("fork/peer_killed", "rdma_cm(7): the peer of a process that is killed is disconnected")
{
	DONE(kill(connect_to_child(), SIGKILL));
	notice_of(cm.caller_channel, RDMA_CM_EVENT_DISCONNECTED);
}

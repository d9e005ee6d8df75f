// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/* The device works whatever the program is doing, and the program can't tell. No case here starts a thread. */
#define VSHIM_EMULATE_WR 1
#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "fixtures/cm.h"

enum { FLAG = 0x5a, UNLIKELY_ERRNO = EDOM, CALLERS = 100, FIRST_DEVICE_FD = 256 };

struct address {
	uint8_t *memory;
	uint32_t qp_num, rkey;
};

static int to_peer;
static pid_t peer;

/* Returns in both processes, with peer 0 in the child. */
static void fork_peer(void)
{
	int ends[2];

	DONE(socketpair(AF_UNIX, SOCK_STREAM, 0, ends));
	CHECK((peer = fork()) >= 0);
	close(ends[!!peer]);
	to_peer = ends[!peer];
}

static void exchange(const void *ours, void *theirs, size_t size)
{
	SAME(write(to_peer, ours, size), size);
	SAME(read(to_peer, theirs, size), size);
}

static void meet(void)
{
	exchange("", &(char){ 0 }, 1);
}

static void peer_exits_with(int wanted)
{
	int status;

	SAME(waitpid(peer, &status, 0), peer);
	CHECK(WIFEXITED(status));
	SAME(WEXITSTATUS(status), wanted);
}

/* Makes a, and has b stand for the other process's a. */
static void connect_to_peer(void)
{
	static struct ibv_qp its_qp;
	static struct ibv_mr its_mr;
	struct address theirs;

	a.channel = MADE(ibv_create_comp_channel(context()));
	make(&a);
	exchange(&(struct address){ a.memory, a.qp->qp_num, a.mr->rkey }, &theirs, sizeof(theirs));
	its_qp.qp_num = theirs.qp_num;
	its_mr.rkey = theirs.rkey;
	b.qp = &its_qp;
	b.mr = &its_mr;
	b.memory = theirs.memory;
	a.link.sq_psn = a.link.rq_psn = 1;
	aim(&a, &b);
	move(&a, IBV_QPS_RTS);
}

static void prepare_flag(const struct end *to)
{
	memory_store(a.memory + LOCAL, &(uint8_t){ FLAG }, 1);
	memory_store(to->memory + REMOTE, &(uint8_t){ 0 }, 1);
	memory_expect(to->memory + REMOTE, &(uint8_t){ FLAG }, 1);
}

static bool has_flag(const struct end *end)
{
	return __atomic_load_n(&end->memory[REMOTE], __ATOMIC_ACQUIRE) == FLAG;
}

static void set_signals(int (*fill)(sigset_t *))
{
	sigset_t set;

	DONE(fill(&set) || sigprocmask(SIG_SETMASK, &set, NULL));
}

/* Soon a child writes the flag, with an event, and exits once the write has completed. */
static void expect_flag_from_peer(void)
{
	fork_peer();
	connect_to_peer();
	prepare_flag(&a);
	offer(&a, inbox(&a, PAGE, 0));
	DONE(ibv_req_notify_cq(a.recv_cq, 0));
	set_signals(sigemptyset);
	meet();
	if (peer)
		return;
	pause_ms(QUIET_MS);
	completes(post(request(IBV_WR_RDMA_WRITE_WITH_IMM, 1)), IBV_WC_SUCCESS);
	_exit(0);
}

CASE("guest/reads", "verbshim: an event ends a read() of the channel")
{
	expect_flag_from_peer();
	DONE(ibv_get_cq_event(a.channel, &(struct ibv_cq *){ NULL }, &(void *){ NULL }));
	peer_exits_with(0);
}

CASE("guest/polls", "verbshim: an event ends a poll() of the channel, and no signal does")
{
	expect_flag_from_peer();
	CHECK(readable_within(a.channel->fd, patience_ms()));
	peer_exits_with(0);
}

CASE("guest/spins", "verbshim: a write arrives while the program blocks signals and makes no call")
{
	expect_flag_from_peer();
	set_signals(sigfillset);
	while (!has_flag(&a))
		;
	peer_exits_with(0);
}

CASE("guest/sleeps", "verbshim: a write arrives while the program sleeps, and cuts no sleep short")
{
	expect_flag_from_peer();
	while (!has_flag(&a))
		DONE(nanosleep(&(struct timespec){ .tv_nsec = 1000000L * QUIET_MS }, NULL));
	peer_exits_with(0);
}

CASE("guest/waits", "verbshim: a write is acknowledged while the program waits for a child")
{
	expect_flag_from_peer();
	peer_exits_with(0);
}

CASE("guest/silent_post",
     "verbshim: a post that makes no system call is found while the program spins")
{
	struct ibv_qp_ex *qp;

	a.init.comp_mask = IBV_QP_INIT_ATTR_SEND_OPS_FLAGS;
	a.init.send_ops_flags = IBV_QP_EX_WITH_RDMA_WRITE;
	pair();
	prepare_flag(&b);
	qp = MADE(ibv_qp_to_qp_ex(a.qp));
	pause_ms(QUIET_MS);
	ibv_wr_start(qp);
	ibv_wr_rdma_write(qp, b.mr->rkey, (uintptr_t)b.memory + REMOTE);
	ibv_wr_set_sge(qp, a.mr->lkey, (uintptr_t)a.memory + LOCAL, 1);
	DONE(ibv_wr_complete(qp));
	while (!has_flag(&b))
		;
}

static void call_many_times(__be16 port)
{
	for (int i = 0; i < CALLERS; i++) {
		a = end_defaults();
		cm.caller = NULL;
		cm_resolve_address(port);
		DONE(cm_try_call(NULL, 0));
	}
}

/* Each block is filled with its own number, which a second owner would overwrite. */
static void churn_heap(void)
{
	enum { BLOCKS = 64, SIZE = 40 };
	uint8_t *blocks[BLOCKS];

	for (size_t i = 0; i < BLOCKS; i++)
		blocks[i] = memset(MADE(malloc(SIZE + i)), (int)i, SIZE + i);
	for (size_t i = 0; i < BLOCKS; i++) {
		CHECK(blocks[i][0] == i && !memcmp(blocks[i], blocks[i] + 1, SIZE + i - 1));
		free(blocks[i]);
	}
}

/* To accept the child, the device's thread makes a call that fails. It allocates for each request. */
CASE("guest/allocates", "verbshim: the device disturbs neither the program's heap nor its errno")
{
	volatile int *own_errno = &errno;
	__be16 port = 0;

	fork_peer();
	if (peer) {
		cm_listen();
		port = rdma_get_src_port(cm.listener);
		set_signals(sigemptyset);
		churn_heap();
		*own_errno = UNLIKELY_ERRNO;
	}
	exchange(&port, &port, sizeof(port));
	if (!peer) {
		call_many_times(port);
		meet();
		meet();
		_exit(0);
	}
	while (!readable_within(cm.listener_channel->fd, 0) || !readable_within(to_peer, 0))
		churn_heap();
	SAME(*own_errno, UNLIKELY_ERRNO);
	for (int i = 0; i < CALLERS; i++)
		notice_of(cm.listener_channel, RDMA_CM_EVENT_CONNECT_REQUEST);
	meet();
	meet();
	peer_exits_with(0);
}

CASE("guest/signal", "verbshim: a signal that the program blocks stays pending for the program")
{
	sigset_t pending;

	set_signals(sigemptyset);
	pair();
	set_signals(sigfillset);
	DONE(kill(getpid(), SIGUSR1));
	round_trip();
	pause_ms(QUIET_MS);
	CHECK(!sigpending(&pending) && sigismember(&pending, SIGUSR1));
}

CASE("guest/exits", "verbshim: a process that has the device open ends with its own status")
{
	void (*const ways[])(int) = { exit, _exit };

	for (size_t i = 0; i < COUNT(ways); i++) {
		fork_peer();
		if (!peer) {
			pair();
			ways[i](7);
		}
		peer_exits_with(7);
	}
}

/* QEMU 7.2 aborts if a child starts a thread, and its parent had one at the fork. */
CASE("guest/reopens", "verbshim: after a close, both the process and its child can open the device")
{
	DONE(ibv_close_device(open_device()));
	expect_flag_from_peer();
	peer_exits_with(0);
}

/* The device's thread sleeps on one of those descriptors, and holds its lock meanwhile. */
CASE("guest/takes_descriptors",
     "verbshim: the device's thread goes on after dup2() has moved it aside")
{
	expect_flag_from_peer();
	for (int fd = FIRST_DEVICE_FD; fd < FIRST_DEVICE_FD + 32; fd++)
		SAME(dup2(STDERR_FILENO, fd), fd);
	peer_exits_with(0);
}

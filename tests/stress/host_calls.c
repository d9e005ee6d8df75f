// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/*
 * host_calls SEED STEPS: mixes verbs with fork(), close(), dup2(), closefrom(), signals and stdio. Whatever
 * the order, each call does what it would on Linux: traffic arrives whole, and the program's files keep
 * their numbers and their bytes. The worker has no standard error to keep, so its parent reports for it.
 */
#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#include "chance.h"
#include "check.h"

enum { NUMBERS = 320, FIRST_PRIVATE = 256, SIZE = 5000, PATIENCE_S = 60 };

struct shared {
	int line, cause;
	uint32_t step;
	uint32_t worker_qpn, peer_qpn, rkey; /* the second is 0 until the peer has connected */
	uint64_t address;
};

static struct shared *shared;

__attribute__((noreturn)) static void fail_at(int line)
{
	shared->line = line;
	shared->cause = errno;
	_exit(1);
}

#undef CHECK
#define CHECK(condition) ((condition) ? (void)0 : fail_at(__LINE__))
#include "rc.h"

static struct ibv_pd *pd;
static struct ibv_cq *cq;
static struct ibv_qp *qp;
static struct ibv_mr *mr;
static pid_t peer;

/* A canary is a socket with its own number waiting in it, and whose other end is closed. */
static int canaries[NUMBERS];
static volatile sig_atomic_t is_in_verb;

/* Connects a new QP for each SIGUSR1, and sleeps. */
__attribute__((noreturn)) static void be_peer(const sigset_t *asked)
{
	pd = open_pd();
	cq = new_cq(pd, 1, NULL);
	mr = new_mr(pd, SIZE);
	shared->address = (uintptr_t)mr->addr;
	shared->rkey = mr->rkey;
	for (int number; !sigwait(asked, &number);) {
		CHECK(!qp || !ibv_destroy_qp(qp));
		qp = new_qp(pd, cq, cq, NULL);
		connect_qp(qp, shared->worker_qpn, 1);
		__atomic_store_n(&shared->peer_qpn, qp->qp_num, __ATOMIC_RELEASE);
	}
	_exit(1);
}

static void open_device(void)
{
	struct ibv_comp_channel *channel;

	pd = open_pd();
	CHECK(channel = ibv_create_comp_channel(pd->context));
	cq = new_cq(pd, 4, channel);
	mr = new_mr(pd, 2 * SIZE);
	qp = new_qp(pd, cq, cq, NULL);
	shared->worker_qpn = qp->qp_num;
	shared->peer_qpn = 0;
	CHECK(!kill(peer, SIGUSR1));
	while (!__atomic_load_n(&shared->peer_qpn, __ATOMIC_ACQUIRE))
		sched_yield();
	connect_qp(qp, shared->peer_qpn, 1);
}

static int *device_fd(uint32_t which)
{
	return which == 0 ? &pd->context->cmd_fd :
	       which == 1 ? &pd->context->async_fd :
			    &cq->channel->fd;
}

static bool is_device_fd(int fd)
{
	return fd == *device_fd(0) || fd == *device_fd(1) || fd == *device_fd(2);
}

/* The standard numbers, low ones, and those that the device has for itself. */
static int any_other_number(void)
{
	int fd;

	do
		fd = (int)(one_in(3) ? below(3) :
			   one_in(2) ? below(12) :
				       FIRST_PRIVATE + below(24));
	while (is_device_fd(fd));
	return fd;
}

static void check_canaries(void)
{
	for (int fd = 0; fd < NUMBERS; fd++) {
		int words[2];

		if (canaries[fd])
			CHECK(recv(fd, words, sizeof(words), MSG_PEEK | MSG_DONTWAIT) ==
				      sizeof(int) &&
			      words[0] == canaries[fd]);
	}
}

static void put_canary(int fd)
{
	int ends[2], word = (int)shared->step + 1;

	CHECK(!socketpair(AF_UNIX, SOCK_STREAM, 0, ends) &&
	      write(ends[1], &word, sizeof(word)) > 0);
	CHECK(!close(ends[1]) && dup2(ends[0], fd) == fd && (ends[0] == fd || !close(ends[0])));
	canaries[fd] = word;
}

static void close_number(int fd)
{
	CHECK(canaries[fd] ? !close(fd) : close(fd) < 0 && errno == EBADF);
	canaries[fd] = 0;
}

static void rdma(enum ibv_wr_opcode opcode, size_t offset, uint32_t length, bool sleeps)
{
	CHECK(!sleeps || !ibv_req_notify_cq(cq, 0));
	is_in_verb = true;
	post_send(qp, sge_of(mr, offset, length),
		  (struct ibv_send_wr){ .opcode = opcode,
					.wr.rdma = { shared->address, shared->rkey } });
	CHECK(!sleeps || !ibv_get_cq_event(cq->channel, &cq, &(void *){ NULL }));
	CHECK(await_success(cq).qp_num == qp->qp_num);
	is_in_verb = false;
}

static void echo(void)
{
	uint32_t length = 1 + below(SIZE);
	char *bytes = memset(mr->addr, (int)shared->step, length);

	rdma(IBV_WR_RDMA_WRITE, 0, length, one_in(2));
	rdma(IBV_WR_RDMA_READ, SIZE, length, one_in(2));
	CHECK(!memcmp(bytes, bytes + SIZE, length) && !ibv_poll_cq(cq, 1, &(struct ibv_wc){ 0 }));
}

static void await_child(pid_t child)
{
	int status;

	CHECK(child > 0 && waitpid(child, &status, 0) == child && !status);
}

/* As a child before exec(), or as one that goes on to use the device for itself. */
static void fork_child(void)
{
	bool opens = one_in(4);
	pid_t child = fork();

	if (child) {
		await_child(child);
		return;
	}
	for (int i = 0; i < 200; i++)
		ibv_poll_cq(cq, 1, &(struct ibv_wc){ 0 });
	CHECK(ibv_alloc_pd(pd->context) && !ibv_reg_mr(pd, mr->addr, 1, 0));
	if (opens)
		new_cq(open_pd(), 1, NULL);
	check_canaries();
	closefrom(0);
	_exit(0);
}

/* glibc's fork() takes malloc()'s locks, so a handler may call it only where the program allocates nothing. */
static void on_tick(__attribute__((unused)) int number)
{
	static unsigned int ticks;
	int cause = errno, copy = dup(*device_fd(2));
	pid_t child;

	CHECK(copy >= 0 && !close(copy));
	if (!(++ticks % 8)) {
		if (!(child = fork()))
			_exit(0);
		await_child(child);
	}
	errno = cause;
}

static void tick_in_verbs(int number)
{
	if (is_in_verb)
		on_tick(number);
}

static void move_device_fd(int *fd)
{
	int to = any_other_number();

	CHECK(dup2(*fd, to) == to && !close(*fd));
	canaries[to] = 0;
	*fd = to;
}

static void lose_device(void)
{
	int first = (int)below(4);

	for (uint32_t which = 0; which < 3; which++)
		if (one_in(2))
			put_canary(*device_fd(which));
		else
			CHECK(!close(*device_fd(which)));
	check_canaries();
	closefrom(first);
	memset(canaries + first, 0, (size_t)(NUMBERS - first) * sizeof(*canaries));
	open_device();
}

static void take_step(void)
{
	uint32_t choice = below(100);

	if (choice < 40)
		echo();
	else if (choice < 60)
		put_canary(any_other_number());
	else if (choice < 80)
		close_number(any_other_number());
	else if (choice < 86)
		CHECK(dprintf(one_in(2) ? STDOUT_FILENO : *device_fd(below(3)), "%4000s", "") < 0);
	else if (choice < 92)
		move_device_fd(device_fd(below(3)));
	else if (choice < 98)
		fork_child();
	else
		lose_device();
	check_canaries();
}

__attribute__((noreturn)) static void be_worker(uint32_t steps)
{
	struct sigaction action = { .sa_handler = tick_in_verbs, .sa_flags = SA_RESTART };
	timer_t timer;

	closefrom(0);
	signal(SIGPIPE, SIG_IGN);
	open_device();
	CHECK(!sigaction(SIGUSR2, &action, NULL) &&
	      !timer_create(
		      CLOCK_MONOTONIC,
		      &(struct sigevent){ .sigev_notify = SIGEV_SIGNAL, .sigev_signo = SIGUSR2 },
		      &timer) &&
	      !timer_settime(timer, 0, &(struct itimerspec){ { 0, 200000 }, { 0, 200000 } }, NULL));
	for (; shared->step < steps; shared->step++) {
		alarm(PATIENCE_S);
		take_step();
	}
	_exit(0);
}

int main(int argc, char **argv)
{
	sigset_t asked;
	pid_t worker;
	int status;

	shared = mmap(NULL, sizeof(*shared), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1,
		      0);
	if (argc != 3 || shared == MAP_FAILED)
		return 2;
	chance = strtoul(argv[1], NULL, 10);
	sigemptyset(&asked);
	sigaddset(&asked, SIGUSR1);
	sigprocmask(SIG_BLOCK, &asked, NULL);
	if (!(peer = fork()))
		be_peer(&asked);
	if (!(worker = fork()))
		be_worker((uint32_t)strtoul(argv[2], NULL, 10));
	waitpid(worker, &status, 0);
	kill(peer, SIGKILL);
	wait(NULL);
	if (status)
		fprintf(stderr,
			"step %u: status %#x, at line %d of this file or rc.h, with errno %d\n",
			shared->step, status, shared->line, shared->cause);
	return !!status;
}

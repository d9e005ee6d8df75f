// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "remote.h"

#include <fcntl.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

struct invitation {
	uint8_t *memory;
	uint32_t key;
};

/* At SIGUSR1 it copies every descriptor, as a fork() under way does, closes the device, and stops. */
static void leave_copies(const sigset_t *asked)
{
	DONE(sigwait(asked, &(int){ 0 }));
	for (int fd = 300; fd > STDERR_FILENO; fd--)
		syscall(SYS_fcntl, fd, F_DUPFD, 400);
	for (int fd = 300; fd > STDERR_FILENO; fd--)
		close(fd);
	raise(SIGSTOP);
}

/* At SIGUSR1 it posts a WR for a fault to strike, and stops, which tells the parent that the fault has. */
static void write_then_stop(const sigset_t *asked)
{
	DONE(sigwait(asked, &(int){ 0 }));
	DONE(try_post(&b, request_between(&b, &b, IBV_WR_RDMA_WRITE, 0)));
	raise(SIGSTOP);
}

__attribute__((noreturn)) static void follow(enum habit habit)
{
	struct ibv_wc completion;

	for (unsigned int polls = 0; habit == POLLS || (habit == POLLS_THEN_SLEEPS && polls < 1000);
	     polls++)
		ibv_poll_cq(b.recv_cq, 1, &completion);
	for (;;)
		if (habit != SPINS)
			pause();
}

static void use_up_descriptors(void)
{
	DONE(setrlimit(RLIMIT_NOFILE, &(struct rlimit){ 512, 512 }));
	while (dup(STDERR_FILENO) >= 0)
		;
}

__attribute__((noreturn)) static void serve(enum habit habit, int to_parent)
{
	struct invitation invitation = { 0 };
	struct rdma_cm_event *event;
	sigset_t asked;
	__be16 port;

	sigemptyset(&asked);
	sigaddset(&asked, SIGUSR1);
	DONE(sigprocmask(SIG_BLOCK, &asked, NULL));
	cm_listen();
	port = rdma_get_src_port(cm.listener);
	if (habit == HAS_NO_DESCRIPTOR)
		use_up_descriptors();
	if (habit == LOSES_PORT) {
		pair();
		post(request(IBV_WR_RDMA_WRITE, 0));
		b = end_defaults();
	}
	SAME(write(to_parent, &port, sizeof(port)), sizeof(port));
	DONE(rdma_get_cm_event(cm.listener_channel, &event));
	if (habit != IS_DEAF) {
		cm.callee = event->id;
		b.size = REMOTE_SIZE;
		attach(&b, cm.callee);
		invitation.memory = b.memory;
		invitation.key = b.mr->rkey;
		DONE(cm_try_accept(&invitation, sizeof(invitation)));
	}
	if (habit == LEAVES_COPIES)
		leave_copies(&asked);
	if (habit == WRITES_THEN_STOPS)
		write_then_stop(&asked);
	follow(habit);
}

struct remote remote_start(enum habit habit)
{
	struct remote remote;
	int ends[2];

	DONE(pipe(ends));
	remote.process = fork();
	CHECK(remote.process >= 0);
	if (!remote.process)
		serve(habit, ends[1]);
	close(ends[1]);
	SAME(read(ends[0], &remote.port, sizeof(remote.port)), sizeof(remote.port));
	close(ends[0]);
	return remote;
}

void remote_call(const struct remote *remote)
{
	size_t size = a.size;

	a = end_defaults();
	a.size = size;
	if (!cm.caller_channel)
		cm.caller_channel = new_channel();
	cm.caller = new_id(cm.caller_channel);
	cm_resolve_address(remote->port);
	DONE(cm_try_call(NULL, 0));
}

void remote_connect(const struct remote *remote)
{
	static struct ibv_mr its_region;
	struct invitation invitation;

	remote_call(remote);
	memcpy(&invitation, notice_of(cm.caller_channel, RDMA_CM_EVENT_ESTABLISHED)->data,
	       sizeof(invitation));
	its_region.rkey = invitation.key;
	b.memory = invitation.memory;
	b.mr = &its_region;
}

void remote_kill(const struct remote *remote)
{
	DONE(kill(remote->process, SIGKILL));
	SAME(waitpid(remote->process, NULL, 0), remote->process);
}

void remote_echoes(uint32_t length)
{
	struct ibv_send_wr *back = request(IBV_WR_RDMA_READ, length);

	*back->sg_list = piece(&a, LOCAL + length, length);
	completes(post(request(IBV_WR_RDMA_WRITE, length)), IBV_WC_SUCCESS);
	completes(post(back), IBV_WC_SUCCESS);
	memory_expect(a.memory + LOCAL + length, memory_expected(a.memory + LOCAL), length);
	CHECK(!memcmp(a.memory + LOCAL, a.memory + LOCAL + length, length));
}

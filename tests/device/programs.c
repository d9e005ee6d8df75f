// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/* What programs do that a kernel does not mind, and a library in their own process might. */
#include <glob.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/epoll.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#include "remote.h"

static volatile sig_atomic_t handled;

static void query_in_handler(__attribute__((unused)) int number)
{
	struct ibv_qp_init_attr init;
	struct ibv_qp_attr attr;

	/* NOLINTNEXTLINE(bugprone-signal-handler,cert-sig30-c): on a kernel it is one system call */
	ibv_query_qp(a.qp, &attr, IBV_QP_STATE, &init);
	handled++;
}

CASE("program/verb_in_handler", "verbshim: a verb in a signal handler returns")
{
	pair();
	sigaction(SIGALRM, &(struct sigaction){ .sa_handler = query_in_handler }, NULL);
	DONE(setitimer(ITIMER_REAL, &(struct itimerval){ { 0, 500 }, { 0, 500 } }, NULL));
	for (struct ibv_send_wr *write = request(IBV_WR_RDMA_WRITE, 0); handled < 200;)
		completes(post(write), IBV_WC_SUCCESS);
	DONE(setitimer(ITIMER_REAL, &(struct itimerval){ 0 }, NULL));
}

CASE("program/edges", "verbshim: each event is an edge for epoll, though the last is unread")
{
	struct epoll_event event = { .events = EPOLLIN | EPOLLET };
	int watcher = epoll_create1(0);

	DONE(epoll_ctl(watcher, EPOLL_CTL_ADD, (cm.caller_channel = new_channel())->fd, &event));
	for (int i = 0; i < 2; i++) {
		DONE(rdma_resolve_addr(new_id(cm.caller_channel), NULL, own_address(1), 1000));
		SAME(epoll_wait(watcher, &event, 1, patience_ms()), 1);
	}
}

CASE("program/globs", "verbshim: glob() finds the device, under its own path")
{
	glob_t found;

	DONE(glob("/dev/infiniband/uverbs*", 0, NULL, &found));
	CHECK(found.gl_pathc == 1 && !strcmp(found.gl_pathv[0], "/dev/infiniband/uverbs0"));
	CHECK(!strcmp(MADE(canonicalize_file_name("/sys/class/infiniband/./rxe0")),
		      "/sys/devices/virtual/infiniband/rxe0"));
}

static void *open_after(void *leader)
{
	pthread_join(*(pthread_t *)leader, NULL);
	pause_ms(QUIET_MS);
	_exit(!ibv_open_device(*ibv_get_device_list(NULL)));
}

CASE("program/leader_gone", "verbshim: a thread can open the device after the first has exited")
{
	static pthread_t leader, other;
	int status;

	if (!fork()) {
		leader = pthread_self();
		DONE(pthread_create(&other, NULL, open_after, &leader));
		pthread_exit(NULL);
	}
	CHECK(wait(&status) > 0 && !status);
}

CASE("program/peer_has_no_descriptor", "verbshim: a peer that can't take our call fails it")
{
	struct remote remote = remote_start(HAS_NO_DESCRIPTOR);

	remote_call(&remote);
	notice_of(cm.caller_channel, RDMA_CM_EVENT_REJECTED);
}

/* Each gives the other its QP's number, and waits until the other is ready too. */
static void meet_and_part(int channel)
{
	struct ibv_context *opened = open_device();
	struct ibv_qp theirs = { 0 };

	a = b = end_defaults();
	a.init.pd = MADE(ibv_alloc_pd(opened));
	make(&a);
	CHECK(write(channel, &a.qp->qp_num, sizeof(uint32_t)) > 0 &&
	      read(channel, &theirs.qp_num, sizeof(uint32_t)) > 0);
	b.qp = &theirs;
	b.mr = a.mr;
	a.link.sq_psn = a.link.rq_psn = 1;
	aim(&a, &b);
	move(&a, IBV_QPS_RTS);
	CHECK(write(channel, "", 1) > 0 && read(channel, &(char){ 0 }, 1) > 0);
	completes(post(request(IBV_WR_RDMA_WRITE, 0)), IBV_WC_SUCCESS);
	CHECK(write(channel, "", 1) > 0 && read(channel, &(char){ 0 }, 1) > 0);
}

CASE("program/peer_reopens", "verbshim: a peer may close the device, and at once open it again")
{
	int ends[2];
	pid_t child;

	DONE(socketpair(AF_UNIX, SOCK_STREAM, 0, ends));
	child = fork();
	close(ends[!!child]);
	for (int round = 0; round < 200; round++) {
		meet_and_part(ends[!child]);
		if (!child)
			DONE(ibv_close_device(a.qp->context));
	}
	if (!child)
		_exit(0);
}

CASE("program/long_atomic",
     "verbshim: an atomic whose SGE is longer than the MTU leaves the PSNs in step")
{
	struct ibv_send_wr *add;
	struct ibv_wc wc;

	a.link.path_mtu = b.link.path_mtu = IBV_MTU_256;
	pair();
	add = fetch_add(1, 1);
	expect_effect(add, NULL);
	add->sg_list->length = 1000;
	post(add);
	wc = next_completion(a.send_cq);
	CHECK(wc.status == IBV_WC_SUCCESS && wc.byte_len == sizeof(uint64_t));
	round_trip();
}

// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/* What iproute2's `rdma resource` says of a process. */
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "fixtures/cm.h"

/* Returns how many of that process's resources of that kind have the text in their line. */
__attribute__((format(printf, 3, 4))) static int shown(pid_t owner, const char *kind,
						       const char *format, ...)
{
	char pid[16], text[160], line[512];
	char *words[] = { (char[]){ "rdma" }, (char[]){ "resource" }, (char[]){ "show" },
			  strdupa(kind), NULL };
	FILE *output = MADE(tmpfile());
	posix_spawn_file_actions_t actions;
	int count = 0, status;
	va_list arguments;
	pid_t tool;

	va_start(arguments, format);
	vsnprintf(text, sizeof(text), format, arguments);
	va_end(arguments);
	snprintf(pid, sizeof(pid), " pid %d ", (int)owner);
	DONE(posix_spawn_file_actions_init(&actions));
	DONE(posix_spawn_file_actions_adddup2(&actions, fileno(output), STDOUT_FILENO));
	DONE(posix_spawnp(&tool, *words, &actions, NULL, words, environ));
	CHECK(waitpid(tool, &status, 0) == tool && !status);
	for (rewind(output); fgets(line, sizeof(line), output);)
		count += strstr(line, pid) && strstr(line, text);
	DONE(posix_spawn_file_actions_destroy(&actions) || fclose(output));
	return count;
}

#define OURS(...) shown(getpid(), __VA_ARGS__)

CASE_RC_OR_UD("any/resources", "verbshim: each object is listed until it is destroyed")
{
	struct ibv_cq *cq = new_cq(100);
	struct ibv_mr *mr = region(memory_new(PAGE), 1234, IBV_ACCESS_LOCAL_WRITE);

	pair();
	SAME(OURS("qp", " lqpn %u ", a.qp->qp_num), 1);
	SAME(OURS("qp", " state RTS "), 2);
	SAME(OURS("mr", " mrlen 1234 "), 1);
	SAME(OURS("cq", " users 0 "), 1);
	DONE(ibv_dereg_mr(mr) || ibv_destroy_cq(cq));
	SAME(OURS("mr", " mrlen 1234 "), 0);
	SAME(OURS("cq", " users 0 "), 0);
	SAME(OURS("cq", " users 1 "), 4);
}

CASE("rxe/qp", "verbshim: a QP has its peer, its state and its PSNs")
{
	pair();
	SAME(OURS("qp", " lqpn %u rqpn %u type RC state RTS rq-psn %u sq-psn %u ", a.qp->qp_num,
		  b.qp->qp_num, a.link.rq_psn, a.link.sq_psn),
	     1);
	move(&a, IBV_QPS_ERR);
	SAME(OURS("qp", " lqpn %u rqpn %u type RC state ERR ", a.qp->qp_num, b.qp->qp_num), 1);
	SAME(OURS("pd", " users 4 "), 1);
}

CASE("rxe/srq", "verbshim: an SRQ has its QPs")
{
	a.init.srq =
		MADE(ibv_create_srq(domain(), &(struct ibv_srq_init_attr){ .attr = { 4, 1, 0 } }));
	make(&a);
	SAME(OURS("srq", " type BASIC lqpn %u ", a.qp->qp_num), 1);
}

CASE("mlx5/xrc_srq", "verbshim: an XRC SRQ has its type, uses its CQ, and is no QP")
{
	struct ibv_xrcd_init_attr domain_init = { IBV_XRCD_INIT_ATTR_FD | IBV_XRCD_INIT_ATTR_OFLAGS,
						  -1, O_CREAT };
	struct ibv_srq_init_attr_ex init = {
		.attr = { 4, 1, 0 },
		.comp_mask = IBV_SRQ_INIT_ATTR_TYPE | IBV_SRQ_INIT_ATTR_PD |
			     IBV_SRQ_INIT_ATTR_XRCD | IBV_SRQ_INIT_ATTR_CQ,
		.srq_type = IBV_SRQT_XRC,
		.pd = domain(),
		.xrcd = MADE(ibv_open_xrcd(context(), &domain_init)),
		.cq = new_cq(4),
	};

	MADE(ibv_create_srq_ex(context(), &init));
	SAME(OURS("srq", " type XRC "), 1);
	SAME(OURS("cq", " users 1 "), 1);
	SAME(OURS("qp", " lqpn "), 0);
}

CASE("rxe/cm_id", "verbshim: a cm_id has its state, its QP and its port")
{
	cm_accept(NULL, 0);
	SAME(OURS("cm_id", " state LISTEN ps TCP "), 1);
	SAME(OURS("cm_id", " lqpn %u qp-type RC state CONNECT ps TCP ", a.qp->qp_num), 1);
	SAME(OURS("cm_id", ":%u dst-addr ", ntohs(rdma_get_src_port(cm.listener))), 2);
}

CASE("rxe/long_dump", "verbshim: a list may be longer than a socket's queue")
{
	enum { PDS = 10000 };

	for (int i = 0; i < PDS; i++)
		MADE(ibv_alloc_pd(context()));
	SAME(OURS("pd", " users 0 "), PDS);
}

CASE("rxe/other_process", "verbshim: a process is listed while it is stopped, and not once killed")
{
	pid_t child = fork();
	int status, count;

	if (!child)
		_exit(!ibv_alloc_pd(open_device()) || raise(SIGSTOP));
	CHECK(waitpid(child, &status, WUNTRACED) == child && WIFSTOPPED(status));
	count = shown(child, "pd", " users 0 ");
	CHECK(!kill(child, SIGKILL) && waitpid(child, &status, 0) == child);
	SAME(count, 1);
	SAME(shown(child, "pd", " users 0 "), 0);
}

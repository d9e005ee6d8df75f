// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/*
 * Makes an unmodified server write one line to descriptor 9 once a client can reach the server: after its
 * first listen on TCP or on the RDMA CM, or its first attachment to a multicast group. serve.inc preloads
 * this file. A static server links it instead, with -DWRAP -Wl,--wrap=rdma_listen.
 *
 * For a server that listens anew for each connection, $LISTENS names a FIFO. Each rdma_listen() then puts a
 * byte there, and each rdma_connect() of a client that preloads this file waits for one.
 */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include <dlfcn.h>
#include <fcntl.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <unistd.h>

enum { ANNOUNCEMENT_FD = 9 };

struct ibv_qp;
struct rdma_cm_id;
struct rdma_conn_param;
union ibv_gid;

static int announce_unless(int error)
{
	static bool has_announced;

	if (error || has_announced)
		return error;
	has_announced = true;
	if (write(ANNOUNCEMENT_FD, "\n", 1) != 1)
		abort();
	close(ANNOUNCEMENT_FD);
	return 0;
}

#ifdef WRAP
int __real_rdma_listen(struct rdma_cm_id *id, int backlog);
int __wrap_rdma_listen(struct rdma_cm_id *id, int backlog);

int __wrap_rdma_listen(struct rdma_cm_id *id, int backlog)
{
	return announce_unless(__real_rdma_listen(id, backlog));
}
#else
int rdma_listen(struct rdma_cm_id *id, int backlog);
int rdma_connect(struct rdma_cm_id *id, struct rdma_conn_param *param);
int ibv_attach_mcast(struct ibv_qp *qp, const union ibv_gid *gid, uint16_t lid);

/* RTLD_NEXT would miss a library that only a plug-in links. */
static void *function_of(const char *library, const char *name)
{
	void *handle = dlopen(library, RTLD_LAZY);

	if (!handle)
		abort();
	return dlsym(handle, name);
}

/* The FIFO is never closed, as that would lose what is in it. */
static void count_listen(bool has_listened)
{
	const char *path = getenv("LISTENS");
	int fd = path ? open(path, O_RDWR | O_CLOEXEC) : -1;
	char byte = 0;

	if (path && (has_listened ? write(fd, &byte, 1) : read(fd, &byte, 1)) != 1)
		abort();
}

int rdma_listen(struct rdma_cm_id *id, int backlog)
{
	__typeof__(rdma_listen) *real = function_of("librdmacm.so.1", __func__);
	int error = real(id, backlog);

	if (!error)
		count_listen(true);
	return announce_unless(error);
}

int rdma_connect(struct rdma_cm_id *id, struct rdma_conn_param *param)
{
	__typeof__(rdma_connect) *real = function_of("librdmacm.so.1", __func__);

	count_listen(false);
	return real(id, param);
}

int ibv_attach_mcast(struct ibv_qp *qp, const union ibv_gid *gid, uint16_t lid)
{
	__typeof__(ibv_attach_mcast) *real = function_of("libibverbs.so.1", __func__);

	return announce_unless(real(qp, gid, lid));
}

/* The software device listens on local sockets of its own, which are no server's. */
int listen(int fd, int backlog)
{
	__typeof__(listen) *real = dlsym(RTLD_NEXT, __func__);
	int family = AF_UNIX;

	getsockopt(fd, SOL_SOCKET, SO_DOMAIN, &family, &(socklen_t){ sizeof(family) });
	return family == AF_UNIX ? real(fd, backlog) : announce_unless(real(fd, backlog));
}
#endif

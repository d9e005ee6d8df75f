// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/*
 * A NETLINK_RDMA socket is a Unix datagram socket that is connected to itself, so no other can send to it.
 * A send is answered at once, into the socket's own queue. So read(), recv(), poll() and their flags are
 * the kernel's, and only the calls that send, or that carry an address, are ours. The socket's abstract
 * name holds its port id, which makes that unique.
 */
#include "interpose/sockets.h"

#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/uio.h>
#include <sys/un.h>
#include <unistd.h>

#include <linux/netlink.h>

#include "interpose/backlog.h"
#include "interpose/next.h"
#include "interpose/redirect.h"
#include "uapi/netlink.h"

#define NAME_PREFIX "verbshim-netlink-"

enum { PROTOCOL_RDMA = 20, MAX_REQUEST = 4096, PORT_ID_TRIES = 1024, PID_BITS = 22 };

static struct fd_table netlink_sockets;

static bool is_netlink(int fd)
{
	return vshim_soft_is_netlink(&netlink_sockets, fd);
}

static int result_of(int error)
{
	return error ? fail_with(error) : 0;
}

/* The real kernel's devices stay hidden, as in sysfs. */
INTERPOSE(int, socket, int domain, int type, int protocol)
{
	int flags = type & (SOCK_CLOEXEC | SOCK_NONBLOCK), fd, error;

	if (domain != AF_NETLINK || protocol != PROTOCOL_RDMA || !fabric_path())
		return NEXT(socket)(domain, type, protocol);
	if ((type & ~flags) != SOCK_RAW && (type & ~flags) != SOCK_DGRAM)
		return fail_with(ESOCKTNOSUPPORT);
	fd = NEXT(socket)(AF_UNIX, SOCK_DGRAM | flags, 0);
	error = fd < 0 ? 0 : vshim_soft_netlink_adopt(&netlink_sockets, fd);
	if (!error)
		return fd;
	close(fd);
	return fail_with(error);
}

int vshim_soft_socket_copied(int fd, int copy)
{
	int cause = errno;

	if (copy >= 0 && is_netlink(fd))
		vshim_soft_netlink_adopt(&netlink_sockets, copy);
	errno = cause;
	return copy;
}

static void give_address(uint32_t port, void *to, socklen_t *size)
{
	struct sockaddr_nl address = { .nl_family = AF_NETLINK, .nl_pid = port };

	if (!to || !size)
		return;
	memcpy(to, &address, min(*size, sizeof(address)));
	*size = sizeof(address);
}

/* Returns an errno. The device sends no notifications, so it has no groups to join. */
static int take_address(const void *from, socklen_t size, uint32_t *port)
{
	struct sockaddr_nl address;

	if (!from || size < sizeof(address))
		return EINVAL;
	memcpy(&address, from, sizeof(address));
	*port = address.nl_pid;
	return address.nl_family != AF_NETLINK ? EINVAL : address.nl_groups ? EOPNOTSUPP : 0;
}

static int check_is_kernel(const void *address, socklen_t size)
{
	uint32_t port;
	int error = take_address(address, size, &port);

	return error ? error : port ? EPERM : 0;
}

static uint32_t port_of(int fd);
static int bind_to_port(int fd, uint32_t port);

/* As in Linux, a socket that needs a port id gets the process ID if that is free. */
static int autobind(int fd, uint32_t *port)
{
	int error = EADDRINUSE;

	for (uint32_t tries = 0; !(*port = port_of(fd)); tries++) {
		if (tries == PORT_ID_TRIES || error != EADDRINUSE)
			return error ? error : EINVAL;
		error = bind_to_port(fd, (uint32_t)getpid() + (tries << PID_BITS));
	}
	return 0;
}

INTERPOSE(int, getsockname, int fd, void *address, socklen_t *size)
{
	if (!is_netlink(fd))
		return NEXT(getsockname)(fd, address, size);
	give_address(port_of(fd), address, size);
	return 0;
}

/* Returns 0 for a socket that is not bound. */
static uint32_t port_of(int fd)
{
	struct sockaddr_un name = { 0 };

	NEXT(getsockname)(fd, &name, &(socklen_t){ sizeof(name) });
	return (uint32_t)strtoul(name.sun_path + sizeof(NAME_PREFIX), NULL, 16);
}

INTERPOSE(int, bind, int fd, const void *address, socklen_t size)
{
	uint32_t port, bound;
	int error;

	if (!is_netlink(fd))
		return NEXT(bind)(fd, address, size);
	error = take_address(address, size, &port);
	if (error)
		return fail_with(error);
	bound = port_of(fd);
	if (bound)
		return result_of(bound == port ? 0 : EINVAL);
	return result_of(port ? bind_to_port(fd, port) : autobind(fd, &port));
}

INTERPOSE(int, connect, int fd, const void *address, socklen_t size)
{
	int error;

	if (!is_netlink(fd))
		return NEXT(connect)(fd, address, size);
	error = check_is_kernel(address, size);
	return result_of(error ? error : autobind(fd, &(uint32_t){ 0 }));
}

/* The name ends with a zero byte, as qemu-user would add one to some calls. Returns an errno. */
static int bind_to_port(int fd, uint32_t port)
{
	struct sockaddr_un name = { .sun_family = AF_UNIX };
	int length =
		snprintf(name.sun_path + 1, sizeof(name.sun_path) - 1, NAME_PREFIX "%08x", port);
	socklen_t size = (socklen_t)offsetof(struct sockaddr_un, sun_path) + (socklen_t)length + 2;

	if (NEXT(bind)(fd, &name, size) || NEXT(connect)(fd, &name, size))
		return errno;

	/* Between those two calls, any process could have sent to it. */
	while (recv(fd, &(char){ 0 }, 1, MSG_DONTWAIT) >= 0)
		;
	return 0;
}

static void read_sysfs(const char *path, char *to, size_t size)
{
	int fd = open(path, O_RDONLY | O_CLOEXEC);

	if (fd < 0)
		return;
	if (read(fd, to, size) < 0)
		*to = '\0';
	close(fd);
}

static datagram_sender send_to_self;

/* A client, with what its socket has no room for. */
struct asker {
	struct netlink_client client;
	struct backlog *backlog;
	bool is_behind; /* an earlier dump is still unread */
};

static bool deliver(const struct netlink_client *client, const void *datagram, size_t size,
		    bool is_of_dump)
{
	struct asker *asker = container_of(client, struct asker, client);

	if (asker->is_behind)
		return false;
	if (!asker->backlog && send_to_self(client->fd, datagram, size))
		return true;
	return (is_of_dump || asker->backlog) &&
	       vshim_soft_backlog_add(&asker->backlog, datagram, size);
}

ssize_t vshim_soft_socket_has_read(int fd, ssize_t result)
{
	if (is_netlink(fd))
		vshim_soft_backlog_send(fd, send_to_self);
	return result;
}

/* to is NULL for a send with no address. */
static ssize_t send_requests(int fd, const void *data, size_t size, const void *to,
			     socklen_t to_size)
{
	const char *view = fabric_path();
	struct asker asker = { { fd, 0, view ? view : "", read_sysfs, deliver },
			       NULL,
			       vshim_soft_backlog_send(fd, send_to_self) };
	int cause = errno, error = to && to_size ? check_is_kernel(to, to_size) : 0;

	if (!error && size > MAX_REQUEST)
		error = EMSGSIZE;
	if (!error)
		error = autobind(fd, &asker.client.port);
	if (!error)
		error = vshim_soft_netlink_answer(&asker.client, data, size);
	if (asker.backlog && !vshim_soft_backlog_keep(asker.backlog, fd))
		error = ENOBUFS;
	errno = error ? error : cause;
	return error ? -1 : (ssize_t)size;
}

bool vshim_soft_socket_write(int fd, const void *data, size_t size, ssize_t *result)
{
	if (!is_netlink(fd))
		return false;
	*result = send_requests(fd, data, size, NULL, 0);
	return true;
}

INTERPOSE(ssize_t, send, int fd, const void *data, size_t size, int flags)
{
	return is_netlink(fd) ? send_requests(fd, data, size, NULL, 0) :
				NEXT(send)(fd, data, size, flags);
}

static bool send_to_self(int fd, const void *datagram, size_t size)
{
	return NEXT(send)(fd, datagram, size, MSG_DONTWAIT) >= 0;
}

INTERPOSE(ssize_t, sendto, int fd, const void *data, size_t size, int flags, const void *to,
	  socklen_t to_size)
{
	return is_netlink(fd) ? send_requests(fd, data, size, to, to_size) :
				NEXT(sendto)(fd, data, size, flags, to, to_size);
}

/* Apart, so that a send on any other socket has a small frame. */
static SLOW_PATH ssize_t send_gathered(int fd, const struct msghdr *message)
{
	uint8_t data[MAX_REQUEST];
	size_t size = 0;

	for (size_t i = 0; i < (size_t)message->msg_iovlen; i++) {
		const struct iovec *part = &message->msg_iov[i];

		if (part->iov_len > sizeof(data) - size)
			return fail_with(EMSGSIZE);
		if (part->iov_len)
			memcpy(data + size, part->iov_base, part->iov_len);
		size += part->iov_len;
	}
	return send_requests(fd, data, size, message->msg_name, message->msg_namelen);
}

#define SENDMSG(name)                                                                              \
	INTERPOSE(ssize_t, name, int fd, const struct msghdr *message, int flags)                  \
	{                                                                                          \
		return is_netlink(fd) ? send_gathered(fd, message) :                               \
					NEXT(name)(fd, message, flags);                            \
	}

/*
 * Every datagram is from the kernel, whose port id is 0. The socket's own address is not asked for, as
 * qemu-user would write all of it into the room for a shorter one.
 */
#define RECVMSG(name)                                                                              \
	INTERPOSE(ssize_t, name, int fd, struct msghdr *message, int flags)                        \
	{                                                                                          \
		struct msghdr nameless;                                                            \
		ssize_t size;                                                                      \
                                                                                                   \
		if (!is_netlink(fd))                                                               \
			return FOREIGN_READ(fd, NEXT(name)(fd, message, flags));                   \
		nameless = *message;                                                               \
		nameless.msg_name = NULL;                                                          \
		nameless.msg_namelen = 0;                                                          \
		size = vshim_soft_socket_has_read(fd, NEXT(name)(fd, &nameless, flags));           \
		if (size < 0)                                                                      \
			return size;                                                               \
		message->msg_controllen = nameless.msg_controllen;                                 \
		message->msg_flags = nameless.msg_flags;                                           \
		give_address(0, message->msg_name, &message->msg_namelen);                         \
		return size;                                                                       \
	}

SENDMSG(sendmsg)
RECVMSG(recvmsg)
SENDMSG(__sendmsg64) /* 32-bit glibc with 64-bit time */
RECVMSG(__recvmsg64)

INTERPOSE(ssize_t, recv, int fd, void *data, size_t size, int flags)
{
	return FOREIGN_READ(fd, NEXT(recv)(fd, data, size, flags));
}

INTERPOSE(ssize_t, __recv_chk, int fd, void *data, size_t size, size_t room, int flags)
{
	return FOREIGN_READ(fd, NEXT(__recv_chk)(fd, data, size, room, flags));
}

static ssize_t from_kernel(ssize_t size, void *from, socklen_t *from_size)
{
	if (size >= 0)
		give_address(0, from, from_size);
	return size;
}

INTERPOSE(ssize_t, recvfrom, int fd, void *data, size_t size, int flags, void *from,
	  socklen_t *from_size)
{
	return is_netlink(fd) ?
		       from_kernel(recv(fd, data, size, flags), from, from_size) :
		       FOREIGN_READ(fd, NEXT(recvfrom)(fd, data, size, flags, from, from_size));
}

INTERPOSE(ssize_t, __recvfrom_chk, int fd, void *data, size_t size, size_t room, int flags,
	  void *from, socklen_t *from_size)
{
	return size <= room && is_netlink(fd) ?
		       from_kernel(recv(fd, data, size, flags), from, from_size) :
		       FOREIGN_READ(fd, NEXT(__recvfrom_chk)(fd, data, size, room, flags, from,
							     from_size));
}

#ifndef SOFT_STATIC
/* A signal handler may be the first to call these, and can't look them up. */
__attribute__((constructor)) static void prepare(void)
{
	NEXT(socket);
	NEXT(bind);
	NEXT(connect);
	NEXT(getsockname);
	NEXT(send);
	NEXT(sendto);
	NEXT(sendmsg);
	NEXT(recv);
	NEXT(recvfrom);
	NEXT(recvmsg);
}
#endif

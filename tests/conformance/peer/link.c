// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "peer/link.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <netdb.h>
#include <netinet/tcp.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <unistd.h>

#include "harness/patience.h"

static const char closed[] = "it has closed the connection";
static const char silent[] = "it does not answer";

static int connection = -1;

static struct {
	size_t size;
	uint8_t bytes[MAX_FRAME];
} * received;

static bool await(int fd, short event, int64_t deadline)
{
	for (int64_t left; (left = deadline - now_ms()) > 0;)
		if (poll(&(struct pollfd){ fd, event, 0 }, 1,
			 left < INT_MAX ? (int)left : INT_MAX) > 0)
			return true;
	return false;
}

static const char *resolve(const struct endpoint *endpoint, struct addrinfo **found)
{
	int error = getaddrinfo(endpoint->host, endpoint->port,
				&(struct addrinfo){ .ai_socktype = SOCK_STREAM }, found);

	return error ? gai_strerror(error) : NULL;
}

static int enable(int fd, int level, int option)
{
	return setsockopt(fd, level, option, &(int){ 1 }, sizeof(int));
}

static const char *adopt(int fd)
{
	connection = fd;
	received = mmap(NULL, sizeof(*received), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS,
			-1, 0);
	if (received == MAP_FAILED || enable(fd, IPPROTO_TCP, TCP_NODELAY) ||
	    fcntl(fd, F_SETFL, O_NONBLOCK))
		return strerror(errno);
	return NULL;
}

static void announce(int listener)
{
	struct sockaddr_storage address;
	socklen_t size = sizeof(address);
	char host[NI_MAXHOST], port[NI_MAXSERV];

	if (!getsockname(listener, (struct sockaddr *)&address, &size) &&
	    !getnameinfo((struct sockaddr *)&address, size, host, sizeof(host), port, sizeof(port),
			 NI_NUMERICHOST | NI_NUMERICSERV))
		fprintf(stderr,
			strchr(host, ':') ? "verbshim-conformance: listening on [%s]:%s\n" :
					    "verbshim-conformance: listening on %s:%s\n",
			host, port);
}

/* Returns the connection, or -1 with errno. */
static int accept_one(int listener, const struct addrinfo *address)
{
	int fd;

	if (enable(listener, SOL_SOCKET, SO_REUSEADDR) ||
	    (address->ai_family == AF_INET6 && enable(listener, IPPROTO_IPV6, IPV6_V6ONLY)) ||
	    bind(listener, address->ai_addr, address->ai_addrlen) || listen(listener, 1))
		return -1;
	announce(listener);
	do
		fd = accept(listener, NULL, NULL);
	while (fd < 0 && (errno == EINTR || errno == ECONNABORTED));
	return fd;
}

const char *link_accept(const struct endpoint *endpoint)
{
	struct addrinfo *found;
	const char *problem = resolve(endpoint, &found);
	int listener, fd;

	if (problem)
		return problem;
	listener = socket(found->ai_family, SOCK_STREAM, 0);
	fd = listener < 0 ? -1 : accept_one(listener, found);
	problem = fd < 0 ? strerror(errno) : adopt(fd);
	if (listener >= 0)
		close(listener);
	freeaddrinfo(found);
	return problem;
}

/* Returns 0 or an errno. */
static int connect_to(int fd, const struct addrinfo *address, int64_t deadline)
{
	int error;

	if (fcntl(fd, F_SETFL, O_NONBLOCK) ||
	    (connect(fd, address->ai_addr, address->ai_addrlen) && errno != EINPROGRESS))
		return errno;
	if (!await(fd, POLLOUT, deadline))
		return ETIMEDOUT;
	if (getsockopt(fd, SOL_SOCKET, SO_ERROR, &error, &(socklen_t){ sizeof(error) }))
		return errno;
	return error;
}

const char *link_connect(const struct endpoint *endpoint, int64_t deadline)
{
	struct addrinfo *found;
	const char *problem = resolve(endpoint, &found);
	int fd = -1, error = EADDRNOTAVAIL;

	if (problem)
		return problem;
	for (const struct addrinfo *each = found; each && error; each = each->ai_next) {
		fd = socket(each->ai_family, SOCK_STREAM, 0);
		error = fd < 0 ? errno : connect_to(fd, each, deadline);
		if (error && fd >= 0)
			close(fd);
	}
	freeaddrinfo(found);
	return error ? strerror(error) : adopt(fd);
}

bool link_own_ipv4(struct in_addr *address)
{
	struct sockaddr_in own = { 0 };

	if (getsockname(connection, (struct sockaddr *)&own, &(socklen_t){ sizeof(own) }))
		return false;
	*address = own.sin_addr;
	return own.sin_family == AF_INET;
}

/* Returns NULL if the call that set errno may be made again. */
static const char *failure(void)
{
	if (errno == EAGAIN || errno == EINTR)
		return NULL;
	return errno == ECONNRESET || errno == EPIPE ? closed : strerror(errno);
}

const char *link_send(const struct message *message, int64_t deadline)
{
	uint8_t frame[MAX_FRAME];
	size_t size = message_frame(message, frame);

	for (size_t sent = 0; sent < size;) {
		ssize_t count = send(connection, frame + sent, size - sent, MSG_NOSIGNAL);

		if (count >= 0)
			sent += (size_t)count;
		else if (failure())
			return failure();
		else if (!await(connection, POLLOUT, deadline))
			return silent;
	}
	return NULL;
}

const char *link_peek(struct message *message, int64_t deadline)
{
	int size;

	while (!(size = message_unframe(message, received->bytes, received->size))) {
		ssize_t count;

		if (!await(connection, POLLIN, deadline))
			return silent;
		count = recv(connection, received->bytes + received->size,
			     sizeof(received->bytes) - received->size, 0);
		if (count > 0)
			received->size += (size_t)count;
		else if (!count)
			return closed;
		else if (failure())
			return failure();
	}
	return size < 0 ? "what it sends is not the suite's protocol" : NULL;
}

void link_consume(const struct message *message)
{
	size_t size = FRAME_HEADER + message->size;

	received->size -= size;
	memmove(received->bytes, received->bytes + size, received->size);
}

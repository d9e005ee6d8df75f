// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/* rsocket's stream and datagram sockets. One thread drives both ends, so those that connect don't block. */
#include <fcntl.h>
#include <rdma/rsocket.h>

#include "fixtures/cm.h"
#include "harness/threads.h"

static int listener, client, server;

static int new_socket(int type)
{
	int fd;

	need_cm();
	fd = rsocket(own_address(0)->sa_family, type, 0);
	CHECK(fd >= 0);
	DONE(rfcntl(fd, F_SETFL, O_NONBLOCK));
	return fd;
}

static socklen_t address_size(void)
{
	return cm.family == AF_INET6 ? sizeof(struct sockaddr_in6) : sizeof(struct sockaddr_in);
}

/* Both families have their port in the same place. */
static __be16 port_of(int fd, int (*name)(int, struct sockaddr *, socklen_t *))
{
	struct sockaddr_in6 address;

	DONE(name(fd, (struct sockaddr *)&address, &(socklen_t){ sizeof(address) }));
	return address.sin6_port;
}

static short events_within(int fd, short wanted, int ms)
{
	struct pollfd polled = { fd, wanted, 0 };

	CHECK(rpoll(&polled, 1, ms) >= 0);
	return polled.revents;
}

static void start_listening(void)
{
	listener = new_socket(SOCK_STREAM);
	DONE(rbind(listener, own_address(0), address_size()));
	DONE_WITH_THREAD(rlisten(listener, 4));
}

/* In librdmacm 44, an rpoll() that has timed out can make a later one spin for ever. */
static int events_after_pause(int fd, short events)
{
	pause_ms(1);
	return events_within(fd, events, 0);
}

static void connected(void)
{
	int64_t deadline = now_ms() + patience_ms();
	int started;

	start_listening();
	client = new_socket(SOCK_STREAM);
	started = rconnect(client, own_address(port_of(listener, rgetsockname)), address_size());
	DONE(started && errno == EINPROGRESS ? 0 : started);
	server = -1;
	while (!(events_after_pause(client, POLLOUT) & POLLOUT) || server < 0) {
		CHECK(now_ms() < deadline);
		if (server < 0 && events_after_pause(listener, POLLIN))
			server = raccept(listener, NULL, NULL);
	}
	DONE(rfcntl(server, F_SETFL, O_NONBLOCK));
}

static void await_input(int fd)
{
	CHECK(events_within(fd, POLLIN, patience_ms()) & (POLLIN | POLLHUP));
}

static void stream(int from, int to, size_t length)
{
	uint8_t *source = memory_new(length), *target = memory_new(length + 1);
	int64_t deadline = now_ms() + 2 * patience_ms();

	for (size_t sent = 0, received = 0; received < length;) {
		ssize_t moved = sent < length ? rsend(from, source + sent, length - sent, 0) : 0;

		CHECK((moved >= 0 || errno == EAGAIN) && now_ms() < deadline);
		sent += moved > 0 ? (size_t)moved : 0;
		events_after_pause(to, POLLIN);
		moved = rrecv(to, target + received, length + 1 - received, 0);
		CHECK(moved > 0 || (moved < 0 && errno == EAGAIN));
		received += moved > 0 ? (size_t)moved : 0;
	}
	memory_expect(target, source, length);
}

static void send_hello(void)
{
	connected();
	SAME(rwrite(client, "hello", 5), 5);
	await_input(server);
}

CASE("rsocket/stream/both_ways", "rsocket(7): bytes arrive in order, in each direction")
{
	connected();
	stream(client, server, 1000);
	stream(server, client, 33);
}

CASE("rsocket/stream/beyond_buffers", "rsocket(7): a stream may be longer than both ends' buffers")
{
	connected();
	stream(client, server, 600000);
}

CASE("rsocket/stream/ipv6", "rsocket(7): addresses may be IPv6")
{
	cm.family = AF_INET6;
	connected();
	stream(client, server, 1000);
}

CASE("rsocket/stream/partial_read", "rsocket(7): what a read leaves is there for the next")
{
	char text[8] = "";

	send_hello();
	CHECK(rread(server, text, 2) == 2 && rread(server, text + 2, 5) == 3 &&
	      !strcmp(text, "hello"));
}

CASE("rsocket/stream/peek", "rsocket(7): MSG_PEEK leaves the bytes")
{
	char first[8] = "", second[8] = "";

	send_hello();
	CHECK(rrecv(server, first, 7, MSG_PEEK) == 5 && rrecv(server, second, 7, 0) == 5);
	CHECK(!strcmp(first, "hello") && !strcmp(second, "hello"));
}

CASE("rsocket/stream/gather", "rsocket(7): rwritev sends its pieces in order")
{
	char one[] = "hel", two[] = "lo", text[8] = "";

	connected();
	SAME(rwritev(client, (struct iovec[]){ { one, 3 }, { two, 2 } }, 2), 5);
	await_input(server);
	CHECK(rread(server, text, 7) == 5 && !strcmp(text, "hello"));
}

CASE("rsocket/stream/would_block",
     "rsocket(7): with nothing to read, a socket that does not block gives EAGAIN")
{
	connected();
	CHECK(rread(server, &(char){ 0 }, 1) == -1 && errno == EAGAIN);
}

CASE("rsocket/stream/fills", "rsocket(7): a sender whose peer does not read is held back")
{
	static char piece[65536];
	size_t sent = 0;

	connected();
	while (sent < 1000 && rwrite(client, piece, sizeof(piece)) > 0)
		sent++;
	CHECK(sent < 1000 && errno == EAGAIN);
}

CASE("rsocket/poll", "rsocket(7): rpoll shows input just while there is some")
{
	char text[8];

	send_hello();
	SAME(rread(server, text, sizeof(text)), 5);
	SAME(events_within(server, POLLIN, QUIET_MS), 0);
}

CASE("rsocket/select", "rsocket(7): rselect tells the socket with input from the one without")
{
	fd_set readable;

	send_hello();
	FD_ZERO(&readable);
	FD_SET(client, &readable);
	FD_SET(server, &readable);
	SAME(rselect((client > server ? client : server) + 1, &readable, NULL, NULL,
		     &(struct timeval){ 1, 0 }),
	     1);
	CHECK(FD_ISSET(server, &readable) && !FD_ISSET(client, &readable));
}

CASE("rsocket/names", "rsocket(7): each end's peer is the other")
{
	connected();
	SAME(port_of(client, rgetpeername), port_of(listener, rgetsockname));
	SAME(port_of(server, rgetpeername), port_of(client, rgetsockname));
}

CASE("rsocket/shutdown",
     "rsocket(7): after one direction is shut, its bytes arrive, then its end, and the other goes on")
{
	char text[8];

	send_hello();
	DONE(rshutdown(client, SHUT_WR));
	SAME(rread(server, text, sizeof(text)), 5);
	await_input(server);
	SAME(rread(server, text, sizeof(text)), 0);
	stream(server, client, 100);
}

CASE("rsocket/close", "rsocket(7): the peer of a closed socket reads the end of the stream")
{
	connected();
	DONE(rclose(client));
	await_input(server);
	SAME(rread(server, &(char){ 0 }, 1), 0);
}

/* It blocks. Otherwise librdmacm's own thread races with rpoll(), and in 28 the loser makes the error EINVAL. */
CASE("rsocket/refused",
     "rsocket(7): a connection to a port with no listener fails with ECONNREFUSED")
{
	listener = new_socket(SOCK_STREAM);
	DONE(rbind(listener, own_address(0), address_size()));
	client = rsocket(own_address(0)->sa_family, SOCK_STREAM, 0);
	CHECK(client >= 0);
	CHECK(rconnect(client, own_address(port_of(listener, rgetsockname)), address_size()) == -1);
	SAME(errno, ECONNREFUSED);
}

CASE("rsocket/option", "rsocket(7): an RDMA option can be set before connecting, and read back")
{
	int fd = new_socket(SOCK_STREAM), size = 0;

	DONE(rsetsockopt(fd, SOL_RDMA, RDMA_SQSIZE, &(int){ 64 }, sizeof(int)));
	DONE(rgetsockopt(fd, SOL_RDMA, RDMA_SQSIZE, &size, &(socklen_t){ sizeof(size) }));
	SAME(size, 64);
}

CASE("rsocket/datagram", "rsocket(7): a datagram arrives whole, with its sender's address")
{
	struct sockaddr_in sender;
	char text[8] = "";

	NOT_ON_IWARP("UD");
	server = new_socket(SOCK_DGRAM);
	client = new_socket(SOCK_DGRAM);
	DONE_WITH_THREAD(rbind(server, own_address(0), address_size()));
	DONE(rbind(client, own_address(0), address_size()));
	DONE(rsendto(client, "hello", 5, 0, own_address(port_of(server, rgetsockname)),
		     address_size()) == 5 ?
		     0 :
		     -1);
	for (int64_t deadline = now_ms() + patience_ms();
	     rrecvfrom(server, text, 7, 0, (struct sockaddr *)&sender,
		       &(socklen_t){ sizeof(sender) }) < 0;
	     pause_ms(1))
		CHECK(errno == EAGAIN && now_ms() < deadline);
	CHECK(!strcmp(text, "hello") && sender.sin_port == port_of(client, rgetsockname));
}

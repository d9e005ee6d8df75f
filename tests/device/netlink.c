// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/* An RDMA netlink socket on a fabric of two rxe devices, through libc alone. Prints "done". */
#define _GNU_SOURCE
#include <fcntl.h>
#include <poll.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/uio.h>
#include <unistd.h>

#include <linux/netlink.h>

#include "check.h"

/* From <rdma/rdma_netlink.h>, which a target's headers may be too old for. */
enum { PROTOCOL_RDMA = 20, GET = 5 << 10 | 1, SET = 5 << 10 | 2, GET_CHARDEV = 5 << 10 | 15 };
enum { DEV_INDEX = 1, DEV_NAME = 2, CHARDEV_TYPE = 69, CHARDEV_NAME = 70, DRIVER_ID = 73 };
enum { DRIVER_RXE = 14, SEQUENCE = 0x1234 };

struct request {
	struct nlmsghdr header;
	struct nlattr index_header;
	uint32_t index;
	struct nlattr type_header;
	char type[8];
};

static const struct sockaddr_nl kernel = { .nl_family = AF_NETLINK };

static union {
	struct nlmsghdr header;
	char bytes[4096];
} answer;

static struct request request(uint16_t type, uint16_t flags, uint32_t index)
{
	return (struct request){
		{ sizeof(struct request), type, NLM_F_REQUEST | flags, SEQUENCE, 0 },
		{ 8, DEV_INDEX },
		index,
		{ 11, CHARDEV_TYPE },
		"uverbs",
	};
}

static int new_socket(void)
{
	int fd = socket(AF_NETLINK, SOCK_RAW | SOCK_NONBLOCK, PROTOCOL_RDMA);

	CHECK(fd >= 0);
	return fd;
}

static uint32_t port_of(int fd)
{
	struct sockaddr_nl address[2] = { { 0 } };
	socklen_t size = sizeof(address);

	CHECK(!getsockname(fd, (struct sockaddr *)address, &size));
	CHECK(size == sizeof(*address) && address->nl_family == AF_NETLINK);
	return address->nl_pid;
}

static int bind_to(int fd, uint32_t port)
{
	struct sockaddr_nl address = { .nl_family = AF_NETLINK, .nl_pid = port };

	return bind(fd, (struct sockaddr *)&address, sizeof(address));
}

static size_t receive(int fd, uint16_t type)
{
	struct sockaddr_nl from = { .nl_pid = 1 };
	socklen_t room = sizeof(from);
	ssize_t size = recvfrom(fd, &answer, sizeof(answer), 0, (struct sockaddr *)&from, &room);

	CHECK(size > 0 && room == sizeof(from) && !memcmp(&from, &kernel, sizeof(from)));
	CHECK(answer.header.nlmsg_type == type && answer.header.nlmsg_seq == SEQUENCE);
	CHECK(answer.header.nlmsg_pid == port_of(fd));
	return (size_t)size;
}

static bool is_empty(int fd)
{
	return recv(fd, &answer, sizeof(answer), 0) == -1 && errno == EAGAIN;
}

static const void *attribute(const struct nlmsghdr *message, uint16_t type)
{
	for (const char *at = (const char *)(message + 1);;) {
		struct nlattr header;

		CHECK(at < (const char *)message + message->nlmsg_len);
		memcpy(&header, at, sizeof(header));
		if (header.nla_type == type)
			return at + sizeof(header);
		at += (header.nla_len + 3) / 4 * 4;
	}
}

static int error_for(int fd, struct request asked)
{
	const struct nlmsgerr *ack = (const void *)(&answer.header + 1);

	CHECK(send(fd, &asked, sizeof(asked), 0) == sizeof(asked));
	receive(fd, NLMSG_ERROR);
	CHECK(!memcmp(&ack->msg, &asked.header, sizeof(asked.header)));
	return -ack->error;
}

static void names_second_device(int fd)
{
	receive(fd, GET);
	CHECK(!strcmp(attribute(&answer.header, DEV_NAME), "rxe1") && is_empty(fd));
}

static void check_each_way_to_send(void)
{
	struct request asked = request(GET, 0, 1);
	struct iovec parts[] = { { &asked, 5 }, { (char *)&asked + 5, sizeof(asked) - 5 } };
	int fd = new_socket(), copies[] = { dup(fd), dup2(fd, 50), fcntl(fd, F_DUPFD, 60) };

	CHECK(write(fd, &asked, sizeof(asked)) == sizeof(asked));
	CHECK(poll(&(struct pollfd){ .fd = fd, .events = POLLIN }, 1, 0) == 1);
	CHECK(recv(fd, NULL, 0, MSG_PEEK | MSG_TRUNC) > (ssize_t)sizeof(asked.header));
	names_second_device(fd);
	CHECK(sendto(fd, &asked, sizeof(asked), 0, (const struct sockaddr *)&kernel,
		     sizeof(kernel)) > 0);
	names_second_device(fd);
	CHECK(sendmsg(fd, &(struct msghdr){ .msg_iov = parts, .msg_iovlen = 2 }, 0) ==
	      sizeof(asked));
	names_second_device(fd);
	CHECK(!close(fd));
	for (size_t i = 0; i < sizeof(copies) / sizeof(*copies); i++) {
		CHECK(send(copies[i], &asked, sizeof(asked), 0) == sizeof(asked));
		names_second_device(copies[i]);
		CHECK(!close(copies[i]));
	}
}

static void check_answers(void)
{
	struct request asked[] = { request(GET, NLM_F_DUMP, 0),
				   request(GET_CHARDEV, NLM_F_ACK, 1) };
	const struct nlmsghdr *second;
	int fd = new_socket();
	size_t size;

	CHECK(send(fd, asked, sizeof(asked), 0) == sizeof(asked));
	size = receive(fd, GET);
	second = (const void *)(answer.bytes + answer.header.nlmsg_len);
	CHECK(size == answer.header.nlmsg_len + second->nlmsg_len &&
	      second->nlmsg_flags == NLM_F_MULTI);
	CHECK(!strcmp(attribute(&answer.header, DEV_NAME), "rxe0"));
	CHECK(*(const uint32_t *)attribute(second, DEV_INDEX) == 1);
	receive(fd, NLMSG_DONE);
	receive(fd, GET_CHARDEV);
	CHECK(!strcmp(attribute(&answer.header, CHARDEV_NAME), "uverbs1"));
	CHECK(*(const uint32_t *)attribute(&answer.header, DRIVER_ID) == DRIVER_RXE);
	receive(fd, NLMSG_ERROR);
	CHECK(!*(const int *)(&answer.header + 1) && is_empty(fd) && !close(fd));
}

static void check_bad_requests(void)
{
	struct request asked = request(GET_CHARDEV, 0, 0);
	struct sockaddr_nl other = { .nl_family = AF_NETLINK, .nl_pid = 1 };
	int fd = new_socket();

	CHECK(error_for(fd, request(GET, 0, 2)) == EINVAL);
	CHECK(error_for(fd, request(SET, 0, 0)) == EOPNOTSUPP);
	strcpy(asked.type, "umad");
	CHECK(error_for(fd, asked) == ENOENT);
	asked.type_header.nla_len = 13;
	CHECK(error_for(fd, asked) == EINVAL);
	CHECK(send(fd, &asked, sizeof(asked) - 1, 0) > 0 && is_empty(fd));
	CHECK(sendto(fd, &asked, sizeof(asked), 0, (struct sockaddr *)&other, sizeof(other)) ==
		      -1 &&
	      errno == EPERM);

	/* A program that never reads is told of the loss, and is not blocked. */
	while (send(fd, &asked, sizeof(asked), 0) > 0)
		;
	CHECK(errno == ENOBUFS && !close(fd));
	CHECK(socket(AF_NETLINK, SOCK_STREAM, PROTOCOL_RDMA) == -1 && errno == ESOCKTNOSUPPORT);
}

static void check_ports(void)
{
	uint32_t port = (uint32_t)getpid() | 1U << 31;
	int first = new_socket(), second = new_socket(), third = new_socket();

	CHECK(!port_of(first) && !bind_to(first, port) && port_of(first) == port);
	CHECK(bind_to(first, port + 1) == -1 && errno == EINVAL);
	CHECK(bind_to(second, port) == -1 && errno == EADDRINUSE);
	CHECK(!bind_to(second, 0) &&
	      !connect(third, (const struct sockaddr *)&kernel, sizeof(kernel)));
	CHECK(port_of(second) && port_of(third) && port_of(second) != port_of(third));
	CHECK(!close(first) && !close(second) && !close(third));
}

/* The next socket with that number is the program's own. */
static void check_number_is_reused(void)
{
	int fd = new_socket(), pair[2];

	CHECK(!close(fd) && !socketpair(AF_UNIX, SOCK_DGRAM, 0, pair) && pair[0] == fd);
	CHECK(send(fd, "plain", 5, 0) == 5 && read(pair[1], &answer, sizeof(answer)) == 5);
}

int main(void)
{
	check_each_way_to_send();
	check_answers();
	check_bad_requests();
	check_ports();
	check_number_is_reused();
	return puts("done") < 0;
}

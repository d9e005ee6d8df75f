// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "fabric/interfaces.h"

#include <net/if.h>
#include <sys/ioctl.h>
#include <sys/socket.h>
#include <unistd.h>

#include <linux/netlink.h>
#include <linux/rtnetlink.h>

/* There stays room for each device's loopback address, and for ::1. */
enum { MAX_LISTED = MAX_FOUND - MAX_DEVICES - 1, IPV4_PREFIX_BITS = 96 };

/* NLM_F_DUMP_INTR, which old headers lack. */
enum { DUMP_WAS_INTERRUPTED = 0x10, DUMP_TRIES = 8 };

static int route_socket(int flags)
{
	return socket(AF_NETLINK, SOCK_RAW | SOCK_CLOEXEC | flags, NETLINK_ROUTE);
}

int interfaces_monitor(void)
{
	struct sockaddr_nl groups = { .nl_family = AF_NETLINK,
				      .nl_groups = RTMGRP_LINK | RTMGRP_IPV4_IFADDR |
						   RTMGRP_IPV6_IFADDR };
	int fd = route_socket(SOCK_NONBLOCK);

	if (fd < 0 || !bind(fd, (struct sockaddr *)&groups, sizeof(groups)))
		return fd;
	close(fd);
	return -1;
}

bool interfaces_have(const struct interfaces *found, const struct gid *ip)
{
	for (size_t i = 0; i < found->count; i++)
		if (gid_equals(&found->addresses[i].ip, ip))
			return true;
	return false;
}

static void add_loopback(struct interfaces *found, struct gid ip, uint8_t device)
{
	if (!interfaces_have(found, &ip))
		found->addresses[found->count++] =
			(struct interface_address){ ip, LOOPBACK, device, 128 };
}

/* On a point-to-point link, IFA_ADDRESS is the peer's. */
static bool read_ip(const struct nlmsghdr *message, size_t size, void *ip)
{
	const char *bytes = (const char *)message;
	bool has_ip = false;
	struct rtattr attr;

	for (size_t at = NLMSG_SPACE(sizeof(struct ifaddrmsg));
	     at + RTA_LENGTH(size) <= message->nlmsg_len; at += RTA_ALIGN(attr.rta_len)) {
		memcpy(&attr, bytes + at, sizeof(attr));
		if (attr.rta_len < sizeof(attr))
			break;
		if (attr.rta_len != RTA_LENGTH(size) ||
		    (attr.rta_type != IFA_LOCAL && (attr.rta_type != IFA_ADDRESS || has_ip)))
			continue;
		memcpy(ip, bytes + at + RTA_LENGTH(0), size);
		has_ip = true;
	}
	return has_ip;
}

/* The kernel lists IPv4 before IPv6. */
static void add_listed(struct interfaces *found, int fd, const struct nlmsghdr *message)
{
	const struct ifaddrmsg *about = (const void *)(message + 1);
	struct interface_address address = { gid_of_ipv4(&(uint32_t){ 0 }), "", 0, 0 };
	bool is_ipv4 = about->ifa_family == AF_INET;
	struct ifreq request = { 0 };

	request.ifr_ifindex = (int)about->ifa_index;
	if ((!is_ipv4 && about->ifa_family != AF_INET6) || found->count >= MAX_LISTED ||
	    !read_ip(message, is_ipv4 ? 4 : 16, address.ip.bytes + (is_ipv4 ? 12 : 0)) ||
	    gid_is_loopback(&address.ip) || interfaces_have(found, &address.ip) ||
	    ioctl(fd, SIOCGIFNAME, &request) || ioctl(fd, SIOCGIFFLAGS, &request) ||
	    !(request.ifr_flags & IFF_UP))
		return;
	if (!is_ipv4)
		add_loopback(found, loopback_of_device(0), 0);
	memcpy(address.interface, request.ifr_name,
	       strnlen(request.ifr_name, sizeof(address.interface) - 1));
	address.prefix_length = (uint8_t)(about->ifa_prefixlen + (is_ipv4 ? IPV4_PREFIX_BITS : 0));
	found->addresses[found->count++] = address;
}

/* Returns an errno, which is EAGAIN if the addresses changed meanwhile. */
static int dump_addresses(struct interfaces *found, int fd)
{
	struct {
		struct nlmsghdr header;
		struct ifaddrmsg body;
	} request = { .header = { sizeof(request), RTM_GETADDR, NLM_F_REQUEST | NLM_F_DUMP, 1,
				  0 } };
	bool has_changed = false;
	ssize_t size;

	found->count = 0;
	if (send(fd, &request, sizeof(request), 0) < 0)
		return errno;
	while ((size = recv(fd, found->replies, sizeof(found->replies), 0)) > 0) {
		for (size_t at = 0; at + sizeof(struct nlmsghdr) <= (size_t)size;) {
			const struct nlmsghdr *message =
				(const void *)(found->replies + at / sizeof(found->replies[0]));

			if (message->nlmsg_len < sizeof(*message) ||
			    message->nlmsg_len > (size_t)size - at ||
			    message->nlmsg_type == NLMSG_ERROR)
				return EPROTO;
			has_changed |= !!(message->nlmsg_flags & DUMP_WAS_INTERRUPTED);
			if (message->nlmsg_type == NLMSG_DONE)
				return has_changed ? EAGAIN : 0;
			if (message->nlmsg_type == RTM_NEWADDR &&
			    message->nlmsg_len >= NLMSG_SPACE(sizeof(struct ifaddrmsg)))
				add_listed(found, fd, message);
			at += NLMSG_ALIGN(message->nlmsg_len);
		}
	}
	return EPROTO;
}

/* The device needs neither IPv6 of the kernel's, nor a loopback interface that is up. */
bool interfaces_list(struct interfaces *found, uint8_t device_count)
{
	int fd = route_socket(0), error = fd < 0 ? ENOTSUP : EAGAIN;

	for (int tries = 0; error == EAGAIN && tries < DUMP_TRIES; tries++)
		error = dump_addresses(found, fd);
	if (fd >= 0)
		close(fd);
	if (error)
		found->count = 0;
	add_loopback(found, loopback_of_device(0), 0);
	add_loopback(found, (struct gid){ { [15] = 1 } }, 0);
	for (uint8_t device = 1; device < device_count; device++)
		add_loopback(found, loopback_of_device(device), device);
	return !error;
}

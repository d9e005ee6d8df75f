// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/*
 * libfabric finds a device by binding to each address that getifaddrs() lists, and passes over the loopback
 * interface. So a device that has only addresses in 127.0.0.0/8 is listed last, with one of those, as
 * "lo:rdmaN" and without IFF_LOOPBACK. Linux takes such a name for an alias of lo, so the name works in
 * if_nametoindex() and the ioctls, as the address does in any socket.
 */
#include <ifaddrs.h>
#include <net/if.h>
#include <netinet/in.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "interpose/next.h"
#include "interpose/redirect.h"

/* 127.0.1.1, as a bind to 127.0.0.1 may choose no device: see cm_bind(). */
enum { FIRST_DEVICE_IP = 0x7f000101 };

struct device_interface {
	struct ifaddrs entry;
	struct sockaddr_in address, netmask;
	char name[IF_NAMESIZE];
};

/* An entry is ours if its ifa_data points here. The program may read link statistics there, so it is zeros. */
static const uint32_t interface_mark[64];

static bool has_outer_ipv4(const struct ifaddrs *list)
{
	for (; list; list = list->ifa_next)
		if (list->ifa_addr && list->ifa_addr->sa_family == AF_INET &&
		    (list->ifa_flags & (IFF_UP | IFF_LOOPBACK)) == IFF_UP)
			return true;
	return false;
}

/* An EFA has no network interface. */
static bool device_has_interface(unsigned int device)
{
	char path[sizeof("/sys/class/infiniband_verbs/uverbs4294967295/device/net")];
	struct path_buffer buffer;
	const char *in_view;

	snprintf(path, sizeof(path), "/sys/class/infiniband_verbs/uverbs%u/device/net", device);
	in_view = redirect(&buffer, path);
	return in_view != path && !access(in_view, F_OK);
}

static struct ifaddrs *device_interface_create(unsigned int device)
{
	struct device_interface *ours = calloc(1, sizeof(*ours));

	if (!ours)
		return NULL;
	snprintf(ours->name, sizeof(ours->name), "lo:rdma%u", (uint8_t)device);
	ours->address.sin_family = ours->netmask.sin_family = AF_INET;
	ours->address.sin_addr.s_addr = htonl(device ? INADDR_LOOPBACK + device : FIRST_DEVICE_IP);
	ours->netmask.sin_addr.s_addr = htonl(IN_CLASSA_NET);
	ours->entry = (struct ifaddrs){ .ifa_name = ours->name,
					.ifa_flags = IFF_UP | IFF_RUNNING,
					.ifa_addr = (struct sockaddr *)&ours->address,
					.ifa_netmask = (struct sockaddr *)&ours->netmask,
					.ifa_data = (void *)interface_mark };
	return &ours->entry;
}

INTERPOSE(void, freeifaddrs, struct ifaddrs *list)
{
	for (struct ifaddrs **link = &list, *entry; (entry = *link);) {
		if (entry->ifa_data == interface_mark) {
			*link = entry->ifa_next;
			free(entry);
		} else {
			link = &entry->ifa_next;
		}
	}
	if (list)
		NEXT(freeifaddrs)(list);
}

INTERPOSE(int, getifaddrs, struct ifaddrs **list)
{
	int result = NEXT(getifaddrs)(list), cause = errno;
	struct ifaddrs **end = list;

	if (result)
		return result;
	while (*end)
		end = &(*end)->ifa_next;

	/* The first device has the machine's addresses too. */
	for (unsigned int device = has_outer_ipv4(*list); device_has_interface(device); device++) {
		*end = device_interface_create(device);
		if (!*end) {
			ours_freeifaddrs(*list);
			errno = ENOMEM;
			return -1;
		}
		end = &(*end)->ifa_next;
	}
	errno = cause;
	return 0;
}

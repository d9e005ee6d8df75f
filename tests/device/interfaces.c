// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/*
 * Finds devices as libfabric does. It prints the device that a bind to localhost chooses, or "none", and
 * then the name and the device of each interface that has an IPv4 address and is not the loopback one.
 */
#include <ifaddrs.h>
#include <net/if.h>
#include <rdma/rdma_cma.h>

#include "check.h"

static void print_device_at(struct sockaddr *address)
{
	struct rdma_cm_id *id;

	CHECK(!rdma_create_id(NULL, &id, NULL, RDMA_PS_TCP) && !rdma_bind_addr(id, address));
	puts(id->verbs ? ibv_get_device_name(id->verbs->device) : "none");
	CHECK(!rdma_destroy_id(id));
}

int main(void)
{
	struct sockaddr_in localhost = { .sin_family = AF_INET,
					 .sin_addr.s_addr = htonl(INADDR_LOOPBACK) };
	struct ifaddrs *all;

	print_device_at((struct sockaddr *)&localhost);
	CHECK(!getifaddrs(&all));
	for (const struct ifaddrs *each = all; each; each = each->ifa_next) {
		if (!each->ifa_addr || each->ifa_addr->sa_family != AF_INET ||
		    (each->ifa_flags & (IFF_UP | IFF_LOOPBACK)) != IFF_UP)
			continue;
		CHECK(if_nametoindex(each->ifa_name));
		puts(each->ifa_name);
		print_device_at(each->ifa_addr);
	}
	freeifaddrs(all);
	return 0;
}

/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* The addresses of the calling thread's network namespace. Nothing here allocates, as getifaddrs() would. */
#ifndef SOFT_FABRIC_INTERFACES_H
#define SOFT_FABRIC_INTERFACES_H

#include "fabric/description.h"

#define LOOPBACK "lo"

enum { INTERFACE_NAME_BYTES = 16, MAX_FOUND = 96 };

struct interface_address {
	struct gid ip;
	char interface[INTERFACE_NAME_BYTES];
	uint8_t device;
	uint8_t prefix_length; /* of its subnet, as an IPv6 address */
};

struct interfaces {
	size_t count;
	struct interface_address addresses[MAX_FOUND];
	uint32_t replies[2048];
};

/*
 * The first device has those of the interfaces that are up: IPv4 first, and in each family loopback last. Device N has
 * 127.0.0.N+1. Returns false if the kernel would not list them, and then there are only the loopback addresses.
 */
INTERNAL bool interfaces_list(struct interfaces *found, uint8_t device_count);

INTERNAL bool interfaces_have(const struct interfaces *found, const struct gid *ip);

/* Returns a socket that becomes readable when the list may have changed, or -1. */
INTERNAL int interfaces_monitor(void);

#endif

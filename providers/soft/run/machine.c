// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/*
 * The first device has this machine's addresses, IPv4 first and loopback last. Device N has 127.0.0.N+1.
 * On RoCE a link-local address comes before those, as Linux makes GID 0 from the MAC.
 */
#include "run/machine.h"

#include <ifaddrs.h>
#include <net/if.h>
#include <netinet/in.h>
#include <stdio.h>

#define LOOPBACK "lo"

/* There stays room for 127.0.0.1 and the other devices. */
enum { MAX_FOUND = MAX_ADDRESSES - 2 * MAX_DEVICES };

static void add(struct machine *machine, uint8_t device, struct gid gid, const char *interface)
{
	struct description *description = &machine->description;
	uint8_t address = description->address_count;

	for (uint8_t earlier = 0; earlier < address; earlier++)
		if (gid_equals(&description->addresses[earlier], &gid))
			return;
	description->addresses[address] = gid;
	description->device_of[address] = device;

	/* An alias is named "eth0:1". */
	snprintf(machine->interface_of[address], sizeof(machine->interface_of[address]), "%.*s",
		 (int)strcspn(interface, ":"), interface);
	description->address_count++;
}

static void add_found(struct machine *machine, const struct ifaddrs *all, int family,
		      bool of_loopback)
{
	for (const struct ifaddrs *each = all;
	     each && machine->description.address_count < MAX_FOUND; each = each->ifa_next) {
		const void *address = each->ifa_addr;
		struct gid gid;

		if (!address || each->ifa_addr->sa_family != family || !(each->ifa_flags & IFF_UP))
			continue;
		if (family == AF_INET)
			gid = gid_of_ipv4(&((const struct sockaddr_in *)address)->sin_addr);
		else
			memcpy(&gid, &((const struct sockaddr_in6 *)address)->sin6_addr,
			       sizeof(gid));
		if (family == AF_INET ? gid.bytes[12] != 127 :
					!!(each->ifa_flags & IFF_LOOPBACK) == of_loopback)
			add(machine, 0, gid, each->ifa_name);
	}
}

/* By RFC 4291's modified EUI-64. */
static void add_link_local(struct machine *machine, uint8_t device)
{
	uint8_t mac[MAC_BYTES];

	if (machine->description.link != LINK_ROCE)
		return;
	device_mac(device, mac);
	add(machine, device,
	    (struct gid){ { 0xfe, 0x80, [8] = mac[0] ^ 2, mac[1], mac[2], 0xff, 0xfe, mac[3],
			    mac[4], mac[5] } },
	    LOOPBACK);
}

void machine_describe(struct machine *machine, uint8_t devices, enum link_type link)
{
	struct ifaddrs *all;

	*machine = (struct machine){ .description = { .format = FABRIC_FORMAT,
						      .device_count = devices,
						      .link = (uint8_t)link } };
	if (getifaddrs(&all))
		all = NULL;
	add_link_local(machine, 0);
	add_found(machine, all, AF_INET, false);
	add(machine, 0, gid_of_ipv4((const uint8_t[]){ 127, 0, 0, 1 }), LOOPBACK);
	add_found(machine, all, AF_INET6, false);

	/* GID 0 is on the interface of the first IPv4 address. */
	if (link == LINK_ROCE)
		memcpy(machine->interface_of[0], machine->interface_of[1],
		       sizeof(machine->interface_of[0]));

	/* The device needs no IPv6 of the kernel's. */
	if (machine->description.address_count <= MAX_FOUND)
		add(machine, 0, (struct gid){ { [15] = 1 } }, LOOPBACK);
	for (uint8_t device = 1; device < devices; device++) {
		add_link_local(machine, device);
		add(machine, device,
		    gid_of_ipv4((const uint8_t[]){ 127, 0, 0, (uint8_t)(device + 1) }), LOOPBACK);
	}
	if (all)
		freeifaddrs(all);
}

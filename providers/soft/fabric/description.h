/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/*
 * A fabric is a directory that only its user can enter. verbshim-run puts these there:
 *
 *   description	a struct description, with the card of the first run
 *   interfaces		the name of each address's interface
 *   locks		who has what: see claims.c
 *   nic-N-NAME/	the view of the runs that have that card, with the same settings:
 *     description	the same, with that card and those settings
 *     sys/, dev/	what the program sees in place of the kernel's files
 *
 * and each process that has a device open listens at "verbshim-node-NUMBER".
 */
#ifndef SOFT_FABRIC_DESCRIPTION_H
#define SOFT_FABRIC_DESCRIPTION_H

#include <stdbool.h>
#include <string.h>

#include "base/util.h"

#define DESCRIPTION_FILE "description"
#define LOCKS_FILE "locks"

enum {
	FABRIC_FORMAT = 5, /* of this, of the locks, and of links and their packets */
	MAX_NODES = 510, /* processes that have a device open */
	MAX_DEVICES = 16,
	MAX_ADDRESSES = 64,
	NO_ADDRESS = 0xff,
};

/* Each node has endpoints for data, and one more for the CM. */
enum { DATA_ENDPOINTS = 16, CM_ENDPOINT = DATA_ENDPOINTS, ENDPOINTS = DATA_ENDPOINTS + 1 };

#define ADDRESS_BIT(address) (UINT64_C(1) << (address))

/* The subnet manager is on a switch. A device's LID is more than a byte, so a truncated one reaches nobody. */
enum { SM_LID = 1, FIRST_LID = 0x140, FIRST_MULTICAST_LID = 0xc000, PERMISSIVE_LID = 0xffff };

enum { IB_MTU_256 = 1, IB_MTU_4096 = 5 };
enum { MAC_BYTES = 6, MAX_CARD_CHANGES = 32 };

/* Also an IP address: an IPv6 one, or an IPv4 one that is mapped. */
struct gid {
	uint8_t bytes[16];
};

/* Only cards with the same kind of link can share a fabric. */
enum link_type { LINK_ROCE, LINK_INFINIBAND, LINK_IWARP, LINK_EFA, LINK_TYPES };

/* How `run --set` has changed the card: see core/card_changes.h. Each number is little-endian. */
struct card_changes {
	uint32_t given; /* a bit for each enum card_change */
	uint32_t values[MAX_CARD_CHANGES];
};

/*
 * Each device has IP addresses, by which the CM finds it. On RoCE they are also its GID table, in this
 * order, and the first is link-local. On the other links a device has one GID, for which its first address
 * stands in packets and AVs.
 */
struct description {
	uint8_t format, device_count, address_count;
	uint8_t link; /* an enum link_type */
	uint8_t nic; /* its row in nic/nics.def */
	uint8_t active_mtu; /* an enum ibv_mtu */
	uint8_t routers; /* between any two QPs, on RoCE */
	uint8_t unused;
	uint8_t device_of[MAX_ADDRESSES];
	struct gid addresses[MAX_ADDRESSES];
	struct card_changes changes;
};

_Static_assert(sizeof(struct description) == 1228, "a description is the same on every CPU");

/* Returns an errno, which is EPROTO if the file is damaged or of another format. */
INTERNAL int description_read(int dir, struct description *description);

/* Each returns an index of addresses, or NO_ADDRESS. All of 127.0.0.0/8 is the machine's own. */
INTERNAL uint8_t address_find(const struct description *description, const struct gid *ip);
INTERNAL uint8_t gid_find(const struct description *description, const struct gid *gid);
INTERNAL uint8_t lid_find(const struct description *description, uint16_t lid);
INTERNAL uint8_t address_at(const struct description *description, uint8_t device,
			    uint32_t gid_index);

/* Returns the GID by which that address is reached. */
INTERNAL struct gid address_gid(const struct description *description, uint8_t address);

/* Returns that GID's index in its device's table; or, for NO_ADDRESS, how many GIDs the device has. */
INTERNAL uint8_t address_gid_index(const struct description *description, uint8_t device,
				   uint8_t address);

static inline uint32_t mtu_bytes(uint8_t mtu)
{
	return 128U << mtu;
}

static inline uint64_t device_guid(uint8_t device)
{
	return UINT64_C(0x0276736869000001) + device;
}

static inline void device_mac(uint8_t device, uint8_t mac[MAC_BYTES])
{
	memcpy(mac, (const uint8_t[]){ 0x02, 0x76, 0x73, 0x68, 0, (uint8_t)(device + 1) },
	       MAC_BYTES);
}

/* This and the next return 0 unless the link is InfiniBand. */
static inline uint16_t device_lid(const struct description *description, uint8_t device)
{
	return description->link == LINK_INFINIBAND ? FIRST_LID + device : 0;
}

static inline uint16_t address_lid(const struct description *description, uint8_t address)
{
	return device_lid(description, description->device_of[address]);
}

static inline bool lid_is_multicast(uint16_t lid)
{
	return lid >= FIRST_MULTICAST_LID && lid != PERMISSIVE_LID;
}

static inline struct gid gid_of_ipv4(const void *address)
{
	struct gid gid = { { [10] = 0xff, 0xff } };

	memcpy(gid.bytes + 12, address, 4);
	return gid;
}

static inline bool gid_equals(const struct gid *one, const struct gid *other)
{
	return !memcmp(one, other, sizeof(*one));
}

static inline bool gid_is_ipv4(const struct gid *gid)
{
	static const uint8_t prefix[12] = { [10] = 0xff, 0xff };

	return !memcmp(gid, prefix, 8) && !memcmp((const uint8_t *)gid + 8, prefix + 8, 4);
}

static inline bool gid_is_link_local(const struct gid *gid)
{
	return gid->bytes[0] == 0xfe && (gid->bytes[1] & 0xc0) == 0x80;
}

static inline bool gid_is_multicast(const struct gid *gid)
{
	return gid_is_ipv4(gid) ? gid->bytes[12] >> 4 == 0xe : gid->bytes[0] == 0xff;
}

#endif

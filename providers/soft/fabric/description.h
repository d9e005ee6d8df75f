/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/*
 * verbshim-run puts these in a directory that only its user can enter:
 *
 *   nic-N-NAME/	the view of the runs that have that card, with the same settings:
 *     description	a struct description, with that card and those settings
 *     sys/, dev/	what the program sees in place of the kernel's files
 *     host-N/		the same, for a machine that they have entered
 *   shared		a link to the directory that --fabric has named, if any
 *
 * The fabric itself is in the same directory, or else in shared/verbshim-fabric/, where another user may have
 * put anything under any name:
 *
 *   description	with the card of the first run
 *   locks		the machines, and who has what: see locks.h
 *   verbshim-node-N	where each process that has a device open listens
 */
#ifndef SOFT_FABRIC_DESCRIPTION_H
#define SOFT_FABRIC_DESCRIPTION_H

#include <stdbool.h>
#include <string.h>

#include "base/util.h"

#define DESCRIPTION_FILE "description"
#define LOCKS_FILE "locks"
#define SHARED_LINK "shared"
#define SHARED_DIRECTORY "verbshim-fabric"

enum {
	FABRIC_FORMAT = 6, /* of this, of the locks, and of links and their packets */
	MAX_NODES = 510, /* processes that have a device open */
	MAX_DEVICES = 16,
	MAX_MACHINES = 255,
	MAX_ADDRESSES = 128, /* of a machine */
	NO_ADDRESS = 0xffff,
};

/* Each node has endpoints for data, and one more for the CM. */
enum { DATA_ENDPOINTS = 16, CM_ENDPOINT = DATA_ENDPOINTS, ENDPOINTS = DATA_ENDPOINTS + 1 };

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

struct description {
	uint8_t format, device_count;
	uint8_t link; /* an enum link_type */
	uint8_t nic; /* its row in nic/nics.def */
	uint8_t active_mtu; /* an enum ibv_mtu */
	uint8_t routers; /* between any two QPs, on RoCE */
	uint8_t is_shared; /* the fabric is behind SHARED_LINK */
	uint8_t machine; /* of the runs that have this view */
	struct card_changes changes;
};

_Static_assert(sizeof(struct description) == 140, "a description is the same on every CPU");

/* Returns an errno, which is EPROTO if the file is damaged or of another format. */
INTERNAL int description_read(int dir, struct description *description);

/* Returns a descriptor of the fabric that a view belongs to, or -1 with errno set. */
INTERNAL int fabric_directory_open(int view, const struct description *description);

/* Reads a view's description. Returns a descriptor of its fabric's locks, or -1 with errno set. */
INTERNAL int view_open_locks(int view, struct description *description);

/* As openat(), for a file of a fabric. Fails with EPROTO for a link of either kind, which could lead outside. */
INTERNAL int fabric_file_open(int dir, const char *name, int access);

/* Whether the open file is of that S_IFMT type, and has that name and no other. */
INTERNAL bool is_only_name(int dir, const char *name, int fd, unsigned int type);

/* Returns GID 0: on iWARP the MAC, and otherwise a link-local GID. */
INTERNAL struct gid device_gid(const struct description *description, uint8_t machine,
			       uint8_t device);

static inline uint32_t mtu_bytes(uint8_t mtu)
{
	return 128U << mtu;
}

static inline uint64_t device_guid(uint8_t machine, uint8_t device)
{
	return UINT64_C(0x0276736869000001) + ((uint32_t)machine << 8) + device;
}

static inline void device_mac(uint8_t machine, uint8_t device, uint8_t mac[MAC_BYTES])
{
	memcpy(mac, (const uint8_t[]){ 0x02, 0x76, 0x73, 0x68, machine, (uint8_t)(device + 1) },
	       MAC_BYTES);
}

/* Returns 0 unless the link is InfiniBand. */
static inline uint16_t device_lid(const struct description *description, uint8_t machine,
				  uint8_t device)
{
	return description->link == LINK_INFINIBAND ?
		       (uint16_t)(FIRST_LID + machine * MAX_DEVICES + device) :
		       0;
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

static inline struct gid loopback_of_device(uint8_t device)
{
	return gid_of_ipv4((const uint8_t[]){ 127, 0, 0, (uint8_t)(device + 1) });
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

static inline bool gid_is_loopback(const struct gid *gid)
{
	return gid_is_ipv4(gid) ? gid->bytes[12] == 127 :
				  gid_equals(gid, &(struct gid){ { [15] = 1 } });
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

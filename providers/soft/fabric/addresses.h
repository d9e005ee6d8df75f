/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/*
 * What a node knows of the fabric's addresses. An address is a machine's number and a slot of its record. A packet has only
 * the slots, as its link tells the machines.
 *
 * Any thread that is inside the device may call these, with any lock but the host's. An address that is known costs no
 * lock and no system call, unless the function says otherwise.
 */
#ifndef SOFT_FABRIC_ADDRESSES_H
#define SOFT_FABRIC_ADDRESSES_H

#include "fabric/link.h"
#include "fabric/machine.h"

/* Written under the host's lock, and read without. */
struct address_book {
	struct machine own;
	struct machine *machines[MAX_MACHINES]; /* NULL until one has been read */
	uint8_t ranks[MAX_MACHINES], machine_count;
	uint32_t changed_devices; /* a bit for each whose GID table has changed */
	uint32_t netns;
	struct private_fd *monitor; /* NULL if the kernel gives none */
	struct machine_workspace work;
};

/* These three need the host's lock, taken to open. The first makes the node a member of its machine, and returns an errno. */
INTERNAL int addresses_open(struct fabric *fabric);
INTERNAL void addresses_close(struct fabric *fabric);
INTERNAL void addresses_read_machine(const struct fabric *fabric, uint8_t machine);

/* Takes in any change to this machine's addresses, for a system call. */
INTERNAL void addresses_update(struct fabric *fabric);

/* The same; and unless that IP address or GID is this machine's, reads what the others have now. */
INTERNAL void addresses_update_for(struct fabric *fabric, const struct gid *peer);

/* Returns a bit for each device whose GID table has changed since the last call. */
INTERNAL uint32_t addresses_take_changes(const struct fabric *fabric);

/*
 * Each returns an address, or NO_ADDRESS. This machine's addresses come first, and then those of machines
 * that are running. All of 127.0.0.0/8, and ::1, are each machine's own.
 */
INTERNAL uint16_t address_find(struct fabric *fabric, const struct gid *ip);
INTERNAL uint16_t address_find_own(const struct fabric *fabric, const struct gid *ip);
INTERNAL uint16_t gid_find(struct fabric *fabric, const struct gid *gid);
INTERNAL uint16_t lid_find(struct fabric *fabric, uint16_t lid);
INTERNAL uint16_t address_at(const struct fabric *fabric, uint8_t device, uint32_t gid_index);

/* Returns what the address has, or had before it was removed; or zeros, if its machine does not say. */
INTERNAL const struct address_slot *address_slot(struct fabric *fabric, uint16_t address);

/* Returns the GID by which that address is reached. */
INTERNAL struct gid address_gid(struct fabric *fabric, uint16_t address);

/* Whether another host has been seen, or may join at any moment. */
static inline bool fabric_may_have_other_hosts(const struct fabric *fabric)
{
	return fabric->description.is_shared || fabric->claims.machine ||
	       LOAD(fabric->addresses->machine_count, ACQUIRE);
}

/* Whether an address has come into that slot of this machine's since we last looked. */
INTERNAL bool address_has_come(struct fabric *fabric, uint8_t slot);

static inline uint16_t address_of(uint8_t machine, uint8_t slot)
{
	return (uint16_t)(machine << 8 | slot);
}

static inline uint8_t address_machine(uint16_t address)
{
	return (uint8_t)(address >> 8);
}

/* Of a packet that has come by that link. */
static inline uint16_t packet_source(const struct link *link, const struct packet *packet)
{
	return address_of(link->machine, packet->source_address);
}

static inline uint16_t packet_dest(const struct link *link, const struct packet *packet)
{
	return address_of(link->fabric->claims.machine, packet->dest_address);
}

/* Whether that device of this machine has an address in the slot, which may be any number. */
static inline bool device_has_slot(struct fabric *fabric, uint8_t device, uint8_t slot)
{
	const struct address_slot *slots = fabric->addresses->own.slots;

	return slot < MAX_ADDRESSES &&
	       (LOAD(slots[slot].state, ACQUIRE) == SLOT_PRESENT ||
		address_has_come(fabric, slot)) &&
	       slots[slot].address.device == device;
}

static inline uint8_t address_device(struct fabric *fabric, uint16_t address)
{
	return (uint8_t)address < MAX_DEVICES ? (uint8_t)address :
						address_slot(fabric, address)->address.device;
}

/* Returns 0 unless the link is InfiniBand. */
static inline uint16_t address_lid(struct fabric *fabric, uint16_t address)
{
	return fabric->description.link == LINK_INFINIBAND ?
		       device_lid(&fabric->description, address_machine(address),
				  address_device(fabric, address)) :
		       0;
}

/* Returns the index, in its device's table, of the GID by which the address is reached. */
static inline uint8_t address_gid_index(struct fabric *fabric, uint16_t address)
{
	return fabric->description.link == LINK_ROCE ?
		       LOAD(address_slot(fabric, address)->gid_index, RELAXED) :
		       0;
}

#endif

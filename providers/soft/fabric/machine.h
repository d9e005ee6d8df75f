/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/*
 * A machine is one host of the fabric: a network namespace. Its processes keep a record of its addresses in the
 * file of locks, which each function here takes a descriptor of. A function that can fail returns an errno.
 */
#ifndef SOFT_FABRIC_MACHINE_H
#define SOFT_FABRIC_MACHINE_H

#include "fabric/interfaces.h"

/* A slot is given to another address as late as possible, so that a packet under way can still name the last. */
enum slot_state { SLOT_FREE, SLOT_PRESENT, SLOT_REMOVED };

struct address_slot {
	struct interface_address address;
	uint8_t state; /* an enum slot_state */
	uint8_t gid_index; /* on RoCE */
};

/*
 * Slot N has device N's own GID, which is GID 0 and never changes. The slots from MAX_DEVICES have the IP
 * addresses, by which the CM finds a device. On RoCE those are the rest of its GID table.
 */
struct machine {
	uint32_t checksum;
	uint8_t number;
	uint8_t slot_count; /* all later ones are free */
	uint8_t next_slot;
	uint8_t has_run; /* a run was started on this machine, and not only entered it */
	struct address_slot slots[MAX_ADDRESSES];
};

_Static_assert(sizeof(struct machine) == 4616, "a record is the same on every CPU");

/* Too large for a small thread's stack. */
struct machine_workspace {
	struct machine record, before;
	struct interfaces found;
};

enum machine_member { MEMBER_RUN, MEMBER_NODE };

/* Returns the inode of the calling thread's network namespace. */
INTERNAL uint32_t current_netns(void);

/* Finds the namespace's machine, or adds one. Returns EUSERS if every number is in use. */
INTERNAL int machine_find(int locks, uint32_t netns, uint8_t *number);

/* The same, and the machine keeps its number and counts as running for as long as the file is open. */
INTERNAL int machine_join(int locks, uint32_t netns, enum machine_member member, uint8_t *number);

/* Returns one more than the highest number that has been given. */
INTERNAL uint8_t machine_count(int locks);
INTERNAL bool machine_is_running(int locks, uint8_t number);

/* Returns false if the record is missing or damaged. */
INTERNAL bool machine_read(int locks, const struct description *description, uint8_t number,
			   struct machine *record);

/* In the machine's namespace: brings its record up to date with the kernel, and leaves a copy in the workspace. */
INTERNAL int machine_update(int locks, const struct description *description, uint8_t number,
			    struct machine_workspace *work);

/* Returns the slot that has that entry of the device's GID table, or NULL. */
INTERNAL const struct address_slot *machine_gid_at(const struct machine *machine,
						   const struct description *description,
						   uint8_t device, uint32_t gid_index);

INTERNAL uint32_t machine_gid_tbl_len(const struct machine *machine,
				      const struct description *description, uint8_t device);

/* For a test: gives a record those addresses. */
INTERNAL void machine_set_addresses(struct machine *record, const struct description *description,
				    const struct interfaces *found, bool is_unused);

#endif

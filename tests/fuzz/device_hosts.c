// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/* A host's record and a port's claims, as another user may have written them to the file of locks. */
#include <endian.h>

#include "fabric/locks.h"
#include "fuzz.h"
#include "lone_node.h"

enum { OTHER = 1, RECORDS_AT = MAX_MACHINES * sizeof(uint32_t) };

/* The input has a byte for each small field, and then the slots. The checksum is right, or nothing would be read. */
static void write_record(int locks, const uint8_t *data, size_t size)
{
	struct machine record = {
		.number = OTHER, .slot_count = data[0], .next_slot = data[1], .has_run = data[2]
	};
	size_t count = min(record.slot_count, (uint8_t)MAX_ADDRESSES);
	size_t first = data[3] % MAX_ADDRESSES;
	uint32_t sum = 2166136261;

	memcpy(record.slots + first, data + 4,
	       min(size - 4, (MAX_ADDRESSES - first) * sizeof(record.slots[0])));
	for (const uint8_t *at = &record.number; at < (const uint8_t *)(record.slots + count); at++)
		sum = (sum ^ *at) * 16777619;
	record.checksum = htole32(sum);
	CHECK(pwrite(locks, &record, sizeof(record), RECORDS_AT + OTHER * sizeof(record)) > 0);
}

static void use_as_peer(struct fabric *fabric)
{
	addresses_read_machine(fabric, OTHER);
	for (uint8_t slot = 0; slot < (uint8_t)MAX_ADDRESSES; slot++) {
		const struct machine *known = fabric->addresses->machines[OTHER];

		if (!known || known->slots[slot].state == SLOT_FREE)
			continue;
		CHECK(address_slot(fabric, address_of(OTHER, slot))->address.device == 0);
		CHECK(address_gid_index(fabric, address_of(OTHER, slot)) < MAX_ADDRESSES);
	}
}

/* Whatever its record said, a host then has its own addresses, and only those. */
static void use_as_own(const struct fabric *fabric, int locks)
{
	static struct machine_workspace work;
	size_t present = 0;

	CHECK(!machine_update(locks, &fabric->description, OTHER, &work));
	CHECK(machine_read(locks, &fabric->description, OTHER, &work.record));
	for (size_t slot = MAX_DEVICES; slot < MAX_ADDRESSES; slot++) {
		if (work.record.slots[slot].state != SLOT_PRESENT)
			continue;
		CHECK(interfaces_have(&work.found, &work.record.slots[slot].address.ip));
		present++;
	}
	CHECK(present == work.found.count);
}

/* No claim of a process that does not exist holds a port. */
static void use_as_claim(const struct fabric *fabric, int locks, const uint8_t *data, size_t size)
{
	struct gid ip = loopback_of_device(0);
	struct binding binding = binding_of(&ip);

	CHECK(pwrite(locks, data, size, PORTS_OFFSET) > 0);
	CHECK(!claim_port(&fabric->claims, 0, &binding, false));
	CHECK(port_holder(&fabric->claims, 0, 0, &ip) == fabric->claims.node);
	release_port(&fabric->claims, 0, &binding);
	CHECK(!port_holder(&fabric->claims, 0, 0, &ip));
}

int LLVMFuzzerTestOneInput(const char *data, size_t size)
{
	static struct uapi *uapi;
	struct fabric *fabric;
	int locks;

	if (size < 4)
		return 0;
	if (!uapi)
		uapi = lone_node_start((struct description){ 0 });
	fabric = &uapi->node.fabric;
	locks = fd_number(fabric->claims.file);
	CHECK(!ftruncate(locks, 0));
	write_record(locks, (const uint8_t *)data, size);
	use_as_peer(fabric);
	use_as_own(fabric, locks);
	use_as_claim(fabric, locks, (const uint8_t *)data, size);
	return 0;
}

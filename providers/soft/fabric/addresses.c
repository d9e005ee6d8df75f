// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "fabric/addresses.h"

#include <poll.h>
#include <sys/socket.h>

#include "base/alloc.h"
#include "base/log.h"

/*
 * A machine is gone when its runs have ended. One that a run has only entered has no process to stand for it between its
 * programs, so it stays, but gives way to any that is running.
 */
enum machine_rank { RANK_GONE, RANK_IDLE, RANK_RUNNING };

/* A reader that sees a slot's state sees its address. Returns a bit for each device that has gained or lost one. */
static uint32_t publish_record(struct machine *known, const struct machine *record)
{
	uint32_t devices = 0;

	for (size_t i = 0; i < max(known->slot_count, record->slot_count); i++) {
		const struct address_slot *new = &record->slots[i];
		struct address_slot *old = &known->slots[i];

		if (!memcmp(old, new, sizeof(*new)))
			continue;
		if (old->state == SLOT_PRESENT)
			devices |= 1U << old->address.device;
		if (new->state == SLOT_PRESENT)
			devices |= 1U << new->address.device;
		if (!gid_equals(&old->address.ip, &new->address.ip) ||
		    old->address.device != new->address.device) {
			STORE(old->state, SLOT_FREE, SEQ_CST);
			old->address = new->address;
		}
		memcpy(old->address.interface, new->address.interface, INTERFACE_NAME_BYTES);
		STORE(old->address.prefix_length, new->address.prefix_length, RELAXED);
		STORE(old->gid_index, new->gid_index, RELAXED);
		STORE(old->state, new->state, RELEASE);
	}
	STORE(known->slot_count, record->slot_count, RELEASE);
	return devices;
}

static int update_own_record(const struct fabric *fabric)
{
	struct address_book *book = fabric->addresses;
	int error = machine_update(fd_number(fabric->claims.file), &fabric->description,
				   fabric->claims.machine, &book->work);
	uint32_t devices = error ? 0 : publish_record(&book->own, &book->work.record);

	if (fabric->description.link == LINK_ROCE)
		STORE(book->changed_devices, book->changed_devices | devices, RELEASE);
	if (error == EFBIG)
		log_error("the device's memory counts as a file, and `ulimit -f` allows no more");
	return error;
}

/* The first update comes before the node counts as a member, while a GID may still move. */
int addresses_open(struct fabric *fabric)
{
	struct address_book *book = raw_alloc(sizeof(*book));
	int locks = fd_number(fabric->claims.file), error;
	uint8_t *number = &fabric->claims.machine, found;

	if (!book)
		return ENOMEM;
	allow_races(book, sizeof(*book));
	fabric->addresses = book;
	book->netns = current_netns();
	book->monitor = fd_adopt(fabric->host, interfaces_monitor());
	if (!book->monitor && (errno == EMFILE || errno == ENOMEM))
		return errno;
	if ((error = machine_find(locks, book->netns, number)) ||
	    (error = update_own_record(fabric)))
		return error;
	found = *number;
	error = machine_join(locks, book->netns, MEMBER_NODE, number);
	if (!error && *number != found)
		error = update_own_record(fabric);
	book->own.number = *number;
	book->machines[*number] = &book->own;
	book->changed_devices = 0;
	return error;
}

void addresses_close(struct fabric *fabric)
{
	struct address_book *book = fabric->addresses;

	if (!book)
		return;
	for (size_t i = 0; i < MAX_MACHINES; i++)
		if (book->machines[i] != &book->own)
			raw_free(book->machines[i]);
	fd_close(book->monitor);
	raw_free(book);
	fabric->addresses = NULL;
}

void addresses_read_machine(const struct fabric *fabric, uint8_t machine)
{
	struct address_book *book = fabric->addresses;
	struct machine *record = &book->work.record, *known;
	enum machine_rank rank = RANK_GONE;
	int locks;

	if (machine >= MAX_MACHINES || machine == fabric->claims.machine)
		return;
	locks = fd_number(fabric->claims.file);
	known = book->machines[machine];
	if (machine_read(locks, &fabric->description, machine, record) &&
	    (known || (known = raw_alloc(sizeof(*known))))) {
		allow_races(known, sizeof(*known));
		publish_record(known, record);
		STORE(book->machines[machine], known, RELEASE);
		rank = machine_is_running(locks, machine) ? RANK_RUNNING :
		       record->has_run			  ? RANK_GONE :
							    RANK_IDLE;
	}
	STORE(book->ranks[machine], (uint8_t)rank, RELEASE);
	STORE(book->machine_count, max(book->machine_count, (uint8_t)(machine + 1)), RELEASE);
}

/*
 * A thread that has moved to another namespace leaves the change to the background thread. An overrun, which recv()
 * tells as ENOBUFS, is a change like any other.
 */
static void update_if_changed(struct fabric *fabric)
{
	struct address_book *book = fabric->addresses;
	struct pollfd monitor = { book->monitor ? fd_number(book->monitor) : -1, POLLIN, 0 };

	if (poll(&monitor, 1, 0) <= 0 || current_netns() != book->netns)
		return;
	while (recv(monitor.fd, book->work.found.replies, sizeof(book->work.found.replies), 0) >=
		       0 ||
	       errno == ENOBUFS)
		;
	update_own_record(fabric);
	if (book->changed_devices)
		fabric_wake(fabric);
}

SLOW_PATH void addresses_update(struct fabric *fabric)
{
	host_lock_to_open(fabric->host);
	update_if_changed(fabric);
	host_unlock_after_open(fabric->host);
}

SLOW_PATH void addresses_update_for(struct fabric *fabric, const struct gid *peer)
{
	host_lock_to_open(fabric->host);
	update_if_changed(fabric);
	if (!gid_is_multicast(peer) && address_find_own(fabric, peer) == NO_ADDRESS)
		for (uint8_t left = machine_count(fd_number(fabric->claims.file)); left; left--)
			addresses_read_machine(fabric, left - 1);
	host_unlock_after_open(fabric->host);
}

static SLOW_PATH void update_machine(struct fabric *fabric, uint8_t machine)
{
	host_lock_to_open(fabric->host);
	if (machine == fabric->claims.machine)
		update_if_changed(fabric);
	else
		addresses_read_machine(fabric, machine);
	host_unlock_after_open(fabric->host);
}

uint32_t addresses_take_changes(const struct fabric *fabric)
{
	struct address_book *book = fabric->addresses;
	uint32_t devices = LOAD(book->changed_devices, ACQUIRE);

	if (!devices)
		return 0;
	host_lock(fabric->host);
	devices = book->changed_devices;
	STORE(book->changed_devices, 0, RELAXED);
	host_unlock(fabric->host);
	return devices;
}

SLOW_PATH bool address_has_come(struct fabric *fabric, uint8_t slot)
{
	addresses_update(fabric);
	return LOAD(fabric->addresses->own.slots[slot].state, ACQUIRE) == SLOT_PRESENT;
}

/* Only on RoCE is a device's own GID an IP address too. */
static uint16_t find_ip_in(const struct fabric *fabric, uint8_t number, const struct gid *ip)
{
	const struct machine *machine = LOAD(fabric->addresses->machines[number], ACQUIRE);
	uint8_t count = machine ? LOAD(machine->slot_count, ACQUIRE) : 0;

	for (uint8_t slot = fabric->description.link == LINK_ROCE ? 0 : MAX_DEVICES; slot < count;
	     slot++)
		if (LOAD(machine->slots[slot].state, ACQUIRE) == SLOT_PRESENT &&
		    gid_equals(&machine->slots[slot].address.ip, ip))
			return address_of(number, slot);
	return NO_ADDRESS;
}

uint16_t address_find_own(const struct fabric *fabric, const struct gid *ip)
{
	uint16_t address = find_ip_in(fabric, fabric->claims.machine, ip);
	struct gid loopback = loopback_of_device(0);

	return address == NO_ADDRESS && gid_is_loopback(ip) ?
		       find_ip_in(fabric, fabric->claims.machine, &loopback) :
		       address;
}

static uint16_t find_known_ip(const struct fabric *fabric, const struct gid *ip)
{
	const struct address_book *book = fabric->addresses;
	uint8_t count = LOAD(book->machine_count, ACQUIRE);
	uint16_t address = address_find_own(fabric, ip);

	for (uint8_t rank = RANK_RUNNING; address == NO_ADDRESS && rank != RANK_GONE; rank--)
		for (uint8_t machine = 0; address == NO_ADDRESS && machine < count; machine++)
			if (LOAD(book->ranks[machine], ACQUIRE) == rank)
				address = find_ip_in(fabric, machine, ip);
	return address;
}

SLOW_PATH uint16_t address_find(struct fabric *fabric, const struct gid *ip)
{
	uint16_t address;

	if (gid_is_multicast(ip))
		return NO_ADDRESS;
	address = find_known_ip(fabric, ip);
	if (address != NO_ADDRESS)
		return address;
	addresses_update_for(fabric, ip);
	return find_known_ip(fabric, ip);
}

static uint16_t find_device(struct fabric *fabric, uint32_t machine, uint32_t device)
{
	const struct address_book *book = fabric->addresses;

	if (machine >= MAX_MACHINES || device >= fabric->description.device_count)
		return NO_ADDRESS;
	if (!LOAD(book->machines[machine], ACQUIRE))
		update_machine(fabric, (uint8_t)machine);
	return LOAD(book->machines[machine], ACQUIRE) ?
		       address_of((uint8_t)machine, (uint8_t)device) :
		       NO_ADDRESS;
}

/* A device's MAC and its GUID both end with the machine's number and the device's. */
uint16_t gid_find(struct fabric *fabric, const struct gid *gid)
{
	const struct description *description = &fabric->description;
	const uint8_t *end = gid->bytes + (description->link == LINK_IWARP ? MAC_BYTES : 16);
	uint8_t machine = end[-2], device = (uint8_t)(end[-1] - 1);
	struct gid named;

	if (description->link == LINK_ROCE)
		return address_find(fabric, gid);
	named = device_gid(description, machine, device);
	return gid_equals(&named, gid) ? find_device(fabric, machine, device) : NO_ADDRESS;
}

uint16_t lid_find(struct fabric *fabric, uint16_t lid)
{
	uint32_t nth = (uint32_t)lid - FIRST_LID;

	return fabric->description.link == LINK_INFINIBAND ?
		       find_device(fabric, nth / MAX_DEVICES, nth % MAX_DEVICES) :
		       NO_ADDRESS;
}

uint16_t address_at(const struct fabric *fabric, uint8_t device, uint32_t gid_index)
{
	const struct machine *own = &fabric->addresses->own;
	const struct address_slot *slot =
		machine_gid_at(own, &fabric->description, device, gid_index);

	return slot ? address_of(own->number, (uint8_t)(slot - own->slots)) : NO_ADDRESS;
}

static const struct address_slot *known_slot(const struct fabric *fabric, uint16_t address)
{
	const struct machine *machine =
		LOAD(fabric->addresses->machines[address_machine(address)], ACQUIRE);
	const struct address_slot *slot = machine ? &machine->slots[(uint8_t)address] : NULL;

	return slot && LOAD(slot->state, ACQUIRE) != SLOT_FREE ? slot : NULL;
}

const struct address_slot *address_slot(struct fabric *fabric, uint16_t address)
{
	static const struct address_slot unknown;
	const struct address_slot *slot;

	if (address_machine(address) >= MAX_MACHINES || (uint8_t)address >= MAX_ADDRESSES)
		return &unknown;
	slot = known_slot(fabric, address);
	if (slot)
		return slot;
	update_machine(fabric, address_machine(address));
	slot = known_slot(fabric, address);
	return slot ? slot : &unknown;
}

struct gid address_gid(struct fabric *fabric, uint16_t address)
{
	return fabric->description.link == LINK_ROCE ?
		       address_slot(fabric, address)->address.ip :
		       device_gid(&fabric->description, address_machine(address),
				  address_device(fabric, address));
}

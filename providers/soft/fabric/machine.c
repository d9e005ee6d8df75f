// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/*
 * The file starts with each machine's namespace, and their records follow. A reader takes no lock, so that a
 * stopped process delays nobody, unless the checksum shows that a writer is at work.
 */
#include "fabric/machine.h"

#include <endian.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/race.h"
#include "fabric/locks.h"
#include "fabric/port.h"

enum { RECORDS_OFFSET = MAX_MACHINES * sizeof(uint32_t), NAMESPACES_LOCK = MAX_MACHINES };
enum { MEMBER_KINDS = 2, JOIN_TRIES = 8 };

_Static_assert(RECORDS_OFFSET + MAX_MACHINES * sizeof(struct machine) <= PORTS_OFFSET,
	       "the records end before the ports");
_Static_assert(MAX_FOUND + MAX_DEVICES <= MAX_ADDRESSES, "each address finds a slot");

uint32_t current_netns(void)
{
	struct stat status;

	return fstatat(AT_FDCWD, "/proc/thread-self/ns/net", &status, 0) || !status.st_ino ?
		       1 :
		       (uint32_t)status.st_ino;
}

static int set_lock(int locks, int command, struct flock range)
{
	while (fcntl(locks, command, &range))
		if (errno != EINTR)
			return errno;
	return 0;
}

static int lock_record(int locks, uint8_t number, short type)
{
	return set_lock(locks, WAIT_FOR_LOCK, lock_range(RECORDS_ROW, number, 1, type));
}

static struct flock members_range(uint8_t number, enum machine_member first, uint32_t count,
				  short type)
{
	return lock_range(MEMBERS_ROW, (uint32_t)number * MEMBER_KINDS + first, count, type);
}

static bool has_members(int locks, uint8_t number, enum machine_member first, uint32_t count)
{
	struct flock range = members_range(number, first, count, F_WRLCK);

	return !fcntl(locks, F_GETLK, &range) && range.l_type != F_UNLCK;
}

bool machine_is_running(int locks, uint8_t number)
{
	return has_members(locks, number, MEMBER_RUN, MEMBER_KINDS);
}

/* A write beyond RLIMIT_FSIZE would kill the process. */
static int write_at(int locks, const void *bytes, size_t size, off_t offset)
{
	struct rlimit limit;
	ssize_t written;

	if (!getrlimit(RLIMIT_FSIZE, &limit) && (uint64_t)offset + size > limit.rlim_cur)
		return EFBIG;
	written = pwrite(locks, bytes, size, offset);
	return written < 0 ? errno : (size_t)written < size ? ENOSPC : 0;
}

static off_t record_offset(uint8_t number)
{
	return RECORDS_OFFSET + (off_t)number * (off_t)sizeof(struct machine);
}

/* Returns the number of the namespace's machine, or MAX_MACHINES. Namespace 0 finds the first that is free. */
static uint8_t number_of_netns(int locks, uint32_t netns)
{
	uint32_t all[MAX_MACHINES] = { 0 };
	uint8_t number = 0;

	if (pread(locks, all, sizeof(all), 0) < 0)
		return MAX_MACHINES;
	while (number < MAX_MACHINES && all[number] != htole32(netns))
		number++;
	return number;
}

uint8_t machine_count(int locks)
{
	return number_of_netns(locks, 0);
}

/* Returns EUSERS if a run or a node has that number. */
static int give_machine_number(int locks, uint32_t netns, uint8_t number)
{
	uint32_t word = htole32(netns);
	int error;

	if (set_lock(locks, TRY_LOCK, members_range(number, MEMBER_RUN, MEMBER_KINDS, F_WRLCK)))
		return EUSERS;
	error = write_at(locks, (const uint8_t[offsetof(struct machine, slots)]){ 0 },
			 offsetof(struct machine, slots), record_offset(number));
	if (!error)
		error = write_at(locks, &word, sizeof(word), number * (off_t)sizeof(word));
	set_lock(locks, TRY_LOCK, members_range(number, MEMBER_RUN, MEMBER_KINDS, F_UNLCK));
	return error;
}

/* A number is given again only when all have been given, so a machine keeps its GUIDs between its processes. */
static int add_machine(int locks, uint32_t netns, uint8_t *number)
{
	uint8_t count = machine_count(locks);
	uint32_t start = count < MAX_MACHINES ? count : netns % MAX_MACHINES;
	int error = EUSERS;

	for (uint32_t tries = 0; error == EUSERS && tries < MAX_MACHINES; tries++) {
		*number = (uint8_t)((start + tries) % MAX_MACHINES);
		error = give_machine_number(locks, netns, *number);
	}
	return error;
}

int machine_find(int locks, uint32_t netns, uint8_t *number)
{
	int error;

	if ((*number = number_of_netns(locks, netns)) < MAX_MACHINES)
		return 0;
	error = lock_record(locks, NAMESPACES_LOCK, F_WRLCK);
	if (!error && (*number = number_of_netns(locks, netns)) == MAX_MACHINES)
		error = add_machine(locks, netns, number);
	lock_record(locks, NAMESPACES_LOCK, F_UNLCK);
	return error;
}

/* The number may go to another namespace before the lock is taken. */
int machine_join(int locks, uint32_t netns, enum machine_member member, uint8_t *number)
{
	for (int tries = 0; tries < JOIN_TRIES; tries++) {
		int error = machine_find(locks, netns, number);

		if (!error)
			error = set_lock(locks, WAIT_FOR_LOCK,
					 members_range(*number, member, 1, F_RDLCK));
		if (error || number_of_netns(locks, netns) == *number)
			return error;
		set_lock(locks, TRY_LOCK, members_range(*number, member, 1, F_UNLCK));
	}
	return EPROTO;
}

static size_t record_size(const struct machine *record)
{
	return offsetof(struct machine, slots) + record->slot_count * sizeof(record->slots[0]);
}

/* FNV-1a. */
static uint32_t record_checksum(const struct machine *record)
{
	const uint8_t *bytes = (const uint8_t *)record;
	uint32_t sum = 2166136261;

	for (size_t at = sizeof(record->checksum); at < record_size(record); at++)
		sum = (sum ^ bytes[at]) * 16777619;
	return htole32(sum);
}

/* An interface's name becomes part of a path in sysfs. */
static bool slot_is_sound(const struct address_slot *slot, const struct description *description)
{
	const char *name = slot->address.interface;

	return slot->state == SLOT_FREE ||
	       (slot->state <= SLOT_REMOVED && slot->address.device < description->device_count &&
		slot->address.prefix_length <= 128 && slot->gid_index < MAX_ADDRESSES &&
		memchr(name, '\0', INTERFACE_NAME_BYTES) && !strchr(name, '/') &&
		name[strspn(name, ".")]);
}

static bool read_record(int locks, const struct description *description, uint8_t number,
			struct machine *record)
{
	ssize_t size = pread(locks, record, sizeof(*record), record_offset(number));

	if (size < (ssize_t)offsetof(struct machine, slots) || record->number != number ||
	    record->slot_count < MAX_DEVICES || record->slot_count > MAX_ADDRESSES ||
	    (size_t)size < record_size(record) || record->checksum != record_checksum(record))
		return false;
	memset((char *)record + record_size(record), 0, sizeof(*record) - record_size(record));
	for (size_t i = 0; i < record->slot_count; i++)
		if (!slot_is_sound(&record->slots[i], description))
			return false;
	return true;
}

bool machine_read(int locks, const struct description *description, uint8_t number,
		  struct machine *record)
{
	bool is_sound = read_record(locks, description, number, record);

	if (is_sound || lock_record(locks, number, F_RDLCK))
		return is_sound;
	is_sound = read_record(locks, description, number, record);
	lock_record(locks, number, F_UNLCK);
	return is_sound;
}

const struct address_slot *machine_gid_at(const struct machine *machine,
					  const struct description *description, uint8_t device,
					  uint32_t gid_index)
{
	uint8_t count = description->link == LINK_ROCE ? LOAD(machine->slot_count, ACQUIRE) : 0;

	if (!gid_index)
		return &machine->slots[device];
	for (const struct address_slot *slot = machine->slots + MAX_DEVICES;
	     slot < machine->slots + count; slot++)
		if (LOAD(slot->state, ACQUIRE) == SLOT_PRESENT && slot->address.device == device &&
		    LOAD(slot->gid_index, RELAXED) == gid_index)
			return slot;
	return NULL;
}

/* The table ends with an empty entry, if its link has any. */
uint32_t machine_gid_tbl_len(const struct machine *machine, const struct description *description,
			     uint8_t device)
{
	uint8_t count = description->link == LINK_ROCE ? LOAD(machine->slot_count, ACQUIRE) : 0;
	uint32_t length = port_traits_of(description->link)->min_gid_tbl_len;

	for (const struct address_slot *slot = machine->slots + MAX_DEVICES;
	     slot < machine->slots + count; slot++)
		if (LOAD(slot->state, ACQUIRE) != SLOT_FREE && slot->address.device == device)
			length = max(length, LOAD(slot->gid_index, RELAXED) + 2U);
	return length;
}

static struct address_slot *slot_of_ip(struct machine *record, const struct gid *ip)
{
	for (size_t i = MAX_DEVICES; i < record->slot_count; i++)
		if (record->slots[i].state != SLOT_FREE &&
		    gid_equals(&record->slots[i].address.ip, ip))
			return &record->slots[i];
	return NULL;
}

/* The slots are taken in turn. */
static struct address_slot *take_slot(struct machine *record)
{
	uint8_t next = record->next_slot;

	while (next < MAX_DEVICES || next >= MAX_ADDRESSES ||
	       record->slots[next].state == SLOT_PRESENT)
		next = next < MAX_ADDRESSES ? (uint8_t)(next + 1) : MAX_DEVICES;
	record->next_slot = (uint8_t)(next + 1);
	record->slot_count = max(record->slot_count, record->next_slot);
	return &record->slots[next];
}

/* As in Linux, a new address takes the first empty entry, and the others keep theirs. */
static uint8_t first_empty_gid(const struct machine *record, uint8_t device)
{
	const struct description roce = { .link = LINK_ROCE };
	uint8_t index = 1;

	while (machine_gid_at(record, &roce, device, index))
		index++;
	return index;
}

/* Programs are told to use GID 1. Linux has no 127.0.0.1 there, so that gives way to the first real address. */
static void displace_loopback(struct machine *record, struct address_slot *slot)
{
	struct gid ip = loopback_of_device(0);
	struct address_slot *loopback = slot_of_ip(record, &ip);

	if (!loopback || loopback->gid_index != 1 || !gid_is_ipv4(&slot->address.ip) ||
	    gid_is_loopback(&slot->address.ip))
		return;
	loopback->gid_index = slot->gid_index;
	slot->gid_index = 1;
}

static void set_devices(struct machine *record, const struct description *description)
{
	memset(record->slots, 0, MAX_DEVICES * sizeof(record->slots[0]));
	record->slot_count = max(record->slot_count, (uint8_t)MAX_DEVICES);
	for (uint8_t device = 0; device < description->device_count; device++)
		record->slots[device] = (struct address_slot){
			.address = { device_gid(description, record->number, device), LOOPBACK,
				     device, 64 },
			.state = SLOT_PRESENT
		};
}

void machine_set_addresses(struct machine *record, const struct description *description,
			   const struct interfaces *found, bool is_unused)
{
	set_devices(record, description);
	for (size_t i = MAX_DEVICES; i < record->slot_count; i++) {
		struct address_slot *slot = &record->slots[i];

		if (slot->state == SLOT_PRESENT && (!interfaces_have(found, &slot->address.ip) ||
						    slot_of_ip(record, &slot->address.ip) != slot))
			slot->state = SLOT_REMOVED;
	}
	for (const struct interface_address *each = found->addresses;
	     each < found->addresses + found->count; each++) {
		struct address_slot *slot = slot_of_ip(record, &each->ip);

		if (!slot)
			slot = take_slot(record);
		slot->address = *each;
		if (slot->state == SLOT_PRESENT)
			continue;
		slot->gid_index = first_empty_gid(record, each->device);
		slot->state = SLOT_PRESENT;
		if (is_unused)
			displace_loopback(record, slot);
	}
}

/* Returns whether the record in the workspace now differs from the file's. */
static bool compare_with_kernel(int locks, const struct description *description, uint8_t number,
				struct machine_workspace *work)
{
	struct machine *record = &work->record;
	bool is_sound = read_record(locks, description, number, record);

	if (!is_sound)
		*record = (struct machine){ .number = number };
	work->before = *record;

	/* A process that may not ask the kernel takes the word of those that could. */
	if (interfaces_list(&work->found, description->device_count) || !is_sound)
		machine_set_addresses(record, description, &work->found,
				      !has_members(locks, number, MEMBER_NODE, 1));
	set_devices(record, description);
	record->has_run = has_members(locks, number, MEMBER_RUN, 1);
	record->checksum = record_checksum(record);
	return memcmp(record, &work->before, sizeof(*record)) != 0;
}

int machine_update(int locks, const struct description *description, uint8_t number,
		   struct machine_workspace *work)
{
	int error;

	if (read_record(locks, description, number, &work->record) &&
	    !compare_with_kernel(locks, description, number, work))
		return 0;
	error = lock_record(locks, number, F_WRLCK);
	if (compare_with_kernel(locks, description, number, work) && !error)
		error = write_at(locks, &work->record, record_size(&work->record),
				 record_offset(number));
	lock_record(locks, number, F_UNLCK);
	return error;
}

// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "fabric/description.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

static bool description_is_sound(const struct description *description)
{
	if (description->format != FABRIC_FORMAT || description->device_count > MAX_DEVICES ||
	    description->address_count > MAX_ADDRESSES || description->link >= LINK_TYPES ||
	    description->active_mtu < IB_MTU_256 || description->active_mtu > IB_MTU_4096)
		return false;
	for (uint8_t address = 0; address < description->address_count; address++)
		if (description->device_of[address] >= description->device_count)
			return false;
	return description->address_count;
}

int description_read(int dir, struct description *description)
{
	int fd = openat(dir, DESCRIPTION_FILE, O_RDONLY | O_CLOEXEC);
	bool is_whole;

	if (fd < 0)
		return errno;
	is_whole = read(fd, description, sizeof(*description)) == sizeof(*description);
	close(fd);
	return is_whole && description_is_sound(description) ? 0 : EPROTO;
}

static uint8_t address_find_exactly(const struct description *description, const struct gid *gid)
{
	for (uint8_t address = 0; address < description->address_count; address++)
		if (gid_equals(&description->addresses[address], gid))
			return address;
	return NO_ADDRESS;
}

uint8_t address_find(const struct description *description, const struct gid *ip)
{
	struct gid loopback = gid_of_ipv4((const uint8_t[]){ 127, 0, 0, 1 });
	uint8_t address = address_find_exactly(description, ip);

	if (address == NO_ADDRESS && gid_is_ipv4(ip) && ip->bytes[12] == 127)
		return address_find_exactly(description, &loopback);
	return address;
}

/* The one GID of a device that is not on RoCE: iWARP's MAC, or else the link-local prefix and the GUID. */
static struct gid device_gid(const struct description *description, uint8_t device)
{
	struct gid gid = { { 0xfe, 0x80 } };

	if (description->link == LINK_IWARP)
		device_mac(device, gid.bytes);
	else
		for (size_t i = 0; i < 8; i++)
			gid.bytes[8 + i] = (uint8_t)(device_guid(device) >> (56 - 8 * i));
	return gid;
}

uint8_t gid_find(const struct description *description, const struct gid *gid)
{
	if (description->link == LINK_ROCE)
		return address_find(description, gid);
	for (uint8_t device = 0; device < description->device_count; device++) {
		struct gid own = device_gid(description, device);

		if (gid_equals(&own, gid))
			return address_at(description, device, 0);
	}
	return NO_ADDRESS;
}

uint8_t lid_find(const struct description *description, uint16_t lid)
{
	if (description->link != LINK_INFINIBAND || lid < FIRST_LID ||
	    lid >= FIRST_LID + description->device_count)
		return NO_ADDRESS;
	return address_at(description, (uint8_t)(lid - FIRST_LID), 0);
}

uint8_t address_at(const struct description *description, uint8_t device, uint32_t gid_index)
{
	if (gid_index && description->link != LINK_ROCE)
		return NO_ADDRESS;
	for (uint8_t address = 0; address < description->address_count; address++)
		if (description->device_of[address] == device && !gid_index--)
			return address;
	return NO_ADDRESS;
}

struct gid address_gid(const struct description *description, uint8_t address)
{
	return description->link == LINK_ROCE ?
		       description->addresses[address] :
		       device_gid(description, description->device_of[address]);
}

uint8_t address_gid_index(const struct description *description, uint8_t device, uint8_t address)
{
	uint8_t index = 0;

	if (description->link != LINK_ROCE)
		return address == NO_ADDRESS;
	for (uint8_t before = 0; before < address && before < description->address_count; before++)
		if (description->device_of[before] == device)
			index++;
	return index;
}

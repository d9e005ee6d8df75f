// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "fabric/description.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

static bool description_is_sound(const struct description *description)
{
	return description->format == FABRIC_FORMAT && description->device_count &&
	       description->device_count <= MAX_DEVICES && description->link < LINK_TYPES &&
	       description->active_mtu >= IB_MTU_256 && description->active_mtu <= IB_MTU_4096;
}

/* The name is asked, and not the descriptor, as a second name could be taken away after the open(). */
bool is_only_name(int dir, const char *name, int fd, unsigned int type)
{
	struct stat opened, named;

	return !fstatat(fd, "", &opened, AT_EMPTY_PATH) &&
	       !fstatat(dir, name, &named, AT_SYMLINK_NOFOLLOW) && named.st_dev == opened.st_dev &&
	       named.st_ino == opened.st_ino && (named.st_mode & S_IFMT) == type &&
	       named.st_nlink == 1;
}

int fabric_file_open(int dir, const char *name, int access)
{
	int fd = openat(dir, name, access | O_NOFOLLOW | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);

	if (fd < 0)
		return errno == ELOOP || errno == EISDIR || errno == ENXIO ? fail_with(EPROTO) : -1;
	if (is_only_name(dir, name, fd, S_IFREG))
		return fd;
	close(fd);
	return fail_with(EPROTO);
}

int description_read(int dir, struct description *description)
{
	int fd = fabric_file_open(dir, DESCRIPTION_FILE, O_RDONLY);
	bool is_whole;

	if (fd < 0)
		return errno;
	is_whole = read(fd, description, sizeof(*description)) == sizeof(*description);
	close(fd);
	return is_whole && description_is_sound(description) ? 0 : EPROTO;
}

int fabric_directory_open(int view, const struct description *description)
{
	return openat(view, description->is_shared ? "../" SHARED_LINK "/" SHARED_DIRECTORY : "..",
		      O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
}

int view_open_locks(int view, struct description *description)
{
	int error = description_read(view, description), fabric, locks;

	if (error)
		return fail_with(error);
	fabric = fabric_directory_open(view, description);
	if (fabric < 0)
		return -1;
	locks = fabric_file_open(fabric, LOCKS_FILE, O_RDWR);
	close(fabric);
	return locks;
}

/* On RoCE, Linux makes a link-local address from the MAC, by RFC 4291's modified EUI-64. */
struct gid device_gid(const struct description *description, uint8_t machine, uint8_t device)
{
	struct gid gid = { { 0xfe, 0x80 } };
	uint8_t mac[MAC_BYTES];

	device_mac(machine, device, mac);
	if (description->link == LINK_ROCE)
		return (struct gid){ { 0xfe, 0x80, [8] = mac[0] ^ 2, mac[1], mac[2], 0xff, 0xfe,
				       mac[3], mac[4], mac[5] } };
	if (description->link == LINK_IWARP)
		memcpy(gid.bytes, mac, sizeof(mac));
	else
		for (size_t i = 0; i < 8; i++)
			gid.bytes[8 + i] = (uint8_t)(device_guid(machine, device) >> (56 - 8 * i));
	return gid;
}

// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/* A view's stamp is the checksum of the record that its files show. It is written last, under a lock on the view. */
#include "uapi/machine_view.h"

#include <fcntl.h>
#include <stdarg.h>
#include <stdio.h>
#include <sys/file.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/alloc.h"
#include "base/host.h"
#include "base/settings.h"
#include "base/tree.h"
#include "fabric/machine.h"
#include "fabric/port.h"
#include "nic/counters.h"
#include "nic/nics.h"

#define STAMP_FILE "stamp"
#define SPARE_FILE "spare"
#define FOR_VIEW (O_RDONLY | O_DIRECTORY | O_CLOEXEC)

enum { LARGEST_SYSFS_FILE = 4096 };

struct view_update {
	struct description description;
	struct machine_workspace work;
	uint8_t device;
	int view, device_dir;
	bool is_new_copy, has_failed;
};

struct sysfs_text {
	char text[64];
};

PRINTF(1) static struct sysfs_text sysfs_text(const char *format, ...)
{
	struct sysfs_text out;
	va_list arguments;

	va_start(arguments, format);
	vsnprintf(out.text, sizeof(out.text), format, arguments);
	va_end(arguments);
	return out;
}

static struct sysfs_text sysfs_fours(const uint8_t *bytes, size_t size)
{
	struct sysfs_text out = { "" };

	for (size_t at = 0; at < size; at += 2)
		snprintf(out.text + at / 2 * 5, sizeof("ffff:"), "%02x%02x%c", bytes[at],
			 bytes[at + 1], at + 2 < size ? ':' : '\n');
	return out;
}

/* A file is never emptied, as a program may be reading it. */
static bool view_write(int dir, const char *path, const void *bytes, size_t size)
{
	int fd = tree_open(dir, path, O_WRONLY | O_CREAT, 0644);
	bool is_written = fd >= 0 && write(fd, bytes, size) == (ssize_t)size &&
			  (lseek(fd, 0, SEEK_END) == (off_t)size || !ftruncate(fd, (off_t)size));

	return fd >= 0 && !close(fd) && is_written;
}

static void view_put(struct view_update *update, const char *path, const char *text)
{
	update->has_failed |= !view_write(update->device_dir, path, text, strlen(text));
}

static const struct address_slot *view_gid_at(const struct view_update *update, uint32_t index)
{
	return machine_gid_at(&update->work.record, &update->description, update->device, index);
}

/* A device's own GID is on the interface of its first IPv4 address. */
static const char *view_first_interface(const struct view_update *update)
{
	const struct address_slot *first = NULL, *slots = update->work.record.slots;

	for (const struct address_slot *slot = slots + MAX_DEVICES; slot < slots + MAX_ADDRESSES;
	     slot++)
		if (slot->state == SLOT_PRESENT && slot->address.device == update->device &&
		    gid_is_ipv4(&slot->address.ip) && !gid_is_loopback(&slot->address.ip) &&
		    (!first || slot->gid_index < first->gid_index))
			first = slot;
	return first ? first->address.interface : LOOPBACK;
}

/*
 * Most entries of a GID table are alike, and a second name costs much less than a file. So an entry is a name of
 * the entry before it if it can be, and is replaced when it changes, but never rewritten.
 */
static void view_put_entry(struct view_update *update, const char *table, uint32_t index,
			   const char *text, bool is_as_before)
{
	struct sysfs_text path = sysfs_text("ports/1/%s/%u", table, index);
	struct sysfs_text before = sysfs_text("ports/1/%s/%u", table, index - 1);
	int dir = update->device_dir;

	if (is_as_before && !linkat(dir, before.text, dir, path.text, 0))
		return;
	update->has_failed |= !view_write(update->view, SPARE_FILE, text, strlen(text)) ||
			      renameat(update->view, SPARE_FILE, dir, path.text);
}

static const char *view_ndev_at(const struct view_update *update, uint32_t index)
{
	const struct address_slot *slot = view_gid_at(update, index);

	if (!slot || port_traits_of(update->description.link)->link_layer != LINK_LAYER_ETHERNET)
		return "";
	return index ? slot->address.interface : view_first_interface(update);
}

/* The GID comes last, so that a reader who finds a new one finds its interface. */
static void view_put_gid(struct view_update *update, uint32_t index)
{
	const struct address_slot *slot = view_gid_at(update, index);
	struct gid gid = slot ? slot->address.ip : (struct gid){ 0 };
	const char *ndev = view_ndev_at(update, index);

	view_put_entry(update, "gid_attrs/types", index,
		       update->description.link == LINK_ROCE ? "RoCE v2\n" : "IB/RoCE v1\n", index);
	if (*ndev)
		view_put_entry(update, "gid_attrs/ndevs", index, sysfs_text("%s\n", ndev).text,
			       index && !strcmp(ndev, view_ndev_at(update, index - 1)));
	view_put_entry(update, "gids", index, sysfs_fours(gid.bytes, sizeof(gid)).text,
		       !slot && !view_gid_at(update, index - 1));
	if (!slot)
		unlinkat(update->device_dir, sysfs_text("ports/1/gid_attrs/ndevs/%u", index).text,
			 0);
}

static void view_put_gids(struct view_update *update)
{
	static const char *const directories[] = { "ports/1/gids", "ports/1/gid_attrs",
						   "ports/1/gid_attrs/types",
						   "ports/1/gid_attrs/ndevs" };
	uint32_t length =
		machine_gid_tbl_len(&update->work.record, &update->description, update->device);
	bool has_ndevs =
		port_traits_of(update->description.link)->link_layer == LINK_LAYER_ETHERNET;

	for (size_t i = 0; i < ARRAY_SIZE(directories) - !has_ndevs; i++)
		mkdirat(update->device_dir, directories[i], 0755);
	for (uint32_t index = 0; index < length; index++)
		view_put_gid(update, index);

	/* The view may be a copy of one with a longer table. */
	while (!unlinkat(update->device_dir, sysfs_text("ports/1/gids/%u", length).text, 0)) {
		unlinkat(update->device_dir, sysfs_text("ports/1/gid_attrs/types/%u", length).text,
			 0);
		unlinkat(update->device_dir,
			 sysfs_text("ports/1/gid_attrs/ndevs/%u", length++).text, 0);
	}
}

/* A RoCE port has one interface. A port without IP addresses in its GIDs has each one's, as IPoIB's. */
static bool view_has_interface(const char *name, const void *context)
{
	const struct view_update *update = context;
	const struct address_slot *slots = update->work.record.slots;

	if (update->description.link == LINK_ROCE)
		return !strcmp(name, view_first_interface(update));
	for (size_t i = MAX_DEVICES; i < MAX_ADDRESSES; i++)
		if (slots[i].state == SLOT_PRESENT && slots[i].address.device == update->device &&
		    !strcmp(name, slots[i].address.interface))
			return true;
	return false;
}

static void view_put_interfaces(struct view_update *update)
{
	const struct machine *record = &update->work.record;
	int net;

	mkdirat(update->device_dir, "device/net", 0755);
	net = openat(update->device_dir, "device/net", FOR_VIEW);
	update->has_failed |= net < 0;
	if (net < 0)
		return;
	for (size_t i = 0; i < record->slot_count; i++) {
		const char *name = record->slots[i].address.interface;

		if (record->slots[i].state == SLOT_PRESENT && view_has_interface(name, update) &&
		    symlinkat(sysfs_text("/sys/class/net/%s", name).text, net, name))
			update->has_failed |= errno != EEXIST;
	}
	tree_prune(net, view_has_interface, update);
	close(net);
}

/* A copy has the counts of the machine that it was made from. */
static void view_clear_counters(struct view_update *update)
{
	char path[128];

	for_each_counter_group(group, card_at(update->description.nic)) {
		for_each_counter(counter, group) {
			snprintf(path, sizeof(path), "%s/%s", group->path, counter->name);
			view_put(update, path, "0\n");
		}
	}
}

static void view_put_device(struct view_update *update, int view)
{
	const struct description *description = &update->description;
	uint8_t machine = update->work.record.number, guid[8];
	struct sysfs_text path = sysfs_text("sys/class/infiniband/%s%u",
					    card_at(description->nic)->device_name, update->device);

	update->device_dir = tree_open(view, path.text, FOR_VIEW, 0);
	update->has_failed |= update->device_dir < 0;
	if (update->device_dir < 0)
		return;
	for (size_t i = 0; i < sizeof(guid); i++)
		guid[i] = (uint8_t)(device_guid(machine, update->device) >> (56 - 8 * i));
	view_put(update, "node_guid", sysfs_fours(guid, sizeof(guid)).text);
	view_put(update, "sys_image_guid", sysfs_fours(guid, sizeof(guid)).text);
	view_put(update, "ports/1/lid",
		 sysfs_text("0x%x\n", device_lid(description, machine, update->device)).text);
	view_put_gids(update);
	if (description->link != LINK_EFA)
		view_put_interfaces(update);
	if (description->link == LINK_ROCE && !card_at(description->nic)->pci_vendor)
		view_put(update, "parent", sysfs_text("%s\n", view_first_interface(update)).text);
	if (update->is_new_copy)
		view_clear_counters(update);
	close(update->device_dir);
}

/* Returns ENOENT if the view has never been written, and ESTALE if it shows another record. */
static int view_check_stamp(int view, const struct machine *record)
{
	int fd = openat(view, STAMP_FILE, O_RDONLY | O_CLOEXEC);
	uint32_t stamp;
	bool is_current;

	if (fd < 0)
		return errno;
	is_current = read(fd, &stamp, sizeof(stamp)) == sizeof(stamp) && stamp == record->checksum;
	close(fd);
	return is_current ? 0 : ESTALE;
}

/* Another process may have written a newer record while we waited for the lock, so ours is read again. */
static void view_rewrite(struct view_update *update, int locks, int original, int view)
{
	const struct machine *record = &update->work.record;
	struct rlimit limit;
	int state;

	if ((!getrlimit(RLIMIT_FSIZE, &limit) && limit.rlim_cur < LARGEST_SYSFS_FILE) ||
	    flock(view, LOCK_EX))
		return;
	machine_update(locks, &update->description, record->number, &update->work);
	state = view_check_stamp(view, record);
	update->view = view;
	update->is_new_copy = state == ENOENT && view != original;
	if (update->is_new_copy)
		update->has_failed = !tree_copy(original, view, "sys") ||
				     !tree_copy(original, view, "dev") ||
				     !tree_copy(original, view, EMPTY_DIRECTORY);
	for (; state && update->device < update->description.device_count; update->device++)
		view_put_device(update, view);
	if (state && !update->has_failed)
		view_write(view, STAMP_FILE, &record->checksum, sizeof(record->checksum));
	flock(view, LOCK_UN);
}

static void view_update_machine(struct view_update *update, int locks, int original, char *path)
{
	struct sysfs_text name;
	int view = original;
	uint8_t machine;

	if (machine_find(locks, current_netns(), &machine))
		return;
	machine_update(locks, &update->description, machine, &update->work);
	name = sysfs_text(MACHINE_VIEW "%u", machine);
	if (machine != update->description.machine) {
		view = openat(original, name.text + 1, FOR_VIEW);
		if (view < 0 && (!mkdirat(original, name.text + 1, 0755) || errno == EEXIST))
			view = openat(original, name.text + 1, FOR_VIEW);
	}
	if (view < 0)
		return;
	if (view_check_stamp(view, &update->work.record))
		view_rewrite(update, locks, original, view);
	if (view == original)
		return;
	memcpy(path + strlen(path), name.text, strlen(name.text) + 1);
	close(view);
}

void vshim_soft_update_view(char *path)
{
	struct interruptions saved;
	struct view_update *update;
	int cause = errno, view, locks;

	interruptions_disable(&saved);
	update = raw_alloc(sizeof(*update));
	view = update ? open(path, FOR_VIEW) : -1;
	locks = view < 0 ? -1 : view_open_locks(view, &update->description);
	if (locks >= 0) {
		if (card_at(update->description.nic))
			view_update_machine(update, locks, view, path);
		close(locks);
	}
	if (view >= 0)
		close(view);
	raw_free(update);
	errno = cause;
	interruptions_restore(&saved);
}

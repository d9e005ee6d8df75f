// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/* A fabric's files: its description, and the parts of sysfs and /dev that libraries and scripts read. */
#include "run/sysfs.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/settings.h"
#include "nic/nics.h"
#include "run/die.h"
#include "run/machine.h"

/* libibverbs compares the first with what fstat() says, in which qemu-sparc64 misplaces it; and not the second. */
#define NULL_DEVICE "1:3"
#define ANY_DEVICE "0:0"

static int root;
static const char *node_numbers;

static void must(bool done, const char *path)
{
	if (!done)
		die("can't create a fabric's %s: %s", path, strerror(errno));
}

static void make_parents(const char *path)
{
	for (const char *slash = path; (slash = strchr(slash + 1, '/'));)
		mkdirat(root, text_of("%.*s", (int)(slash - path), path), 0755);
}

static void put_bytes(const char *path, const void *bytes, size_t size)
{
	int flags = O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, fd = openat(root, path, flags, 0644);

	if (fd < 0) {
		make_parents(path);
		fd = openat(root, path, flags, 0644);
	}
	must(fd >= 0 && write(fd, bytes, size) == (ssize_t)size && !close(fd), path);
}

static void put(const char *dir, const char *name, const char *line)
{
	put_bytes(text_of("%s/%s", dir, name), text_of("%s\n", line), strlen(line) + 1);
}

static void put_link(const char *path, const char *target)
{
	make_parents(path);
	must(!symlinkat(target, root, path) || errno == EEXIST, path);
}

static const char *in_fours(const uint8_t *bytes, size_t size)
{
	const char *text = text_of("%02x%02x", bytes[0], bytes[1]);

	for (size_t at = 2; at < size; at += 2)
		text = text_of("%s:%02x%02x", text, bytes[at], bytes[at + 1]);
	return text;
}

static void put_port(const struct machine *machine, uint8_t device, const char *dir)
{
	static const char *const fixed[][2] = {
		{ "state", "4: ACTIVE" },	   { "phys_state", "5: LinkUp" },
		{ "link_layer", "Ethernet" },	   { "pkeys/0", "0xffff" },
		{ "rate", "100 Gb/sec (4X EDR)" }, { "lid", "0x0" },
	};
	const struct description *description = &machine->description;
	const char *port = text_of("%s/ports/1", dir);

	for (size_t i = 0; i < ARRAY_SIZE(fixed); i++)
		put(port, fixed[i][0], fixed[i][1]);
	for (uint32_t index = 0;
	     index < address_gid_index(description, device, NO_ADDRESS) + SPARE_GIDS; index++) {
		uint8_t address = address_at(description, device, index);
		struct gid gid =
			address == NO_ADDRESS ? (struct gid){ 0 } : description->addresses[address];

		put(port, text_of("gids/%u", index), in_fours(gid.bytes, sizeof(gid)));
		put(port, text_of("gid_attrs/types/%u", index), "RoCE v2");
		if (address != NO_ADDRESS)
			put(port, text_of("gid_attrs/ndevs/%u", index),
			    machine->interface_of[address]);
	}
}

/* The shim's DMA guard reads the device tree node of a card's PCI host controller. */
static void put_host_controller(void)
{
	put_bytes("sys/" DEVICE_TREE_NODE "/dma-coherent", "", 0);
	put_link("sys/" PCI_DIRECTORY "/of_node", "../../" DEVICE_TREE_NODE);
}

/* As in Linux, the device's directory lies in its PCI function's, where UCX looks for the card's identity. */
static void put_pci_function(const struct card *card, uint8_t device, const char *name)
{
	const char *address = text_of("0000:ff:%02x.0", device);
	const char *below_sys = text_of(PCI_DIRECTORY "/pci0000:ff/%s", address),
		   *dir = text_of("sys/%s", below_sys);

	put_host_controller();
	put(dir, "vendor", text_of("0x%04x", card->pci_vendor));
	put(dir, "device", text_of("0x%04x", card->pci_device));
	put(dir, "modalias",
	    text_of("pci:v%08Xd%08Xsv%08Xsd00000000bc02sc00i00", card->pci_vendor, card->pci_device,
		    card->pci_vendor));
	put(dir, "numa_node", "-1");
	put_link(text_of("%s/infiniband/%s/device", dir, name), text_of("../../../%s", address));
	put_link(text_of("sys/class/infiniband/%s", name),
		 text_of("../../%s/infiniband/%s", below_sys, name));
}

static void put_device(const struct machine *machine, uint8_t device)
{
	const struct card *card = card_at(machine->description.nic);
	const char *name = text_of("%s%u", card->device_name, device),
		   *dir = text_of("sys/class/infiniband/%s", name);
	const char *verbs = text_of("sys/class/infiniband_verbs/uverbs%u", device);
	const char *interface = machine->interface_of[address_at(&machine->description, device, 0)];
	uint8_t guid[8];

	for (size_t i = 0; i < sizeof(guid); i++)
		guid[i] = (uint8_t)(device_guid(device) >> (56 - 8 * i));
	if (card->pci_vendor)
		put_pci_function(card, device, name);
	put(dir, "node_type", "1: CA");
	put(dir, "node_guid", in_fours(guid, sizeof(guid)));
	put(dir, "sys_image_guid", in_fours(guid, sizeof(guid)));
	put(dir, "node_desc", "verbshim");
	put_link(text_of("%s/device/driver", dir), text_of("/sys/module/%s", card->driver));
	put_link(text_of("%s/device/net/%s", dir, interface),
		 text_of("/sys/class/net/%s", interface));
	put_port(machine, device, dir);
	put(verbs, "ibdev", name);
	put(verbs, "abi_version", text_of("%u", card->abi_version));
	put(verbs, "dev", node_numbers);
	put_link(text_of("dev/infiniband/uverbs%u", device), "/dev/null");
}

/* The description comes last, so a fabric that has it is whole. */
static void put_all(const struct fabric_request *request)
{
	uint8_t devices = request->devices ? request->devices : 1;
	struct machine machine;

	machine_describe(&machine, devices);
	machine.description.nic = request->nic;
	for (uint8_t device = 0; device < devices; device++)
		put_device(&machine, device);
	put("sys/class", "infiniband_verbs/abi_version", "6");
	put("sys/class", "misc/rdma_cm/abi_version", "4");
	put_link("dev/infiniband/rdma_cm", "/dev/null");
	make_parents(EMPTY_DIRECTORY "/");
	put_bytes(DESCRIPTION_FILE, &machine.description, sizeof(machine.description));
}

const struct card *sysfs_create(const char *fabric, const struct fabric_request *request)
{
	struct description description;
	int locks;

	node_numbers = request->is_emulated ? ANY_DEVICE : NULL_DEVICE;
	root = open(fabric, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
	locks = root < 0 ? -1 : openat(root, LOCKS_FILE, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
	if (locks < 0 || flock(locks, LOCK_EX))
		die("can't use the fabric in %s: %s", fabric, strerror(errno));
	if (faccessat(root, DESCRIPTION_FILE, F_OK, 0))
		put_all(request);
	if (description_read(root, &description) || !card_at(description.nic))
		die("the fabric in %s is damaged, or of another release", fabric);
	if (request->devices && request->devices != description.device_count)
		die("that fabric is running, with --devices %u", description.device_count);
	if (request->has_nic && request->nic != description.nic)
		die("that fabric is running, with --nic %s", card_at(description.nic)->name);
	close(locks);
	close(root);
	return card_at(description.nic);
}

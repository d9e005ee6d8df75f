// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/* The parts of sysfs and /dev that libraries and scripts read. */
#include "run/sysfs.h"

#include <unistd.h>

#include "base/settings.h"
#include "fabric/port.h"
#include "nic/counters.h"
#include "nic/nics.h"
#include "run/die.h"
#include "run/files.h"

/* libibverbs compares the first with what fstat() says, in which qemu-sparc64 misplaces it; and not the second. */
#define NULL_DEVICE "1:3"
#define ANY_DEVICE "0:0"

#define VIRTUAL_DEVICES "sys/devices/virtual"
#define PCI_BUS "sys/" PCI_DIRECTORY "/pci0000:ff"
#define PCI_DRIVERS "sys/" PCI_DIRECTORY "/drivers"

enum { PCI_CLASS_ETHERNET = 0x0200, PCI_CLASS_INFINIBAND = 0x0207 };
enum { UCMA_ABI_VERSION = 4 };

static int root;

static void put(const char *dir, const char *name, const char *line)
{
	put_bytes(root, text_of("%s/%s", dir, name), text_of("%s\n", line), strlen(line) + 1);
}

/*
 * The link is relative, so it leads to the fabric's file and not the machine's. As Linux's, it climbs only
 * to the directory that the two share. No link is in `dir`'s path.
 */
static void put_relative_link(const char *dir, const char *name, const char *target)
{
	size_t shared = 0;
	const char *way;

	for (size_t at = 0; dir[at] && dir[at] == target[at]; at++)
		if (dir[at] == '/')
			shared = at;
	way = target + shared + 1;
	for (const char *slash = dir + shared; slash; slash = strchr(slash + 1, '/'))
		way = text_of("../%s", way);
	put_link(root, text_of("%s/%s", dir, name), way);
}

static const char *in_fours(const uint8_t *bytes, size_t size)
{
	const char *text = text_of("%02x%02x", bytes[0], bytes[1]);

	for (size_t at = 2; at < size; at += 2)
		text = text_of("%s:%02x%02x", text, bytes[at], bytes[at + 1]);
	return text;
}

static void put_gids(const struct machine *machine, uint8_t device, const char *port)
{
	const struct description *description = &machine->description;
	bool is_ethernet = port_traits_of(description->link)->link_layer == LINK_LAYER_ETHERNET;

	for (uint32_t index = 0; index < port_gid_tbl_len(description, device); index++) {
		uint8_t address = address_at(description, device, index);
		struct gid gid = address == NO_ADDRESS ? (struct gid){ 0 } :
							 address_gid(description, address);

		put(port, text_of("gids/%u", index), in_fours(gid.bytes, sizeof(gid)));
		put(port, text_of("gid_attrs/types/%u", index),
		    description->link == LINK_ROCE ? "RoCE v2" : "IB/RoCE v1");
		if (address != NO_ADDRESS && is_ethernet)
			put(port, text_of("gid_attrs/ndevs/%u", index),
			    machine->interface_of[address]);
	}
}

static void put_port(const struct machine *machine, uint8_t device, const char *port)
{
	static const char *const link_layers[] = { [LINK_LAYER_UNSPECIFIED] = "Unknown",
						   [LINK_LAYER_INFINIBAND] = "InfiniBand",
						   [LINK_LAYER_ETHERNET] = "Ethernet" };
	const struct port_traits *traits = port_traits_of(machine->description.link);

	put(port, "state", "4: ACTIVE");
	put(port, "phys_state", "5: LinkUp");
	put(port, "rate", "100 Gb/sec (4X EDR)");
	put(port, "link_layer", link_layers[traits->link_layer]);
	put(port, "cap_mask", text_of("0x%08x", traits->port_cap_flags));
	put(port, "lid", text_of("0x%x", device_lid(&machine->description, device)));
	put(port, "lid_mask_count", text_of("%u", traits->lmc));
	put(port, "sm_lid", text_of("0x%x", traits->sm_lid));
	put(port, "sm_sl", "0");
	if (traits->pkey_tbl_len)
		put(port, "pkeys/0", text_of("0x%04x", IB_DEFAULT_PKEY));
	put_gids(machine, device, port);
}

/* The shim's DMA guard reads the device tree node of a card's PCI host controller. */
static void put_host_controller(const struct card *card)
{
	put_bytes(root, "sys/" DEVICE_TREE_NODE "/dma-coherent", "", 0);
	put_relative_link("sys/" PCI_DIRECTORY, "of_node", "sys/" DEVICE_TREE_NODE);
	put_directory(root, text_of(PCI_DRIVERS "/%s", card->driver));
}

/* A function on no NUMA node is near every CPU. The mask is in words of 32 bits. */
static void put_local_cpus(const char *dir)
{
	unsigned int last = (unsigned int)max(sysconf(_SC_NPROCESSORS_CONF), 1) - 1;
	const char *mask = text_of("%x", UINT32_MAX >> (31 - last % 32));

	for (unsigned int words = last / 32; words; words--)
		mask = text_of("%s,ffffffff", mask);
	put(dir, "local_cpus", mask);
	put(dir, "local_cpulist", last ? text_of("0-%u", last) : "0");
}

static void put_pci_function(const struct card *card, enum link_type link, const char *dir)
{
	unsigned int class = link == LINK_INFINIBAND ? PCI_CLASS_INFINIBAND : PCI_CLASS_ETHERNET;

	put(dir, "vendor", text_of("0x%04x", card->pci_vendor));
	put(dir, "device", text_of("0x%04x", card->pci_device));
	put(dir, "subsystem_vendor", text_of("0x%04x", card->pci_vendor));
	put(dir, "subsystem_device", "0x0000");
	put(dir, "revision", "0x00");
	put(dir, "class", text_of("0x%04x00", class));
	put(dir, "modalias",
	    text_of("pci:v%08Xd%08Xsv%08Xsd00000000bc%02Xsc%02Xi00", card->pci_vendor,
		    card->pci_device, card->pci_vendor, class >> 8, class & 0xff));
	put(dir, "numa_node", "-1");
	put(dir, "uevent",
	    text_of("DRIVER=%s\nPCI_CLASS=%X00\nPCI_ID=%04X:%04X\nPCI_SUBSYS_ID=%04X:0000\nPCI_SLOT_NAME=%s",
		    card->driver, class, card->pci_vendor, card->pci_device, card->pci_vendor,
		    strrchr(dir, '/') + 1));
	put_local_cpus(dir);

	/* UCX and NCCL cap a port's bandwidth at its bus's, so this is enough for the port's rate. */
	put(dir, "current_link_speed", "8.0 GT/s PCIe");
	put(dir, "current_link_width", "16");
	put(dir, "max_link_speed", "8.0 GT/s PCIe");
	put(dir, "max_link_width", "16");
}

/* A port without IP addresses in its GIDs has them only here, as IPoIB's. EFA has none. */
static void put_interfaces(const struct machine *machine, uint8_t device, const char *parent)
{
	const struct description *description = &machine->description;

	for (uint8_t address = 0; address < description->address_count; address++) {
		const char *interface = machine->interface_of[address];

		if (description->device_of[address] != device || description->link == LINK_EFA)
			continue;
		put_link(root, text_of("%s/net/%s", parent, interface),
			 text_of("/sys/class/net/%s", interface));
		if (description->link == LINK_ROCE)
			break;
	}
}

static void put_identity(enum link_type link, uint8_t device, const char *dir)
{
	static const char *const node_types[] = {
		[IB_NODE_CA] = "CA", [IB_NODE_RNIC] = "RNIC", [IB_NODE_UNSPECIFIED] = "unspecified"
	};
	enum ib_node_type type = port_traits_of(link)->node_type;
	uint8_t guid[8];

	for (size_t i = 0; i < sizeof(guid); i++)
		guid[i] = (uint8_t)(device_guid(device) >> (56 - 8 * i));
	put(dir, "node_type", text_of("%u: %s", type, node_types[type]));
	put(dir, "node_guid", in_fours(guid, sizeof(guid)));
	put(dir, "sys_image_guid", in_fours(guid, sizeof(guid)));
	put(dir, "node_desc", "verbshim");
	put(dir, "fw_ver", "");
}

/* What Linux's driver core gives to each device of a class. variables is the text of its uevent. */
static void put_class_device(const char *class, const char *dir, const char *variables)
{
	put_relative_link(text_of("sys/class/%s", class), strrchr(dir, '/') + 1, dir);
	put_relative_link(dir, "subsystem", text_of("sys/class/%s", class));
	put(dir, "uevent", variables);
	put(dir, "power/control", "auto");
	put(dir, "power/runtime_status", "unsupported");
	put(dir, "power/runtime_active_time", "0");
	put(dir, "power/runtime_suspended_time", "0");
}

/* The device behind a node of /dev/infiniband. numbers is "MAJOR:MINOR". */
static void put_node(const char *class, const char *dir, uint32_t abi_version, const char *numbers)
{
	const char *name = strrchr(dir, '/') + 1, *minor = strchr(numbers, ':') + 1;

	put_class_device(class, dir,
			 text_of("MAJOR=%.*s\nMINOR=%s\nDEVNAME=infiniband/%s\nDEVMODE=0666",
				 (int)(minor - 1 - numbers), numbers, minor, name));
	put(dir, "abi_version", text_of("%u", abi_version));
	put(dir, "dev", numbers);
	put_link(root, text_of("dev/infiniband/%s", name), "/dev/null");
}

/* A counter's file gets its value as it is opened: see uapi/counter_files.h. */
static void put_counters(const struct card *card, const char *dir)
{
	for_each_counter_group(group, card) {
		const char *path = text_of("%s/%s", dir, group->path);

		for_each_counter(counter, group)
			put(path, counter->name, "0");
		if (strstr(group->path, DEVICE_HW_COUNTERS))
			put(path, "lifespan", "0");
	}
}

static void put_device(const struct machine *machine, uint8_t device, const char *node_numbers)
{
	const struct card *card = card_at(machine->description.nic);
	const char *name = text_of("%s%u", card->device_name, device);
	const char *address = text_of("0000:ff:%02x.0", device);

	/* As in Linux, the device's directory lies in its PCI function's, where UCX looks for the card's identity. */
	const char *home = card->pci_vendor ? text_of(PCI_BUS "/%s", address) : VIRTUAL_DEVICES;
	const char *dir = text_of("%s/infiniband/%s", home, name);
	const char *verbs = text_of("%s/infiniband_verbs/uverbs%u", home, device);
	const char *parent = card->pci_vendor ? home : text_of("%s/device", dir);

	if (card->pci_vendor) {
		put_pci_function(card, machine->description.link, parent);
		put_link(root, text_of("%s/device", dir), text_of("../../../%s", address));
		put_link(root, text_of("%s/device", verbs), text_of("../../../%s", address));
	} else {
		if (machine->description.link == LINK_ROCE)
			put(dir, "parent",
			    machine->interface_of[address_at(&machine->description, device, 0)]);
		put_relative_link(verbs, "device", parent);
	}
	put_class_device("infiniband", dir, text_of("NAME=%s", name));
	put_identity(machine->description.link, device, dir);
	for (const struct sysfs_attr *each = card->attributes; each && each->path; each++)
		put(dir, each->path, each->line);
	put_port(machine, device, text_of("%s/ports/1", dir));
	put_counters(card, dir);
	put_relative_link(parent, "driver", text_of(PCI_DRIVERS "/%s", card->driver));
	put_interfaces(machine, device, parent);
	put_node("infiniband_verbs", verbs, card->abi_version, node_numbers);
	put(verbs, "ibdev", name);
}

void sysfs_create(int directory, const struct machine *machine, bool is_emulated)
{
	const char *node_numbers = is_emulated ? ANY_DEVICE : NULL_DEVICE;

	root = directory;
	put_host_controller(card_at(machine->description.nic));
	for (uint8_t device = 0; device < machine->description.device_count; device++)
		put_device(machine, device, node_numbers);
	put("sys/class", "infiniband_verbs/abi_version", "6");
	put_node("misc", VIRTUAL_DEVICES "/misc/rdma_cm", UCMA_ABI_VERSION, node_numbers);
}

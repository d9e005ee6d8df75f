// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/* The parts of sysfs and /dev that libraries and scripts read, but for those of uapi/machine_view.c. */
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

static void put_port(const struct description *description, const char *port)
{
	static const char *const link_layers[] = { [LINK_LAYER_UNSPECIFIED] = "Unknown",
						   [LINK_LAYER_INFINIBAND] = "InfiniBand",
						   [LINK_LAYER_ETHERNET] = "Ethernet" };
	const struct port_traits *traits = port_traits_of(description->link);

	put(port, "state", "4: ACTIVE");
	put(port, "phys_state", "5: LinkUp");
	put(port, "rate", "100 Gb/sec (4X EDR)");
	put(port, "link_layer", link_layers[traits->link_layer]);
	put(port, "cap_mask", text_of("0x%08x", traits->port_cap_flags));
	put(port, "lid_mask_count", text_of("%u", traits->lmc));
	put(port, "sm_lid", text_of("0x%x", traits->sm_lid));
	put(port, "sm_sl", "0");
	if (traits->pkey_tbl_len)
		put(port, "pkeys/0", text_of("0x%04x", IB_DEFAULT_PKEY));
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

static void put_identity(enum link_type link, const char *dir)
{
	static const char *const node_types[] = {
		[IB_NODE_CA] = "CA", [IB_NODE_RNIC] = "RNIC", [IB_NODE_UNSPECIFIED] = "unspecified"
	};
	enum ib_node_type type = port_traits_of(link)->node_type;

	put(dir, "node_type", text_of("%u: %s", type, node_types[type]));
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

static void put_device(const struct description *description, uint8_t device,
		       const char *node_numbers)
{
	const struct card *card = card_at(description->nic);
	const char *name = text_of("%s%u", card->device_name, device);
	const char *address = text_of("0000:ff:%02x.0", device);

	/* As in Linux, the device's directory lies in its PCI function's, where UCX looks for the card's identity. */
	const char *home = card->pci_vendor ? text_of(PCI_BUS "/%s", address) : VIRTUAL_DEVICES;
	const char *dir = text_of("%s/infiniband/%s", home, name);
	const char *verbs = text_of("%s/infiniband_verbs/uverbs%u", home, device);
	const char *parent = card->pci_vendor ? home : text_of("%s/device", dir);

	if (card->pci_vendor) {
		put_pci_function(card, description->link, parent);
		put_link(root, text_of("%s/device", dir), text_of("../../../%s", address));
		put_link(root, text_of("%s/device", verbs), text_of("../../../%s", address));
	} else {
		put_relative_link(verbs, "device", parent);
	}
	put_class_device("infiniband", dir, text_of("NAME=%s", name));
	put_identity(description->link, dir);
	for (const struct sysfs_attr *each = card->attributes; each && each->path; each++)
		put(dir, each->path, each->line);
	put_port(description, text_of("%s/ports/1", dir));
	put_counters(card, dir);
	put_relative_link(parent, "driver", text_of(PCI_DRIVERS "/%s", card->driver));
	put_node("infiniband_verbs", verbs, card->abi_version, node_numbers);
	put(verbs, "ibdev", name);
}

void sysfs_create(int directory, const struct description *description, bool is_emulated)
{
	const char *node_numbers = is_emulated ? ANY_DEVICE : NULL_DEVICE;

	root = directory;
	put_host_controller(card_at(description->nic));
	for (uint8_t device = 0; device < description->device_count; device++)
		put_device(description, device, node_numbers);
	put("sys/class", "infiniband_verbs/abi_version", "6");
	put_node("misc", VIRTUAL_DEVICES "/misc/rdma_cm", UCMA_ABI_VERSION, node_numbers);
}

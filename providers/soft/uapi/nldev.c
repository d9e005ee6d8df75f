// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/* The answers come from the fabric's sysfs, so the two agree, and a process need not open a device to ask. */
#include "uapi/nldev.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "nic/nics.h"

/* From <rdma/rdma_netlink.h>, which has most of them only from Linux 5.3 on. */
enum nldev_command { NLDEV_CMD_GET = 1, NLDEV_CMD_SYS_GET = 6, NLDEV_CMD_GET_CHARDEV = 15 };

enum nldev_attribute {
	NLDEV_DEV_INDEX = 1,
	NLDEV_DEV_NAME = 2,
	NLDEV_PORT_INDEX = 3,
	NLDEV_CAP_FLAGS = 4,
	NLDEV_NODE_GUID = 6,
	NLDEV_SYS_IMAGE_GUID = 7,
	NLDEV_DEV_NODE_TYPE = 14,
	NLDEV_SYS_NETNS_MODE = 66,
	NLDEV_DEV_PROTOCOL = 67,
	NLDEV_CHARDEV_TYPE = 69,
	NLDEV_CHARDEV_NAME = 70,
	NLDEV_CHARDEV_ABI = 71,
	NLDEV_CHARDEV = 72,
	NLDEV_UVERBS_DRIVER_ID = 73,
	NLDEV_SYS_COPY_ON_FORK = 93,
};

enum { NLDEV_NODE_IB_CA = 1, NLDEV_NODE_RNIC = 4, NLDEV_CHARDEV_TYPE_SIZE = 32 };

#define NLDEV_UVERBS "/sys/class/infiniband_verbs/uverbs%u/"
#define NLDEV_IBDEV "/sys/class/infiniband/%s/"

struct nldev_text {
	char text[64];
};

/* A device's index is the number of its uverbs file. */
struct nldev_device {
	uint32_t index;
	struct nldev_text name;
	const struct card *card;
};

/* Returns the first line of a file of sysfs, which is empty if there is no such file. */
PRINTF(2)
static struct nldev_text nldev_read(const struct nl_request *request, const char *format, ...)
{
	struct nldev_text line = { "" };
	va_list arguments;
	char path[160];

	va_start(arguments, format);
	vsnprintf(path, sizeof(path), format, arguments);
	va_end(arguments);
	request->client->read_sysfs(path, line.text, sizeof(line.text) - 1);
	line.text[strcspn(line.text, "\n")] = '\0';
	return line;
}

static uint32_t nldev_number(struct nldev_text line)
{
	return (uint32_t)strtoul(line.text, NULL, 10);
}

static uint64_t nldev_guid(struct nldev_text line)
{
	uint64_t guid = 0;

	for (char *group = line.text; group; group = strchr(group, ':')) {
		group += *group == ':';
		guid = guid << 16 | strtoul(group, NULL, 16);
	}
	return guid;
}

/* From "MAJOR:MINOR", as Linux's huge_encode_dev(). */
static uint64_t nldev_cdev(struct nldev_text line)
{
	char *colon;
	uint64_t major = strtoul(line.text, &colon, 10);
	uint64_t minor = *colon ? strtoul(colon + 1, NULL, 10) : 0;

	return minor >> 8 << 20 | major << 8 | (minor & UINT8_MAX);
}

static bool nldev_find(const struct nl_request *request, uint32_t index,
		       struct nldev_device *device)
{
	device->index = index;
	device->name = nldev_read(request, NLDEV_UVERBS "ibdev", index);
	for (size_t row = 0; (device->card = card_at(row)); row++)
		if (!strncmp(device->name.text, device->card->device_name,
			     strlen(device->card->device_name)))
			return true;
	return false;
}

/* The device that the request names. */
static bool nldev_find_named(const struct nl_request *request, struct nldev_device *device)
{
	uint32_t index;

	return !nl_get_u32(request, NLDEV_DEV_INDEX, &index) && nldev_find(request, index, device);
}

static void nldev_put_device(struct nl_request *request, const struct nldev_device *device)
{
	const char *name = device->name.text;
	uint32_t node_type = nldev_number(nldev_read(request, NLDEV_IBDEV "node_type", name));
	struct nldev_text link = nldev_read(request, NLDEV_IBDEV "ports/1/link_layer", name);

	nl_start_entry(request);
	NL_PUT(request, NLDEV_DEV_INDEX, uint32_t, device->index);
	nl_put_string(request, NLDEV_DEV_NAME, name);
	NL_PUT(request, NLDEV_PORT_INDEX, uint32_t, PORT_NUM);
	NL_PUT(request, NLDEV_CAP_FLAGS, uint64_t, device->card->device_cap_flags);
	NL_PUT(request, NLDEV_NODE_GUID, uint64_t,
	       nldev_guid(nldev_read(request, NLDEV_IBDEV "node_guid", name)));
	NL_PUT(request, NLDEV_SYS_IMAGE_GUID, uint64_t,
	       nldev_guid(nldev_read(request, NLDEV_IBDEV "sys_image_guid", name)));
	NL_PUT(request, NLDEV_DEV_NODE_TYPE, uint8_t, (uint8_t)node_type);
	if (node_type == NLDEV_NODE_RNIC)
		nl_put_string(request, NLDEV_DEV_PROTOCOL, "iw");
	else if (node_type == NLDEV_NODE_IB_CA)
		nl_put_string(request, NLDEV_DEV_PROTOCOL,
			      strcmp(link.text, "Ethernet") != 0 ? "ib" : "roce");
}

static int nldev_get(struct nl_request *request)
{
	struct nldev_device device;

	if (!nldev_find_named(request, &device))
		return EINVAL;
	nldev_put_device(request, &device);
	return 0;
}

/* A fabric has a device, so none means that this user can't read it. libibverbs then tries sysfs, which says why. */
static int nldev_dump_devices(struct nl_request *request)
{
	struct nldev_device device;
	uint32_t index = 0;

	while (nldev_find(request, index++, &device))
		nldev_put_device(request, &device);
	return device.index ? 0 : EACCES;
}

/* Every node has the numbers of the first. */
static void nldev_put_chardev(struct nl_request *request, const char *name, struct nldev_text abi)
{
	nl_start_entry(request);
	NL_PUT(request, NLDEV_CHARDEV, uint64_t,
	       nldev_cdev(nldev_read(request, NLDEV_UVERBS "dev", 0)));
	NL_PUT(request, NLDEV_CHARDEV_ABI, uint64_t, nldev_number(abi));
	nl_put_string(request, NLDEV_CHARDEV_NAME, name);
}

static int nldev_get_chardev(struct nl_request *request)
{
	char type[NLDEV_CHARDEV_TYPE_SIZE], name[sizeof("uverbs4294967295")];
	struct nldev_device device;
	struct nldev_text abi;

	if (nl_get_string(request, NLDEV_CHARDEV_TYPE, type, sizeof(type)))
		return EINVAL;
	if (!strcmp(type, "rdma_cm")) {
		abi = nldev_read(request, "/sys/class/misc/rdma_cm/abi_version");
		if (!*abi.text)
			return ENOENT;
		nldev_put_chardev(request, type, abi);
		return 0;
	}
	if (strcmp(type, "uverbs") != 0)
		return ENOENT;
	if (!nldev_find_named(request, &device))
		return EINVAL;
	snprintf(name, sizeof(name), "uverbs%u", device.index);
	nldev_put_chardev(request, name,
			  nldev_read(request, NLDEV_UVERBS "abi_version", device.index));
	NL_PUT(request, NLDEV_UVERBS_DRIVER_ID, uint32_t, device.card->driver_id);
	return 0;
}

/* The device reaches memory through the program's own addresses, so a fork() takes no page from it. */
static int nldev_sys_get(struct nl_request *request)
{
	nl_start_entry(request);
	NL_PUT(request, NLDEV_SYS_NETNS_MODE, uint8_t, true);
	NL_PUT(request, NLDEV_SYS_COPY_ON_FORK, uint8_t, true);
	return 0;
}

int nldev_run(struct nl_request *request, uint32_t command)
{
	static const struct nldev_method {
		int (*get)(struct nl_request *request), (*dump)(struct nl_request *request);
	} methods[] = {
		[NLDEV_CMD_GET] = { nldev_get, nldev_dump_devices },
		[NLDEV_CMD_SYS_GET] = { nldev_sys_get, NULL },
		[NLDEV_CMD_GET_CHARDEV] = { nldev_get_chardev, NULL },
	};
	int (*run)(struct nl_request * request);

	if (command >= ARRAY_SIZE(methods) || (!methods[command].get && !methods[command].dump))
		return EOPNOTSUPP;
	run = nl_is_dump(request) ? methods[command].dump : methods[command].get;
	return run && nl_is_well_formed(request) ? run(request) : EINVAL;
}

// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/* The answers come from the fabric's sysfs, so the two agree, and a process need not open a device to ask. */
#include "uapi/nldev.h"

#include <net/if.h>
#include <stdio.h>
#include <stdlib.h>

#include "fabric/port.h"
#include "uapi/nldev_res.h"
#include "uapi/nldev_stat.h"

enum { NLDEV_CHARDEV_TYPE_SIZE = 32 };

static uint32_t nldev_number(struct nldev_text line)
{
	return (uint32_t)strtoul(line.text, NULL, 0);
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

static int nldev_put_device(struct nl_request *request, const struct nldev_device *device)
{
	const char *name = device->name.text;
	uint32_t node_type = nldev_number(nldev_read(request, NLDEV_IBDEV "node_type", name));
	struct nldev_text link = nldev_read(request, NLDEV_PORT "link_layer", name);
	struct nldev_text firmware = nldev_read(request, NLDEV_IBDEV "fw_ver", name);

	nldev_start(request, device);
	NL_PUT(request, NLDEV_PORT_INDEX, uint32_t, PORT_NUM);
	NL_PUT(request, NLDEV_CAP_FLAGS, uint64_t, card_cap_flags_ex(device->card));
	if (*firmware.text)
		nl_put_string(request, NLDEV_FW_VERSION, firmware.text);
	NL_PUT(request, NLDEV_NODE_GUID, uint64_t,
	       nldev_guid(nldev_read(request, NLDEV_IBDEV "node_guid", name)));
	NL_PUT(request, NLDEV_SYS_IMAGE_GUID, uint64_t,
	       nldev_guid(nldev_read(request, NLDEV_IBDEV "sys_image_guid", name)));
	NL_PUT(request, NLDEV_DEV_NODE_TYPE, uint8_t, (uint8_t)node_type);
	NL_PUT(request, NLDEV_DEV_DIM, uint8_t, false);
	if (node_type == IB_NODE_RNIC)
		nl_put_string(request, NLDEV_DEV_PROTOCOL, "iw");
	else if (node_type == IB_NODE_CA)
		nl_put_string(request, NLDEV_DEV_PROTOCOL,
			      strcmp(link.text, "Ethernet") != 0 ? "ib" : "roce");
	return 0;
}

static uint32_t nldev_port_number(const struct nl_request *request,
				  const struct nldev_device *device, const char *file)
{
	return nldev_number(nldev_read(request, NLDEV_PORT "%s", device->name.text, file));
}

static void nldev_put_subnet(struct nl_request *request, const struct nldev_device *device)
{
	struct nldev_text prefix = nldev_read(request, NLDEV_PORT "gids/0", device->name.text);

	prefix.text[strlen("fe80:0000:0000:0000")] = '\0';
	NL_PUT(request, NLDEV_CAP_FLAGS, uint64_t, nldev_port_number(request, device, "cap_mask"));
	NL_PUT(request, NLDEV_SUBNET_PREFIX, uint64_t, nldev_guid(prefix));
	NL_PUT(request, NLDEV_LID, uint32_t, nldev_port_number(request, device, "lid"));
	NL_PUT(request, NLDEV_SM_LID, uint32_t, nldev_port_number(request, device, "sm_lid"));
	NL_PUT(request, NLDEV_LMC, uint8_t,
	       (uint8_t)nldev_port_number(request, device, "lid_mask_count"));
}

static int nldev_put_port(struct nl_request *request, const struct nldev_device *device)
{
	const char *name = device->name.text;
	struct nldev_text link = nldev_read(request, NLDEV_PORT "link_layer", name);
	struct nldev_text netdev = nldev_read(request, NLDEV_PORT "gid_attrs/ndevs/0", name);
	uint32_t netdev_index = *netdev.text ? if_nametoindex(netdev.text) : 0;

	if (!nl_is_dump(request) && !nldev_names_port(request))
		return EINVAL;
	nldev_start(request, device);
	NL_PUT(request, NLDEV_PORT_INDEX, uint32_t, PORT_NUM);
	if (!strcmp(link.text, "InfiniBand"))
		nldev_put_subnet(request, device);
	NL_PUT(request, NLDEV_PORT_STATE, uint8_t,
	       (uint8_t)nldev_port_number(request, device, "state"));
	NL_PUT(request, NLDEV_PORT_PHYS_STATE, uint8_t,
	       (uint8_t)nldev_port_number(request, device, "phys_state"));
	if (netdev_index) {
		NL_PUT(request, NLDEV_NDEV_INDEX, uint32_t, netdev_index);
		nl_put_string(request, NLDEV_NDEV_NAME, netdev.text);
	}
	return 0;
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
	if (nldev_find_named(request, &device))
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

/* A fabric has a device, so none means that this user can't read it. libibverbs then tries sysfs, which says why. */
static int nldev_run_on_each(struct nl_request *request, nldev_method *method)
{
	struct nldev_device device;
	int error = 0;

	for (uint32_t index = 0; !error && nldev_find(request, index, &device); index++)
		error = method(request, &device);
	return error || device.index ? error : EACCES;
}

enum nldev_scope { OF_NAMED_DEVICE, DUMPS_EACH_DEVICE, HAS_NO_DUMP };

int nldev_run(struct nl_request *request)
{
	static const struct {
		nldev_method *run;
		enum nldev_scope scope;
	} methods[] = {
		[NLDEV_CMD_GET] = { nldev_put_device, DUMPS_EACH_DEVICE },
		[NLDEV_CMD_PORT_GET] = { nldev_put_port, OF_NAMED_DEVICE },
		[NLDEV_CMD_RES_GET] = { nldev_put_summary, DUMPS_EACH_DEVICE },
		[NLDEV_CMD_RES_QP_GET] = { nldev_put_resources, OF_NAMED_DEVICE },
		[NLDEV_CMD_RES_CM_ID_GET] = { nldev_put_resources, OF_NAMED_DEVICE },
		[NLDEV_CMD_RES_CQ_GET] = { nldev_put_resources, OF_NAMED_DEVICE },
		[NLDEV_CMD_RES_MR_GET] = { nldev_put_resources, OF_NAMED_DEVICE },
		[NLDEV_CMD_RES_PD_GET] = { nldev_put_resources, OF_NAMED_DEVICE },
		[NLDEV_CMD_RES_CTX_GET] = { nldev_put_resources, OF_NAMED_DEVICE },
		[NLDEV_CMD_RES_SRQ_GET] = { nldev_put_resources, OF_NAMED_DEVICE },
		[NLDEV_CMD_STAT_GET] = { nldev_put_stats, OF_NAMED_DEVICE },
		[NLDEV_CMD_STAT_GET_STATUS] = { nldev_put_stat_status, HAS_NO_DUMP },
	};
	uint32_t command = nl_command(request);
	bool is_dump = nl_is_dump(request);
	struct nldev_device device;

	if (command == NLDEV_CMD_SYS_GET || command == NLDEV_CMD_GET_CHARDEV) {
		if (is_dump || !nl_is_well_formed(request))
			return EINVAL;
		return command == NLDEV_CMD_SYS_GET ? nldev_sys_get(request) :
						      nldev_get_chardev(request);
	}
	if (command >= ARRAY_SIZE(methods) || !methods[command].run)
		return EOPNOTSUPP;
	if (!nl_is_well_formed(request) || (is_dump && methods[command].scope == HAS_NO_DUMP))
		return EINVAL;
	if (is_dump && methods[command].scope == DUMPS_EACH_DEVICE)
		return nldev_run_on_each(request, methods[command].run);
	return nldev_find_named(request, &device) ? EINVAL : methods[command].run(request, &device);
}

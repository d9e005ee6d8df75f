/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* What all of nldev's commands share: their numbers, and the device that a request names. */
#ifndef SOFT_UAPI_NLDEV_DEVICE_H
#define SOFT_UAPI_NLDEV_DEVICE_H

#include "core/nic.h"
#include "uapi/nlmsg.h"

/* From <rdma/rdma_netlink.h>, which has most of them only from Linux 5.3 on. */
enum nldev_command {
	NLDEV_CMD_GET = 1,
	NLDEV_CMD_PORT_GET = 5,
	NLDEV_CMD_SYS_GET = 6,
	NLDEV_CMD_RES_GET = 9,
	NLDEV_CMD_RES_QP_GET = 10,
	NLDEV_CMD_RES_CM_ID_GET = 11,
	NLDEV_CMD_RES_CQ_GET = 12,
	NLDEV_CMD_RES_MR_GET = 13,
	NLDEV_CMD_RES_PD_GET = 14,
	NLDEV_CMD_GET_CHARDEV = 15,
	NLDEV_CMD_STAT_GET = 17,
	NLDEV_CMD_RES_CTX_GET = 22,
	NLDEV_CMD_RES_SRQ_GET = 23,
	NLDEV_CMD_STAT_GET_STATUS = 24,
};

enum nldev_attribute {
	NLDEV_DEV_INDEX = 1,
	NLDEV_DEV_NAME = 2,
	NLDEV_PORT_INDEX = 3,
	NLDEV_CAP_FLAGS = 4,
	NLDEV_FW_VERSION = 5,
	NLDEV_NODE_GUID = 6,
	NLDEV_SYS_IMAGE_GUID = 7,
	NLDEV_SUBNET_PREFIX = 8,
	NLDEV_LID = 9,
	NLDEV_SM_LID = 10,
	NLDEV_LMC = 11,
	NLDEV_PORT_STATE = 12,
	NLDEV_PORT_PHYS_STATE = 13,
	NLDEV_DEV_NODE_TYPE = 14,
	NLDEV_RES_SUMMARY = 15,
	NLDEV_RES_SUMMARY_ENTRY = 16,
	NLDEV_RES_SUMMARY_ENTRY_NAME = 17,
	NLDEV_RES_SUMMARY_ENTRY_CURR = 18,
	NLDEV_RES_QP = 19,
	NLDEV_RES_QP_ENTRY = 20,
	NLDEV_RES_LQPN = 21,
	NLDEV_RES_RQPN = 22,
	NLDEV_RES_RQ_PSN = 23,
	NLDEV_RES_SQ_PSN = 24,
	NLDEV_RES_PATH_MIG_STATE = 25,
	NLDEV_RES_TYPE = 26,
	NLDEV_RES_STATE = 27,
	NLDEV_RES_PID = 28,
	NLDEV_RES_CM_ID = 30,
	NLDEV_RES_CM_ID_ENTRY = 31,
	NLDEV_RES_PS = 32,
	NLDEV_RES_SRC_ADDR = 33,
	NLDEV_RES_DST_ADDR = 34,
	NLDEV_RES_CQ = 35,
	NLDEV_RES_CQ_ENTRY = 36,
	NLDEV_RES_CQE = 37,
	NLDEV_RES_USECNT = 38,
	NLDEV_RES_MR = 40,
	NLDEV_RES_MR_ENTRY = 41,
	NLDEV_RES_RKEY = 42,
	NLDEV_RES_LKEY = 43,
	NLDEV_RES_MRLEN = 45,
	NLDEV_RES_PD = 46,
	NLDEV_RES_PD_ENTRY = 47,
	NLDEV_RES_LOCAL_DMA_LKEY = 48,
	NLDEV_NDEV_INDEX = 50,
	NLDEV_NDEV_NAME = 51,
	NLDEV_RES_PDN = 60,
	NLDEV_RES_CQN = 61,
	NLDEV_RES_MRN = 62,
	NLDEV_RES_CM_IDN = 63,
	NLDEV_RES_CTXN = 64,
	NLDEV_SYS_NETNS_MODE = 66,
	NLDEV_DEV_PROTOCOL = 67,
	NLDEV_CHARDEV_TYPE = 69,
	NLDEV_CHARDEV_NAME = 70,
	NLDEV_CHARDEV_ABI = 71,
	NLDEV_CHARDEV = 72,
	NLDEV_UVERBS_DRIVER_ID = 73,
	NLDEV_STAT_MODE = 74,
	NLDEV_STAT_RES = 75,
	NLDEV_STAT_COUNTER_ID = 79,
	NLDEV_STAT_HWCOUNTERS = 80,
	NLDEV_STAT_HWCOUNTER_ENTRY = 81,
	NLDEV_STAT_HWCOUNTER_ENTRY_NAME = 82,
	NLDEV_STAT_HWCOUNTER_ENTRY_VALUE = 83,
	NLDEV_DEV_DIM = 84,
	NLDEV_RES_CTX = 86,
	NLDEV_RES_CTX_ENTRY = 87,
	NLDEV_RES_SRQ = 88,
	NLDEV_RES_SRQ_ENTRY = 89,
	NLDEV_RES_SRQN = 90,
	NLDEV_MIN_RANGE = 91,
	NLDEV_MAX_RANGE = 92,
	NLDEV_SYS_COPY_ON_FORK = 93,
	NLDEV_STAT_HWCOUNTER_INDEX = 94,
};

#define NLDEV_UVERBS "/sys/class/infiniband_verbs/uverbs%u/"
#define NLDEV_IBDEV "/sys/class/infiniband/%s/"
#define NLDEV_PORT NLDEV_IBDEV "ports/1/"

struct nldev_text {
	char text[64];
};

/* A device's index is the number of its uverbs file. */
struct nldev_device {
	uint32_t index;
	struct nldev_text name;
	const struct card *card;
};

/* Each writes what the command says of that device, and returns an errno. */
typedef int nldev_method(struct nl_request *request, const struct nldev_device *device);

/* Returns the first line of a file of sysfs, which is empty if there is no such file. */
PRINTF(2)
INTERNAL struct nldev_text nldev_read(const struct nl_request *request, const char *format, ...);

INTERNAL bool nldev_find(const struct nl_request *request, uint32_t index,
			 struct nldev_device *device);

/* Returns EINVAL if the request names no device, or a port that the device lacks. */
INTERNAL int nldev_find_named(const struct nl_request *request, struct nldev_device *device);

INTERNAL bool nldev_names_port(const struct nl_request *request);

/* Starts a message of the answer, with the device's index and name. */
INTERNAL void nldev_start(struct nl_request *request, const struct nldev_device *device);

#endif

// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/*
 * The two cards that lie on Linux's rdmavt, each with one port. Their limits are the defaults of their
 * drivers' module parameters, but for the SGEs, of which the core has fewer.
 */
#include "nic/hfi1/counters.h"
#include "nic/nics.h"

/* The driver accepts any max_inline_data, and grants none. */
/* clang-format off */
#define HFI1_RDMAVT_CARD \
	.refuses_empty_mr = true, \
	.abi_version = 2, \
	.vendor_id = 0x1175, \
	.device_cap_flags = IB_DEVICE_PORT_ACTIVE_EVENT | IB_DEVICE_SYS_IMAGE_GUID | \
			    IB_DEVICE_RC_RNR_NAK_GEN | IB_DEVICE_SRQ_RESIZE, \
	.default_link = LINK_INFINIBAND, \
	.links = 1 << LINK_INFINIBAND, \
	.qp_types = 1 << IB_QPT_RC | 1 << IB_QPT_UC | 1 << IB_QPT_UD, \
	.has_atomics = true, \
	.has_multicast = true, \
	.max_mr = 1 << 16, \
	.max_objects = 0xffff, \
	.max_message = MAX_MESSAGE, \
	.max_qp_wr = 0x3fff, \
	.max_srq_wr = 0x1ffff, \
	.max_sge = MAX_SGE, \
	.max_srq_sge = MAX_SGE, \
	.max_inline_data = UINT32_MAX, \
	.max_qp_rd_atom = 16
/* clang-format on */

static const struct sysfs_attr hfi1_attributes[] = {
	{ "fw_ver", "1.27.0" },
	{ "board_id", "Intel Omni-Path Host Fabric Interface Adapter 100 Series" },
	{ "hw_rev", "11" },
	{ 0 },
};

static const struct sysfs_attr qib_attributes[] = {
	{ "board_id", "InfiniPath_QLE7340" },
	{ "hca_type", "InfiniPath_QLE7340" },
	{ "hw_rev", "2" },
	{ 0 },
};

/* An Omni-Path HFI of the 100 series. To the verbs its link is InfiniBand. */
const struct card vshim_hfi1_card = {
	.name = "hfi1",
	.device_name = "hfi1_",
	.provider = "hfi1verbs",
	.driver_id = 15,
	.driver = "verbshim_hfi1",
	.counter_groups = hfi1_counter_groups,
	.attributes = hfi1_attributes,
	.fw_ver = UINT64_C(1) << 32 | 27 << 16,
	.pci_vendor = 0x8086,
	.pci_device = 0x24f0,
	.vendor_part_id = 0x24f0,
	.max_qp = 1 << 15,
	.max_cqe = 0x2fffff,
	HFI1_RDMAVT_CARD,
};

/* A QLogic QLE7340, which has the IBA7322. */
const struct card vshim_qib_card = {
	.name = "qib",
	.device_name = "qib",
	.provider = "ipathverbs",
	.driver_id = 16,
	.driver = "verbshim_qib",
	.counter_groups = qib_counter_groups,
	.attributes = qib_attributes,
	.pci_vendor = 0x1077,
	.pci_device = 0x7322,
	.vendor_part_id = 0x7322,
	.max_qp = 1 << 14,
	.max_cqe = 0x2ffff,
	HFI1_RDMAVT_CARD,
};

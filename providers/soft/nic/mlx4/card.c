// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/* A ConnectX-3 Pro with one port. */
#include "core/card_changes.h"
#include "nic/mlx4/counters.h"
#include "nic/nics.h"

static const struct sysfs_attr mlx4_attributes[] = {
	{ "fw_ver", "2.42.5000" },
	{ "board_id", "MT_1100111019" },
	{ "hca_type", "MT4103" },
	{ "hw_rev", "0" },
	{ 0 },
};

const struct card vshim_mlx4_card = {
	.name = "mlx4",
	.device_name = "mlx4_",
	.provider = "mlx4",
	.abi_version = 4,
	.driver_id = 2,
	.driver = "verbshim_mlx4",
	.counter_groups = mlx4_counter_groups,
	.attributes = mlx4_attributes,
	.fw_ver = UINT64_C(2) << 32 | 42 << 16 | 5000,
	.pci_vendor = 0x15b3,
	.pci_device = 0x1007,
	.vendor_id = 0x02c9,
	.vendor_part_id = 0x1007,
	.device_cap_flags = IB_DEVICE_PORT_ACTIVE_EVENT | IB_DEVICE_SYS_IMAGE_GUID |
			    IB_DEVICE_RC_RNR_NAK_GEN | IB_DEVICE_MEM_WINDOW | IB_DEVICE_XRC |
			    IB_DEVICE_MEM_MGT_EXTENSIONS | IB_DEVICE_MEM_WINDOW_TYPE_2B,
	.default_link = LINK_ROCE,
	.links = 1 << LINK_ROCE | 1 << LINK_INFINIBAND,
	.qp_types = 1 << IB_QPT_RC | 1 << IB_QPT_UC | 1 << IB_QPT_UD,
	.has_atomics = true,
	.has_multicast = true,
	.max_sge_rd = 30,
	.max_qp = MAX_QPS / 2, /* as the provider takes the top bit of a QP's number to mean XRC */
	.max_mr = MAX_KEYS,
	.max_objects = MAX_OBJECTS,
	.max_message = MAX_MESSAGE,
	.max_qp_wr = (1 << 14) - 33, /* the provider keeps up to 33 WQEs for the card to prefetch */
	.max_srq_wr = (1 << 14) - 1,
	.max_cqe = (1 << 22) - 1,
	.max_sge = 32,
	.max_srq_sge = 31,
	.max_inline_data = 928, /* what the provider fits in the longest stride */
	.max_qp_rd_atom = 16,
	.rounds_below_power = 1 << CHANGE_max_cqe,
	.fixed_limits = 1 << CHANGE_max_ah, /* the provider makes AHs by itself */
};

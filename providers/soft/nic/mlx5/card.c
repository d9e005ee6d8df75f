// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/* A ConnectX-5 with one port. libibverbs gives a device to the mlx5 provider by its PCI identity. */
#include "core/card_changes.h"
#include "nic/mlx5/counters.h"
#include "nic/nics.h"

static const struct sysfs_attr mlx5_attributes[] = {
	{ "fw_ver", "16.35.2000" },
	{ "board_id", "MT_0000000010" },
	{ "hca_type", "MT4119" },
	{ "hw_rev", "0x0" },
	{ "fw_pages", "0" },
	{ "reg_pages", "0" },
	{ 0 },
};

const struct card vshim_mlx5_card = {
	.name = "mlx5",
	.device_name = "mlx5_",
	.provider = "mlx5",
	.abi_version = 1,
	.driver_id = 1,
	.driver = "verbshim_mlx5",
	.counter_groups = mlx5_counter_groups,
	.attributes = mlx5_attributes,
	.fw_ver = UINT64_C(16) << 32 | 35 << 16 | 2000,
	.pci_vendor = 0x15b3,
	.pci_device = 0x1017,
	.vendor_id = 0x02c9,
	.vendor_part_id = 0x1017,
	.device_cap_flags = IB_DEVICE_PORT_ACTIVE_EVENT | IB_DEVICE_SYS_IMAGE_GUID |
			    IB_DEVICE_RC_RNR_NAK_GEN | IB_DEVICE_MEM_WINDOW | IB_DEVICE_XRC |
			    IB_DEVICE_MEM_MGT_EXTENSIONS | IB_DEVICE_MEM_WINDOW_TYPE_2B,
	.cq_flags = IB_CQ_TIMESTAMPS | IB_CQ_IGNORE_OVERRUN,
	.takes_empty_srq = true,
	.default_link = LINK_ROCE,
	.links = 1 << LINK_ROCE | 1 << LINK_INFINIBAND,
	.qp_types = 1 << IB_QPT_RC | 1 << IB_QPT_UC | 1 << IB_QPT_UD | 1 << IB_QPT_DCI |
		    1 << IB_QPT_DCT,
	.has_atomics = true,
	.has_multicast = true,
	.max_qp = MAX_QPS,
	.max_mr = MAX_KEYS,
	.max_objects = MAX_OBJECTS,
	.max_message = MAX_MESSAGE,
	.max_qp_wr = 1 << 15,
	.max_srq_wr = (1 << 15) - 1,
	.max_cqe = (1 << 22) - 1,
	.max_sge = 30,
	.max_srq_sge = 31,
	.max_inline_data = 1024,
	.max_qp_rd_atom = 16,
	.rounds_below_power =
		1 << CHANGE_max_cqe | 1 << CHANGE_max_srq_wr | 1 << CHANGE_max_srq_sge,
	.fixed_limits = 1 << CHANGE_max_inline_data,
};

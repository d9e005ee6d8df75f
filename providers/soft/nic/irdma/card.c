// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/* An E810-XXV in RoCE mode, with the limits that Linux gives it. */
#include "core/card_changes.h"
#include "nic/irdma/abi.h"
#include "nic/irdma/counters.h"
#include "nic/irdma/formats.h"
#include "nic/nics.h"

static const struct sysfs_attr irdma_attributes[] = { { "fw_ver", "1.74" }, { 0 } };

const struct card vshim_irdma_card = {
	.name = "irdma",
	.device_name = "irdma",
	.provider = "irdma",
	.abi_version = IRDMA_ABI,
	.driver_id = 9,
	.driver = "verbshim_irdma",
	.counter_groups = irdma_counter_groups,
	.attributes = irdma_attributes,
	.fw_ver = UINT64_C(1) << 32 | 74,
	.pci_vendor = 0x8086,
	.pci_device = 0x159b,
	.vendor_id = 0x8086,
	.vendor_part_id = 0x159b,
	.device_cap_flags =
		IB_DEVICE_RC_RNR_NAK_GEN | IB_DEVICE_MEM_WINDOW | IB_DEVICE_MEM_MGT_EXTENSIONS,
	.cpus = CPUS_LITTLE_ENDIAN, /* the provider rings its doorbells in the CPU's byte order */
	.default_link = LINK_ROCE,
	.links = 1 << LINK_ROCE,
	.qp_types = 1 << IB_QPT_RC | 1 << IB_QPT_UD,
	.has_multicast = true,
	.errors_are_fatal = true,
	.max_qp = MAX_QPS,
	.max_mr = MAX_KEYS,
	.max_objects = MAX_OBJECTS,
	.max_message = MAX_MESSAGE,
	.max_qp_wr = (IRDMA_MAX_QUANTA - IRDMA_SQ_RESERVED) / IRDMA_CHUNK,
	.max_cqe = IRDMA_MAX_CQ_SIZE - 1,
	.max_cq_ring = 2 * IRDMA_MAX_CQ_SIZE,
	.max_sge = IRDMA_MAX_FRAGMENTS,
	.max_inline_data = IRDMA_MAX_INLINE,
	.max_qp_rd_atom = 127,
	.fixed_limits = 1 << CHANGE_max_qp_wr,
};

// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/* A Broadcom BCM57508 with one port, with the WQEs of fixed size that Linux gives that chip. */
#include "core/card_changes.h"
#include "nic/bnxt_re/counters.h"
#include "nic/nics.h"

static const struct sysfs_attr bnxt_re_attributes[] = {
	{ "fw_ver", "227.0.134.0" },
	{ "hca_type", "Broadcom NetXtreme-C/E RoCE Driver HCA" },
	{ "hw_rev", "0x14e4" },
	{ 0 },
};

/* The provider prints the first four bytes of fw_ver, as they lie in memory. */
#if __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__
#define BNXT_RE_FW_VER (227 | 134 << 16)
#else
#define BNXT_RE_FW_VER (UINT64_C(227) << 56 | UINT64_C(134) << 40)
#endif

const struct card vshim_bnxt_re_card = {
	.name = "bnxt_re",
	.device_name = "bnxt_re",
	.provider = "bnxt_re",
	.abi_version = 1,
	.driver_id = 6,
	.driver = "verbshim_bnxt_re",
	.counter_groups = bnxt_re_counter_groups,
	.attributes = bnxt_re_attributes,
	.fw_ver = BNXT_RE_FW_VER,
	.pci_vendor = 0x14e4,
	.pci_device = 0x1750,
	.vendor_id = 0x14e4,
	.vendor_part_id = 0x1750,
	.device_cap_flags =
		IB_DEVICE_PORT_ACTIVE_EVENT | IB_DEVICE_SYS_IMAGE_GUID | IB_DEVICE_RC_RNR_NAK_GEN,
	.cpus = CPUS_64_BIT,
	.default_link = LINK_ROCE,
	.links = 1 << LINK_ROCE,
	.qp_types = 1 << IB_QPT_RC | 1 << IB_QPT_UD,
	.has_atomics = true,
	.errors_are_fatal = true,

	/* The provider keeps only 16 bits of a datagram's source QP. */
	.max_qp = MAX_SHORT_QPS,
	.max_mr = 1 << 18,
	.max_objects = MAX_OBJECTS,
	.max_message = MAX_MESSAGE,
	.max_qp_wr = (1 << 16) - 1 - 128,
	.max_srq_wr = (1 << 16) - 1,
	.max_cqe = (1 << 20) - 1,
	.max_sge = 6,
	.max_srq_sge = 6,
	.max_inline_data = 96,
	.max_qp_rd_atom = 126,
	.fixed_limits = 1 << CHANGE_max_sge | 1 << CHANGE_max_inline_data,
};

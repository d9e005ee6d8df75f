// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/* Soft-iWARP. libibverbs gives a device to the siw provider only by its driver id, which comes by netlink. */
#include "nic/nics.h"
#include "nic/siw/abi.h"

const struct card vshim_siw_card = {
	.name = "siw",
	.device_name = "siw",
	.provider = "siw",
	.abi_version = 1,
	.driver_id = 18,
	.needs_netlink = true,
	.driver = "verbshim_siw",
	.vendor_id = 0x626d74,
	.vendor_part_id = 1,
	.default_link = LINK_IWARP,
	.links = 1 << LINK_IWARP,
	.qp_types = 1 << IB_QPT_RC,
	.max_sge_rd = 1,

	/* Linux counts these in one byte, along with the 4 that MPA has for the IRD and the ORD. */
	.max_private_data = UINT8_MAX - 4,

	.max_qp = MAX_QPS,
	.max_mr = 1024000,
	.max_objects = MAX_OBJECTS,
	.max_message = MAX_MESSAGE,
	.max_qp_wr = 1 << 15,
	.max_srq_wr = 10 << 15,
	.max_cqe = 100 << 15,
	.max_sge = SIW_SGES,
	.max_srq_sge = SIW_SGES,
	.max_inline_data = SIW_INLINE_BYTES,
	.max_qp_rd_atom = 128,
	.lacks_rereg_mr = true,
	.refuses_empty_mr = true,
	.lacks_last_wqe_event = true,
};

// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/* Soft-RoCE, as the rxe provider knows it. libibverbs gives a device to that provider by its name. */
#include "nic/nics.h"
#include "nic/rxe/counters.h"

const struct card vshim_rxe_card = {
	.name = "rxe",
	.device_name = "rxe",
	.provider = "rxe",
	.abi_version = 2,
	.driver_id = 14,
	.driver = "verbshim",
	.counter_groups = rxe_counter_groups,
	.vendor_id = 0xffffff,
	.device_cap_flags = IB_DEVICE_PORT_ACTIVE_EVENT | IB_DEVICE_SYS_IMAGE_GUID |
			    IB_DEVICE_RC_RNR_NAK_GEN | IB_DEVICE_SRQ_RESIZE | IB_DEVICE_MEM_WINDOW |
			    IB_DEVICE_MEM_MGT_EXTENSIONS | IB_DEVICE_MEM_WINDOW_TYPE_2B,
	.default_link = LINK_ROCE,
	.links = 1 << LINK_ROCE,
	.qp_types = 1 << IB_QPT_RC | 1 << IB_QPT_UC | 1 << IB_QPT_UD,
	.has_atomics = true,
	.has_atomic_write = true,
	.has_multicast = true,
	.max_qp = MAX_QPS,
	.max_mr = MAX_KEYS,
	.max_objects = MAX_OBJECTS,
	.max_message = MAX_MESSAGE,
	.max_qp_wr = (1 << 15) - 1,
	.max_srq_wr = (1 << 15) - 1,
	.max_cqe = (1 << 20) - 1,
	.max_sge = 32,
	.max_srq_sge = 32,

	/* Soft-RoCE's inline size, and the read depth of the commonest cards. */
	.max_inline_data = 512,
	.max_qp_rd_atom = 16,
	.inline_data_ceiling = 1024,
	.rd_atom_ceiling = 128,
};

// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/* An Elastic Fabric Adapter. Its WQEs have 16 bits for a QP's number and 24 for an lkey. */
#include "core/card_changes.h"
#include "nic/efa/counters.h"
#include "nic/efa/formats.h"
#include "nic/nics.h"

const struct card vshim_efa_card = {
	.name = "efa",
	.device_name = "efa_",
	.provider = "efa",
	.abi_version = 1,
	.driver_id = 17,
	.driver = "verbshim_efa",
	.counter_groups = efa_counter_groups,
	.pci_vendor = 0x1d0f,
	.pci_device = 0xefa1,
	.vendor_id = 0x1d0f,
	.vendor_part_id = 0xefa1,
	.cpus = CPUS_64_BIT_LITTLE_ENDIAN,
	.default_link = LINK_EFA,
	.links = 1 << LINK_EFA,
	.qp_types = 1 << IB_QPT_UD | 1 << IB_QPT_SRD,
	.max_sge_rd = 1,
	.max_qp = MAX_SHORT_QPS,
	.max_mr = (1 << 16) - 1,
	.max_objects = EFA_UNKNOWN_AH - 1,
	.max_message = EFA_MTU,
	.max_qp_wr = EFA_MAX_SEND_WQES,
	.max_cqe = 1 << 20,
	.max_sge = EFA_MAX_SEND_SGE,
	.max_inline_data = EFA_MAX_INLINE,
	.max_recv_sge = EFA_MAX_RECV_SGE,
	.max_rdma_size = MAX_MESSAGE,
	.max_datagram = EFA_MTU,
	.lacks_rereg_mr = true,
	.rounds_to_power = 1 << CHANGE_max_qp_wr | 1 << CHANGE_max_cqe,
};

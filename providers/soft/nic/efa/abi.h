/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/*
 * The driver's part of each command, in the CPU's byte order. Linux has no rdma/efa-abi.h before 5.2, and
 * that header has grown with most releases since, so the model declares the parts that it uses.
 */
#ifndef SOFT_NIC_EFA_ABI_H
#define SOFT_NIC_EFA_ABI_H

#include <linux/types.h>

enum { EFA_UDATA_QUERY_DEVICE = 1 << 0, EFA_UDATA_CREATE_AH = 1 << 1 };

struct efa_context_response {
	__u32 comp_mask, cmds_supp_udata_mask;
	__u16 sub_cqs_per_cq, inline_buf_size;
	__u32 max_llq_size;
	__u16 max_tx_batch, min_sq_wr;
	__u32 unused;
};

enum {
	EFA_CAP_RDMA_READ = 1 << 0,
	EFA_CAP_RNR_RETRY = 1 << 1,
	EFA_CAP_CQ_NOTIFICATIONS = 1 << 2,
	EFA_CAP_CQ_WITH_SGID = 1 << 3,
	EFA_CAP_RDMA_WRITE = 1 << 5,
};

struct efa_device_response {
	__u32 comp_mask, max_sq_wr, max_rq_wr;
	__u16 max_sq_sge, max_rq_sge;
	__u32 max_rdma_size, device_caps;
};

struct efa_ah_response {
	__u32 comp_mask;
	__u16 efa_address_handle, unused;
};

enum { EFA_CQ_WITH_CHANNEL = 1 << 0, EFA_CQ_WITH_SGID = 1 << 1 };

struct efa_cq_command {
	__u32 comp_mask, cq_entry_size;
	__u16 num_sub_cqs;
	__u8 flags, unused[5];
};

enum { EFA_CQ_HAS_DOORBELL = 1 << 0 };

struct efa_cq_response {
	__u32 comp_mask, unused;
	__aligned_u64 q_mmap_key, q_mmap_size;
	__u16 cq_idx, padding;
	__u32 db_off;
	__aligned_u64 db_mmap_key;
};

enum { EFA_DRIVER_QP_SRD = 0 };

struct efa_qp_command {
	__u32 comp_mask, rq_ring_size, sq_ring_size, driver_qp_type;
	__u16 flags;
	__u8 sl, unused[5];
};

struct efa_qp_response {
	__u32 comp_mask, rq_db_offset, sq_db_offset, llq_desc_offset;
	__aligned_u64 rq_mmap_key, rq_mmap_size, rq_db_mmap_key, sq_db_mmap_key, llq_desc_mmap_key;
	__u16 send_sub_cq_idx, recv_sub_cq_idx;
	__u32 unused;
};

#endif

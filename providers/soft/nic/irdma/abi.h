/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* The driver's part of irdma's commands and responses. Headers before Linux 5.14 lack it all. */
#ifndef SOFT_NIC_IRDMA_ABI_H
#define SOFT_NIC_IRDMA_ABI_H

#include <linux/types.h>

enum { IRDMA_OLDEST_ABI = 4, IRDMA_ABI = 5, IRDMA_GENERATION = 2 };

/* In a context's comp_mask. With the first, CREATE_QP has the program's own sizes. */
enum { IRDMA_RAW_SIZES = 1 << 0, IRDMA_HAS_MIN_WQ_SIZE = 1 << 1 };

enum { IRDMA_FEATURE_RTS_AE = 1 << 0, IRDMA_FEATURE_CQ_RESIZE = 1 << 1 };

struct irdma_context_command {
	__u32 reserved;
	__u8 userspace_ver, after_ver[3];
	__aligned_u64 comp_mask;
};

struct irdma_context_response {
	__u32 of_generation_1[3];
	__u8 kernel_ver, after_ver[3];
	__aligned_u64 feature_flags, db_mmap_key;
	__u32 max_hw_wq_frags, max_hw_read_sges, max_hw_inline, max_hw_rq_quanta, max_hw_wq_quanta;
	__u32 min_hw_cq_size, max_hw_cq_size;
	__u16 max_hw_sq_chunk;
	__u8 hw_rev, after_rev;
	__aligned_u64 comp_mask;
	__u16 min_hw_wq_size, after_size;
	__u32 max_hw_srq_quanta;
};

/* To ALLOC_PD and CREATE_AH. */
struct irdma_id_response {
	__u32 id, reserved;
};

enum irdma_reg_type { IRDMA_REG_MEMORY, IRDMA_REG_QP, IRDMA_REG_CQ };

struct irdma_reg_command {
	__u16 reg_type, cq_pages, rq_pages, sq_pages;
};

/* RESIZE_CQ has only the first. */
struct irdma_cq_command {
	__aligned_u64 user_cq_buf, user_shadow_area;
};

struct irdma_cq_response {
	__u32 cq_id, cq_size;
};

struct irdma_qp_command {
	__aligned_u64 user_wqe_bufs, user_compl_ctx;
};

enum {
	IRDMA_CAP_WRITE_WITH_IMM = 1 << 0,
	IRDMA_CAP_SEND_WITH_IMM = 1 << 1,
	IRDMA_CAP_ROCE = 1 << 2,
	IRDMA_CAP_PUSH_MODE = 1 << 3, /* the provider asks for a push page with each new state */
};

struct irdma_qp_response {
	__u32 qp_id, actual_sq_size, actual_rq_size, of_iwarp[2], qp_caps;
};

struct irdma_modify_command {
	__u8 sq_flush, rq_flush, reserved[6];
};

struct irdma_modify_response {
	__aligned_u64 push_mmap_keys[2];
	__u16 push_offset;
	__u8 push_valid, reserved[5];
};

_Static_assert(sizeof(struct irdma_context_response) == 80 &&
		       sizeof(struct irdma_qp_response) == 24 &&
		       sizeof(struct irdma_modify_response) == 24,
	       "the structures here are the kernel's");

#endif

/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* What Linux's Soft-iWARP shares with its provider, in the CPU's byte order. Headers have it from 5.3 on. */
#ifndef SOFT_NIC_SIW_ABI_H
#define SOFT_NIC_SIW_ABI_H

#include <linux/types.h>

enum { SIW_SGES = 6, SIW_INLINE_BYTES = 80 };

/* The provider takes this offset for a failure, though it is a page like any other. */
enum { SIW_NO_MAPPING = 0x90000 };

enum siw_opcode {
	SIW_WRITE = 0,
	SIW_READ = 1,
	SIW_SEND = 3,
	SIW_SEND_WITH_INV = 5,
	SIW_RECEIVE = 8
};

/* The writer of an entry sets SIW_VALID last, and its reader clears the flags to free the slot. */
enum siw_flags {
	SIW_VALID = 1 << 0,
	SIW_INLINE = 1 << 1,
	SIW_SIGNALED = 1 << 2,
	SIW_SOLICITED = 1 << 3,
	SIW_FENCE = 1 << 4,
};

enum siw_arming { SIW_ARMED_SOLICITED = 1 << 0, SIW_ARMED_NEXT = 1 << 1 };

enum siw_status {
	SIW_SUCCESS = 0,
	SIW_LOC_LEN_ERR = 1,
	SIW_LOC_PROT_ERR = 2,
	SIW_LOC_QP_OP_ERR = 3,
	SIW_WR_FLUSH_ERR = 4,
	SIW_GENERAL_ERR = 9,
};

struct siw_sge {
	__aligned_u64 laddr;
	__u32 length, lkey;
};

/* Inline data has its length in the first SGE, and takes the room of the others. */
struct siw_sqe {
	__aligned_u64 id;
	__u16 flags;
	__u8 num_sge, opcode;
	__u32 rkey;
	__aligned_u64 raddr;
	struct siw_sge sge[SIW_SGES];
};

struct siw_rqe {
	__aligned_u64 id;
	__u16 flags;
	__u8 num_sge, unused[5];
	struct siw_sge sge[SIW_SGES];
};

struct siw_cqe {
	__aligned_u64 id;
	__u8 flags, opcode;
	__u16 status;
	__u32 bytes;
	__aligned_u64 unused, qp_id;
};

/* Follows a CQ's last slot. */
struct siw_cq_control {
	__u32 arming, unused;
};

struct siw_context_response {
	__u32 dev_id, unused;
};

struct siw_mr_response {
	__u32 stag, unused;
};

struct siw_cq_response {
	__u32 cq_id, num_cqe;
	__aligned_u64 offset;
};

struct siw_qp_response {
	__u32 qp_id, num_sqe, num_rqe, unused;
	__aligned_u64 sq_offset, rq_offset;
};

struct siw_srq_response {
	__u32 num_rqe, unused;
	__aligned_u64 offset;
};

_Static_assert(sizeof(struct siw_sqe) == 120 && sizeof(struct siw_rqe) == 112 &&
		       sizeof(struct siw_cqe) == 32 &&
		       SIW_INLINE_BYTES == (SIW_SGES - 1) * sizeof(struct siw_sge),
	       "the structures here are the kernel's");

#endif

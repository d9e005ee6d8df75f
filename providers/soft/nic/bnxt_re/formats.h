/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* The doorbells, WQEs and CQEs of a BCM5750x, all little-endian. The names are those of Linux's roce_hsi.h. */
#ifndef SOFT_NIC_BNXT_RE_FORMATS_H
#define SOFT_NIC_BNXT_RE_FORMATS_H

#include <linux/types.h>

#include "core/verbs.h"

enum bnxt_re_db_type {
	BNXT_RE_DB_SQ,
	BNXT_RE_DB_RQ,
	BNXT_RE_DB_SRQ,
	BNXT_RE_DB_SRQ_ARM, /* whose index is the SRQ's limit */
	BNXT_RE_DB_CQ,
	BNXT_RE_DB_CQ_ARMSE,
	BNXT_RE_DB_CQ_ARMALL,
	BNXT_RE_DB_CQ_CUTOFF_ACK = 9, /* the provider has moved to a resized CQ's new ring */
};

/* Later chips have an epoch and a toggle above the index, and a valid bit above the xid. This one ignores them. */
enum {
	BNXT_RE_DB_INDEX_MASK = 0xffffff,
	BNXT_RE_DB_XID_MASK = 0xfffff,
	BNXT_RE_DB_TYPE_SHIFT = 28,
};

/* The xid is the queue's number. No queue has 0, so a doorbell is never all zeros. */
struct bnxt_re_db {
	__le32 index, type_xid;
};

enum bnxt_re_wqe_type {
	BNXT_RE_WQE_SEND = 0x00,
	BNXT_RE_WQE_SEND_IMM = 0x01,
	BNXT_RE_WQE_SEND_INVALIDATE = 0x02,
	BNXT_RE_WQE_WRITE = 0x04,
	BNXT_RE_WQE_WRITE_IMM = 0x05,
	BNXT_RE_WQE_READ = 0x06,
	BNXT_RE_WQE_ATOMIC_CS = 0x08,
	BNXT_RE_WQE_ATOMIC_FA = 0x0b,
	BNXT_RE_WQE_RECV = 0x80,
};

enum {
	BNXT_RE_WQE_SIGNALED = 1 << 0,
	BNXT_RE_WQE_READ_FENCE = 1 << 1,
	BNXT_RE_WQE_FULL_FENCE = 1 << 2,
	BNXT_RE_WQE_SOLICITED = 1 << 3,
	BNXT_RE_WQE_INLINE = 1 << 4,
};

/* wqe_size counts slots of 16 bytes, but every WQE takes all of 128. */
enum { BNXT_RE_SLOT = 16, BNXT_RE_HEADER_SLOTS = 2, BNXT_RE_MAX_SGE = 6 };

/* An SQ has this many more WQEs than the program may post. */
enum { BNXT_RE_RESERVED_WQES = 128 };

struct bnxt_re_sge {
	__le64 va;
	__le32 l_key, size;
};

struct bnxt_re_wqe {
	uint8_t wqe_type, flags, wqe_size, reserved;
	__le32 imm_or_key; /* an atomic's rkey is here */
	union {
		struct {
			__le32 length, q_key, dst_qp, avid;
		} send;
		struct {
			__le32 length, reserved;
			__le64 remote_va;
			__le32 remote_key;
		} rdma;
		struct {
			__le64 remote_va, swap_data, cmp_data;
		} atomic;
		__le32 wr_id; /* of a receive */
	};
	union {
		struct bnxt_re_sge sges[BNXT_RE_MAX_SGE];
		uint8_t data[BNXT_RE_MAX_SGE * BNXT_RE_SLOT];
	};
};

/* After an RC QP's SQ comes one of these for each WQE, by which the card finds what to send again. */
struct bnxt_re_psn_search {
	__le32 start_psn, next_psn, unused[2]; /* the top byte of each PSN is the provider's own */
};

enum bnxt_re_cqe_type {
	BNXT_RE_CQE_REQ = 0x0,
	BNXT_RE_CQE_RES_RC = 0x1,
	BNXT_RE_CQE_RES_UD = 0x2,
	BNXT_RE_CQE_TERMINAL = 0xe, /* the QP is in error, and the provider must flush its queues */
	BNXT_RE_CQE_CUT_OFF = 0xf, /* the last in the old ring of a resized CQ */
};

enum {
	BNXT_RE_CQE_SRQ = 1 << 0,
	BNXT_RE_CQE_IMM = 1 << 1,
	BNXT_RE_CQE_INV = 1 << 2,
	BNXT_RE_CQE_RDMA = 1 << 3,
	BNXT_RE_CQE_ROCE_V2_IPV4 = 2 << 4,
	BNXT_RE_CQE_ROCE_V2_IPV6 = 3 << 4,
};

/* In a terminal CQE, for a queue of which it says nothing. */
enum { BNXT_RE_NO_CONS_IDX = 0xffff };

struct bnxt_re_cqe {
	union {
		struct {
			__le64 qp_handle;
			__le16 sq_cons_idx, rq_cons_idx; /* the second only in a terminal CQE */
		} req;
		struct {
			__le32 length, imm_or_key;
			__le64 qp_handle;
			__le16 src_mac[3], src_qp_low;
		} res;
	};
	uint8_t type_toggle; /* the toggle is bit 0, and 1 on the ring's first lap */
	uint8_t status;
	__le16 flags;
	__le32 src_qp_high_wr_id;
};

_Static_assert(sizeof(struct bnxt_re_wqe) == 128 && sizeof(struct bnxt_re_cqe) == 32 &&
		       sizeof(struct bnxt_re_psn_search) == 16,
	       "the structures here are the card's");

#endif

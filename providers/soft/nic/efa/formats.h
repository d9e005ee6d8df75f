/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* What the card and its provider write for each other. The card is little-endian, whatever the CPU. */
#ifndef SOFT_NIC_EFA_FORMATS_H
#define SOFT_NIC_EFA_FORMATS_H

#include <linux/types.h>
#include <stdint.h>

enum {
	EFA_MTU = 8928, /* of a send: the card makes packets only of an RDMA read or write */
	EFA_MAX_SEND_WQES = 4096,
	EFA_MAX_RECV_DESCS = 32768,
	EFA_MAX_SEND_SGE = 2,
	EFA_MAX_RECV_SGE = 3,
	EFA_MAX_INLINE = 32,
	EFA_LKEY_MASK = 0xffffff,
	EFA_UNKNOWN_AH = 0xffff,
};

enum efa_op_type { EFA_OP_SEND, EFA_OP_RDMA_READ, EFA_OP_RDMA_WRITE };

/* A send WQE's ctrl1, ctrl2 and ctrl3. Every other bit must be 0. */
enum {
	EFA_CTRL1_OP_TYPE = 0xf,
	EFA_CTRL1_HAS_IMM = 1 << 4,
	EFA_CTRL1_INLINE = 1 << 5,
	EFA_CTRL1_META_DESC = 1 << 7,
	EFA_CTRL2_PHASE = 1 << 0,
	EFA_CTRL2_FIRST = 1 << 2,
	EFA_CTRL2_LAST = 1 << 3,
	EFA_CTRL2_COMP_REQ = 1 << 4,
	EFA_CTRL3_HINTS = 3,
};

struct efa_buffer {
	__le32 length, key;
	__le64 addr;
};

struct efa_send_wqe {
	__le16 req_id;
	uint8_t ctrl1, ctrl2;
	__le16 dest_qp_num;
	__le16 length; /* in bytes if the WQE is inline, and else in SGEs */
	__le32 immediate_data;
	__le16 ah;
	uint8_t ctrl3, reserved;
	__le32 qkey;
	uint8_t reserved2[12];
	union {
		struct efa_buffer sgl[EFA_MAX_SEND_SGE];
		uint8_t inline_data[EFA_MAX_INLINE];
		struct {
			struct efa_buffer remote_mem, local_mem;
		};
	};
};

/* A receive WQE is a descriptor for each SGE, and only the first has its req_id. */
struct efa_recv_desc {
	__le64 addr;
	__le16 req_id, length;
	__le32 lkey_ctrl;
};

#define EFA_RECV_FIRST (UINT32_C(1) << 30)
#define EFA_RECV_LAST (UINT32_C(1) << 31)

enum efa_status {
	EFA_STATUS_OK,
	EFA_STATUS_FLUSHED,
	EFA_STATUS_QP_INTERNAL_ERROR,
	EFA_STATUS_UNSUPPORTED_OP,
	EFA_STATUS_INVALID_AH,
	EFA_STATUS_INVALID_LKEY,
	EFA_STATUS_BAD_LENGTH,
	EFA_STATUS_REMOTE_BAD_ADDRESS,
	EFA_STATUS_REMOTE_ABORT,
	EFA_STATUS_REMOTE_BAD_DEST_QPN,
	EFA_STATUS_REMOTE_RNR,
	EFA_STATUS_REMOTE_BAD_LENGTH,
	EFA_STATUS_REMOTE_BAD_STATUS,
	EFA_STATUS_UNRESPONSIVE_REMOTE,
	EFA_STATUS_REMOTE_UNKNOWN_PEER,
};

/* A CQE's flags. The phase is 1 on the first lap of the ring. */
enum {
	EFA_CQE_PHASE = 1 << 0,
	EFA_CQE_SEND_QUEUE = 1 << 1,
	EFA_CQE_RECV_QUEUE = 2 << 1,
	EFA_CQE_HAS_IMM = 1 << 3,
	EFA_CQE_OP_TYPE_SHIFT = 4,
};

/* A short CQE ends before the union. What follows qp_num is for receives alone. */
struct efa_cqe {
	__le16 req_id;
	uint8_t status, flags;
	__le16 qp_num, length, ah, src_qp_num;
	__le32 imm;
	union {
		__le16 length_hi; /* of an RDMA write */
		uint8_t src_addr[16]; /* of a send, if ah is EFA_UNKNOWN_AH */
	};
};

enum { EFA_SHORT_CQE = 16 };

/* The low 16 bits of a CQ's doorbell are the consumer index. */
#define EFA_CQ_ARM (UINT32_C(1) << 31)

_Static_assert(sizeof(struct efa_send_wqe) == 64 && sizeof(struct efa_recv_desc) == 16 &&
		       sizeof(struct efa_cqe) == 2 * EFA_SHORT_CQE,
	       "the formats are the same on every CPU");

#endif

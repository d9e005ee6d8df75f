/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* The WQEs, CQEs and doorbells of ConnectX-3 and earlier, as mlx4dv.h publishes them. */
#ifndef SOFT_NIC_MLX4_FORMATS_H
#define SOFT_NIC_MLX4_FORMATS_H

#include <linux/types.h>

#include "core/verbs.h"

enum {
	MLX4_DS = 16, /* the unit of a WQE's size */
	MLX4_CHUNK = 64, /* what the card fetches at once; no inline segment crosses one */
	MLX4_MIN_SQ_SHIFT = 6,
	MLX4_MAX_SQ_SHIFT = 10,
	MLX4_MAX_WQES_SHIFT = 14,
	MLX4_INVALID_LKEY = 0x100, /* ends a receive's list */
};

/*
 * In the UAR's page, the send doorbell takes a QP's number and then a byte of 0, and the CQ's an arming.
 * The next page starts with BlueFlame's two buffers, which take whole WQEs by turns.
 */
enum { MLX4_SEND_DOORBELL = 0x14, MLX4_CQ_DOORBELL = 0x20, MLX4_BF_BUFFER = 256 };

enum mlx4_opcode {
	MLX4_OPCODE_NOP = 0x00,
	MLX4_OPCODE_SEND_INVAL = 0x01,
	MLX4_OPCODE_RDMA_WRITE = 0x08,
	MLX4_OPCODE_RDMA_WRITE_IMM = 0x09,
	MLX4_OPCODE_SEND = 0x0a,
	MLX4_OPCODE_SEND_IMM = 0x0b,
	MLX4_OPCODE_RDMA_READ = 0x10,
	MLX4_OPCODE_ATOMIC_CS = 0x11,
	MLX4_OPCODE_ATOMIC_FA = 0x12,
	MLX4_OPCODE_BIND_MW = 0x18,
	MLX4_OPCODE_LOCAL_INVAL = 0x1b,
	MLX4_OPCODE_MASK = 0x1f,
};

/* In owner_opcode. The card owns a WQE whose bit is the parity of its lap of the SQ. */
#define MLX4_WQE_OWNER 0x80000000U
#define MLX4_WQE_INDEX 0x00ffff00U

/* In qpn_fence_size, below the QP's number. */
enum { MLX4_CTRL_DS_MASK = 0x3f, MLX4_CTRL_FENCE = 1 << 6 };

/* In srcrb_flags, below XRC's SRQ number. The core orders each bind and invalidation strongly, with the flag or without. */
enum { MLX4_CTRL_SOLICIT = 1 << 1, MLX4_CTRL_CQ_UPDATE = 3 << 2, MLX4_CTRL_STRONG_ORDER = 1 << 7 };

/* Only a WQE that goes by BlueFlame has its index and its QP's number. Others have zeros there. */
struct mlx4_ctrl_seg {
	__be32 owner_opcode, qpn_fence_size, srcrb_flags, imm;
};

struct mlx4_raddr_seg {
	__be64 raddr;
	__be32 rkey, reserved;
};

struct mlx4_atomic_seg {
	__be64 swap_add, compare;
};

/* port_pd has three flags, five bits for the port, and the PD. */
enum { MLX4_AV_PORT_SHIFT = 24, MLX4_AV_PORT_MASK = 0x1f, MLX4_AV_PD_MASK = 0xffffff };
enum { MLX4_AV_HAS_GRH = 0x80 }; /* in g_slid */

struct mlx4_datagram_seg {
	__be32 port_pd;
	uint8_t reserved, g_slid;
	__be16 dlid;
	uint8_t reserved_grh, gid_index, stat_rate, hop_limit;
	__be32 sl_tclass_flowlabel;
	uint8_t dgid[16];
	__be32 dqpn, qkey;
	__be16 vlan;
	uint8_t mac[6];
};

/* In byte_count: the data itself follows that field. The stamp marks a chunk that is not yet written. */
#define MLX4_INLINE_SEG 0x80000000U
#define MLX4_STAMP 0xffffffffU

struct mlx4_data_seg {
	__be32 byte_count, lkey;
	__be64 addr;
};

/* In flags1, and in flags2. */
#define MLX4_BIND_REMOTE_READ 0x20000000U
#define MLX4_BIND_REMOTE_WRITE 0x40000000U
#define MLX4_BIND_ATOMIC 0x80000000U
#define MLX4_BIND_ZERO_BASED 0x40000000U
#define MLX4_BIND_TYPE_2 0x80000000U

struct mlx4_bind_seg {
	__be32 flags1, flags2, new_rkey, lkey;
	__be64 addr, length;
};

struct mlx4_local_inval_seg {
	__be32 reserved[2], mem_key, reserved_after[5];
};

struct mlx4_srq_next_seg {
	__be16 reserved, next_wqe_index;
	uint8_t reserved_after[12];
};

/* A send's CQE has the opcode of its WQE. */
enum mlx4_cqe_opcode {
	MLX4_CQE_RECV_WRITE_IMM = 0x00,
	MLX4_CQE_RECV_SEND = 0x01,
	MLX4_CQE_RECV_SEND_IMM = 0x02,
	MLX4_CQE_RECV_SEND_INVAL = 0x03,
	MLX4_CQE_RESIZE = 0x16,
	MLX4_CQE_ERROR = 0x1e,
};

/* In owner_sr_opcode. The provider owns a CQE whose bit is the parity of its lap of the CQ. */
enum { MLX4_CQE_OWNER = 0x80, MLX4_CQE_IS_SEND = 0x40 };

/* In g_mlpath_rqpn, above the source QP; or on XRC, above the SRQ's number. */
#define MLX4_CQE_HAS_GRH 0x80000000U

/* Linux asks the card for CQEs of 64 bytes, each of which ends with this. */
enum { MLX4_CQE_STRIDE = 64, MLX4_CQE_SL_SHIFT = 12 };

struct mlx4_cqe {
	__be32 vlan_my_qpn, immed_rss_invalid, g_mlpath_rqpn;
	__be16 sl_vid, rlid;
	__be32 status, byte_cnt;
	__be16 wqe_index;
	uint8_t vendor_err, syndrome; /* which an error has in place of a checksum */
	uint8_t reserved[3], owner_sr_opcode;
};

/* The words of a CQ's doorbell record. An arming is a sequence number, a command and a consumer index. */
enum { MLX4_CQ_SET_CI, MLX4_CQ_ARM_DB };
enum {
	MLX4_CQ_INDEX_MASK = 0xffffff,
	MLX4_CQ_ARM_SOLICITED = 1 << 24,
	MLX4_CQ_ARM_NEXT = 2 << 24,
	MLX4_CQ_ARM_SEQUENCE = 3 << 28,
};

_Static_assert(sizeof(struct mlx4_datagram_seg) == 48 && sizeof(struct mlx4_bind_seg) == 32 &&
		       sizeof(struct mlx4_local_inval_seg) == 32 && sizeof(struct mlx4_cqe) == 32,
	       "mlx4's formats");

#endif

/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* The WQEs, CQEs and doorbell records of ConnectX-4 and later, as mlx5dv.h publishes them. */
#ifndef SOFT_NIC_MLX5_FORMATS_H
#define SOFT_NIC_MLX5_FORMATS_H

#include <linux/types.h>

#include "core/verbs.h"

enum {
	MLX5_WQEBB = 64, /* the unit of an SQ */
	MLX5_DS = 16, /* the unit of a WQE's size */
	MLX5_DS_MASK = 0x3f,
	MLX5_MAX_SEND_WQE = 1024,
	MLX5_MAX_RECV_WQE = 512,
	MLX5_MAX_WQES = 1 << 15,
	MLX5_INVALID_LKEY = 0x100, /* ends a receive's list */
};

enum mlx5_opcode {
	MLX5_OPCODE_NOP = 0x00,
	MLX5_OPCODE_SEND_INVAL = 0x01,
	MLX5_OPCODE_RDMA_WRITE = 0x08,
	MLX5_OPCODE_RDMA_WRITE_IMM = 0x09,
	MLX5_OPCODE_SEND = 0x0a,
	MLX5_OPCODE_SEND_IMM = 0x0b,
	MLX5_OPCODE_RDMA_READ = 0x10,
	MLX5_OPCODE_ATOMIC_CS = 0x11,
	MLX5_OPCODE_ATOMIC_FA = 0x12,
	MLX5_OPCODE_UMR = 0x25,
};

/* In fm_ce_se. The fence's mode is the top three bits, and those below this one order only UMRs. */
enum { MLX5_CTRL_SOLICITED = 1 << 1, MLX5_CTRL_CQ_UPDATE = 2 << 2, MLX5_CTRL_FENCE = 2 << 5 };

struct mlx5_ctrl_seg {
	__be32 opmod_idx_opcode, qpn_ds;
	uint8_t signature, reserved[2], fm_ce_se;
	__be32 imm;
};

struct mlx5_xrc_seg {
	__be32 xrc_srqn, reserved[3];
};

struct mlx5_raddr_seg {
	__be64 raddr;
	__be32 rkey, reserved;
};

struct mlx5_atomic_seg {
	__be64 swap_add, compare;
};

/* In dqp_dct: the address vector goes on past rlid. Only InfiniBand can do without the rest. */
#define MLX5_EXTENDED_AV 0x80000000U

/* In grh_gid_fl, on InfiniBand: the packet has a GRH. */
#define MLX5_AV_GRH 0x40000000U

struct mlx5_av {
	union {
		__be32 qkey;
		__be64 dc_key;
	};
	__be32 dqp_dct;
	uint8_t stat_rate_sl, fl_mlid;
	__be16 rlid;
	uint8_t reserved_grh[4], rmac[6], tclass, hop_limit;
	__be32 grh_gid_fl;
	uint8_t rgid[16];
};

/* In byte_count: the data itself follows that field. */
#define MLX5_INLINE_SEG 0x80000000U

/* A UMR's KLM has this layout too. */
struct mlx5_data_seg {
	__be32 byte_count, lkey;
	__be64 addr;
};

enum { MLX5_UMR_INLINE = 1 << 7, MLX5_UMR_MASK_QPN = 1 << 14, MLX5_MKEY_FREE = 1 << 6 };
enum {
	MLX5_MKEY_LOCAL_WRITE = 1 << 3,
	MLX5_MKEY_REMOTE_READ = 1 << 4,
	MLX5_MKEY_REMOTE_WRITE = 1 << 5,
	MLX5_MKEY_ATOMIC = 1 << 6,
};

/* The UMR control segment, and then the mkey context. */
struct mlx5_umr_seg {
	uint8_t flags, reserved[3];
	__be16 klm_octowords, translation_offset;
	__be64 mkey_mask;
	uint8_t reserved_ctrl[32];
	uint8_t free, reserved_mkey, access_flags, sf;
	__be32 qpn_mkey, reserved_pd[2];
	__be64 start_addr, len;
	uint8_t reserved_translation[32];
};

struct mlx5_srq_next_seg {
	__be16 reserved, next_wqe_index;
	uint8_t signature[12];
};

enum mlx5_cqe_opcode {
	MLX5_CQE_REQ = 0,
	MLX5_CQE_RESP_WR_IMM = 1,
	MLX5_CQE_RESP_SEND = 2,
	MLX5_CQE_RESP_SEND_IMM = 3,
	MLX5_CQE_RESP_SEND_INV = 4,
	MLX5_CQE_RESIZE_CQ = 5,
	MLX5_CQE_REQ_ERR = 13,
	MLX5_CQE_RESP_ERR = 14,
};

/* In op_own, below the opcode. */
enum { MLX5_CQE_OWNER = 1, MLX5_CQE_SOLICITED = 2 };

/* In flags_rqpn, above the source QP. RoCE has the packet's type where InfiniBand has its SL. */
enum {
	MLX5_CQE_ROCE_IPV6 = 1 << 24,
	MLX5_CQE_ROCE_IPV4 = 2 << 24,
	MLX5_CQE_GRH_IN_BUFFER = 2 << 28
};

/* A CQE of 128 bytes ends with this. */
struct mlx5_cqe64 {
	uint8_t reserved[22];
	__be16 slid;
	__be32 flags_rqpn, reserved_headers, srqn_uidx, imm_inval_pkey, reserved_app, byte_cnt;
	__be64 timestamp; /* an error has its syndrome in the last byte instead */
	__be32 sop_drop_qpn;
	__be16 wqe_counter;
	uint8_t signature, op_own;
};

/* The words of a doorbell record. An SRQ's has only the first. */
enum { MLX5_RCV_DBR, MLX5_SND_DBR };
enum { MLX5_CQ_SET_CI, MLX5_CQ_ARM_DB };
enum { MLX5_CQ_INDEX_MASK = 0xffffff, MLX5_CQ_ARM_SOLICITED = 1 << 24 };

/* A UAR's registers. A BlueFlame register has two halves, which take turns. */
enum { MLX5_UAR_CQ_DOORBELL = 0x20, MLX5_UAR_BFREGS = 0x800, MLX5_UAR_SIZE = 0x1000 };
enum { MLX5_BFREG_SIZE = 512 };

_Static_assert(sizeof(struct mlx5_av) == 48 && sizeof(struct mlx5_umr_seg) == 112 &&
		       sizeof(struct mlx5_cqe64) == 64,
	       "mlx5's formats");

#endif

/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* The verbs' own numbers, under Linux's names for them, and the limits of the core. */
#ifndef SOFT_CORE_VERBS_H
#define SOFT_CORE_VERBS_H

#include <stdbool.h>

#include "fabric/description.h"

/* docs/device.md has these too. A NIC may have less. */
enum {
	QPS_IN_ENGINE = 1 << 11,

	/* In each process. */
	MAX_QPS = DATA_ENDPOINTS * QPS_IN_ENGINE,
	MAX_KEYS = 1 << 20, /* MRs and MWs together */
	MAX_OBJECTS = 1 << 16, /* of each other type */
	MAX_MCAST_ATTACH = 1 << 13,

	MAX_SGE = 64,
	MAX_MESSAGE = 1 << 30,
};

/*
 * From the top, a QP number has 8 bits of its index in its engine, 9 of its node, 4 of that engine, and the
 * index's other 3. So each process has MAX_SHORT_QPS whose numbers fit 16 bits.
 */
enum { QPN_ENGINE_SHIFT = 3, QPN_NODE_SHIFT = 7, QPN_HIGH_SHIFT = 16 };
enum { MAX_SHORT_QPS = 1 << QPN_NODE_SHIFT, QPN_NODE_MASK = (1 << QPN_HIGH_SHIFT) - MAX_SHORT_QPS };

_Static_assert(DATA_ENDPOINTS << QPN_ENGINE_SHIFT == MAX_SHORT_QPS &&
		       MAX_NODES < QPN_NODE_MASK >> QPN_NODE_SHIFT,
	       "a QP number has room for each engine and node, and is never the multicast one");

enum {
	PORT_NUM = 1,
	IB_GRH_BYTES = 40,
	IB_ATOMIC_BYTES = 8,
	IB_PSN_MASK = 0xffffff,
	IB_QPN_MASK = 0xffffff,
	IB_MULTICAST_QPN = 0xffffff,
	IB_RNR_RETRY_INFINITE = 7,
};

enum ib_device_cap_flags {
	IB_DEVICE_PORT_ACTIVE_EVENT = 1 << 10,
	IB_DEVICE_SYS_IMAGE_GUID = 1 << 11,
	IB_DEVICE_RC_RNR_NAK_GEN = 1 << 12,
	IB_DEVICE_SRQ_RESIZE = 1 << 13,
	IB_DEVICE_MEM_WINDOW = 1 << 17,
	IB_DEVICE_XRC = 1 << 20,
	IB_DEVICE_MEM_MGT_EXTENSIONS = 1 << 21,
	IB_DEVICE_MEM_WINDOW_TYPE_2B = 1 << 24,
};

/* Only device_cap_flags_ex has room for this. */
#define IB_DEVICE_ATOMIC_WRITE (UINT64_C(1) << 40)

/* To the verbs the last three are all IB_QPT_DRIVER: efa's SRD, and mlx5's DC initiator and target. */
enum ib_qp_type { IB_QPT_RC = 2, IB_QPT_UC, IB_QPT_UD, IB_QPT_SRD, IB_QPT_DCI, IB_QPT_DCT };

/* Linux's numbers for XRC's QPs, which the core knows as RC's. */
enum { IB_QPT_XRC_INI = 9, IB_QPT_XRC_TGT };
enum { IB_SRQT_BASIC, IB_SRQT_XRC };

enum ib_qp_state {
	IB_QPS_RESET,
	IB_QPS_INIT,
	IB_QPS_RTR,
	IB_QPS_RTS,
	IB_QPS_SQD,
	IB_QPS_SQE,
	IB_QPS_ERR,
};

enum ib_wr_opcode {
	IB_WR_RDMA_WRITE,
	IB_WR_RDMA_WRITE_WITH_IMM,
	IB_WR_SEND,
	IB_WR_SEND_WITH_IMM,
	IB_WR_RDMA_READ,
	IB_WR_ATOMIC_CMP_AND_SWP,
	IB_WR_ATOMIC_FETCH_AND_ADD,
	IB_WR_LOCAL_INV,
	IB_WR_BIND_MW,
	IB_WR_SEND_WITH_INV,
	IB_WR_OPCODES
};

enum { IB_SEND_FENCE = 1, IB_SEND_SIGNALED = 2, IB_SEND_SOLICITED = 4, IB_SEND_INLINE = 8 };

enum ib_access {
	IB_ACCESS_LOCAL_READ = 0,
	IB_ACCESS_LOCAL_WRITE = 1 << 0,
	IB_ACCESS_REMOTE_WRITE = 1 << 1,
	IB_ACCESS_REMOTE_READ = 1 << 2,
	IB_ACCESS_REMOTE_ATOMIC = 1 << 3,
	IB_ACCESS_MW_BIND = 1 << 4,
	IB_ACCESS_ZERO_BASED = 1 << 5,
	IB_ACCESS_ON_DEMAND = 1 << 6,
	IB_ACCESS_HUGETLB = 1 << 7,
	IB_ACCESS_FLUSH = 3 << 8, /* to global visibility, and to persistence */
	IB_ACCESS_OPTIONAL = 0x3ff << 20,
	IB_ACCESS_REMOTE = IB_ACCESS_REMOTE_WRITE | IB_ACCESS_REMOTE_READ | IB_ACCESS_REMOTE_ATOMIC,
	IB_ACCESS_WRITES = IB_ACCESS_LOCAL_WRITE | IB_ACCESS_REMOTE_WRITE | IB_ACCESS_REMOTE_ATOMIC,
};

enum ib_wc_status {
	IB_WC_SUCCESS = 0,
	IB_WC_LOC_LEN_ERR = 1,
	IB_WC_LOC_QP_OP_ERR = 2,
	IB_WC_LOC_PROT_ERR = 4,
	IB_WC_WR_FLUSH_ERR = 5,
	IB_WC_MW_BIND_ERR = 6,
	IB_WC_REM_INV_REQ_ERR = 9,
	IB_WC_REM_ACCESS_ERR = 10,
	IB_WC_REM_OP_ERR = 11,
	IB_WC_RETRY_EXC_ERR = 12,
	IB_WC_RNR_RETRY_EXC_ERR = 13,
	IB_WC_REM_INV_RD_REQ_ERR = 15,
	IB_WC_REM_ABORT_ERR = 16,
	IB_WC_GENERAL_ERR = 21,
};

enum ib_wc_opcode {
	IB_WC_SEND = 0,
	IB_WC_RDMA_WRITE = 1,
	IB_WC_RDMA_READ = 2,
	IB_WC_COMP_SWAP = 3,
	IB_WC_FETCH_ADD = 4,
	IB_WC_BIND_MW = 5,
	IB_WC_LOCAL_INV = 6,
	IB_WC_ATOMIC_WRITE = 9,
	IB_WC_RECV = 128,
	IB_WC_RECV_RDMA_WITH_IMM = 129,
};

enum { IB_CQ_TIMESTAMPS = 1 << 0, IB_CQ_IGNORE_OVERRUN = 1 << 1 };
enum { IB_WC_GRH = 1, IB_WC_WITH_IMM = 2, IB_WC_WITH_INV = 8 };

enum ib_event_type {
	IB_EVENT_CQ_ERR = 0,
	IB_EVENT_QP_FATAL = 1,
	IB_EVENT_QP_REQ_ERR = 2,
	IB_EVENT_QP_ACCESS_ERR = 3,
	IB_EVENT_COMM_EST = 4,
	IB_EVENT_SQ_DRAINED = 5,
	IB_EVENT_DEVICE_FATAL = 8,
	IB_EVENT_PORT_ACTIVE = 9,
	IB_EVENT_PORT_ERR = 10,
	IB_EVENT_SRQ_LIMIT_REACHED = 15,
	IB_EVENT_QP_LAST_WQE_REACHED = 16,
	IB_EVENT_GID_CHANGE = 18,
};

enum ib_qp_attr_mask {
	IB_QP_STATE = 1 << 0,
	IB_QP_CUR_STATE = 1 << 1,
	IB_QP_EN_SQD_ASYNC_NOTIFY = 1 << 2,
	IB_QP_ACCESS_FLAGS = 1 << 3,
	IB_QP_PKEY_INDEX = 1 << 4,
	IB_QP_PORT = 1 << 5,
	IB_QP_QKEY = 1 << 6,
	IB_QP_AV = 1 << 7,
	IB_QP_PATH_MTU = 1 << 8,
	IB_QP_TIMEOUT = 1 << 9,
	IB_QP_RETRY_CNT = 1 << 10,
	IB_QP_RNR_RETRY = 1 << 11,
	IB_QP_RQ_PSN = 1 << 12,
	IB_QP_MAX_QP_RD_ATOMIC = 1 << 13,
	IB_QP_MIN_RNR_TIMER = 1 << 15,
	IB_QP_SQ_PSN = 1 << 16,
	IB_QP_MAX_DEST_RD_ATOMIC = 1 << 17,
	IB_QP_PATH_MIG_STATE = 1 << 18,
	IB_QP_DEST_QPN = 1 << 20,
};

struct ah_attr {
	struct gid dgid;
	uint32_t flow_label;
	uint16_t dlid;
	uint8_t sgid_index, hop_limit, traffic_class;
	uint8_t port_num, is_global, sl, static_rate;
};

/* The attributes of a QP that are numbers: type, name, and the bit that sets it. */
#define QP_ATTR_NUMBERS(EACH)                                                                      \
	EACH(uint32_t, qp_access_flags, IB_QP_ACCESS_FLAGS)                                        \
	EACH(uint32_t, qkey, IB_QP_QKEY)                                                           \
	EACH(uint32_t, rq_psn, IB_QP_RQ_PSN)                                                       \
	EACH(uint32_t, sq_psn, IB_QP_SQ_PSN)                                                       \
	EACH(uint32_t, dest_qp_num, IB_QP_DEST_QPN)                                                \
	EACH(uint16_t, pkey_index, IB_QP_PKEY_INDEX)                                               \
	EACH(uint8_t, qp_state, IB_QP_STATE)                                                       \
	EACH(uint8_t, port_num, IB_QP_PORT)                                                        \
	EACH(uint8_t, path_mtu, IB_QP_PATH_MTU)                                                    \
	EACH(uint8_t, timeout, IB_QP_TIMEOUT)                                                      \
	EACH(uint8_t, retry_cnt, IB_QP_RETRY_CNT)                                                  \
	EACH(uint8_t, rnr_retry, IB_QP_RNR_RETRY)                                                  \
	EACH(uint8_t, min_rnr_timer, IB_QP_MIN_RNR_TIMER)                                          \
	EACH(uint8_t, max_rd_atomic, IB_QP_MAX_QP_RD_ATOMIC)                                       \
	EACH(uint8_t, max_dest_rd_atomic, IB_QP_MAX_DEST_RD_ATOMIC)                                \
	EACH(uint8_t, path_mig_state, IB_QP_PATH_MIG_STATE)

#define QP_ATTR_MEMBER(type, name, bit) type name;

struct qp_attr {
	QP_ATTR_NUMBERS(QP_ATTR_MEMBER)
	uint8_t cur_qp_state;
	bool en_sqd_async_notify;
	struct ah_attr ah_attr;
};

struct qp_cap {
	uint32_t max_send_wr, max_recv_wr, max_send_sge, max_recv_sge, max_inline_data;
};

static inline uint32_t qpn_node(uint32_t qpn)
{
	return (qpn & QPN_NODE_MASK) >> QPN_NODE_SHIFT;
}

static inline uint32_t qpn_engine(uint32_t qpn)
{
	return (qpn >> QPN_ENGINE_SHIFT) % DATA_ENDPOINTS;
}

static inline uint32_t qpn_index(uint32_t qpn)
{
	return qpn >> QPN_HIGH_SHIFT << QPN_ENGINE_SHIFT | qpn % (1U << QPN_ENGINE_SHIFT);
}

static inline uint32_t qpn_of(uint32_t node, uint32_t engine, uint32_t index)
{
	return index >> QPN_ENGINE_SHIFT << QPN_HIGH_SHIFT | node << QPN_NODE_SHIFT |
	       engine << QPN_ENGINE_SHIFT | index % (1U << QPN_ENGINE_SHIFT);
}

static inline uint32_t qpn_at_engine(uint32_t qpn, uint32_t engine)
{
	return (qpn & ~((DATA_ENDPOINTS - 1U) << QPN_ENGINE_SHIFT)) | engine << QPN_ENGINE_SHIFT;
}

/* An XRC target's number has the node 0, which no process is; and the top bit, by which mlx4 knows one. */
enum { XRC_QPN_BIT = 1 << 23 };

static inline bool qpn_is_xrc_target(uint32_t qpn)
{
	return (qpn & (~(uint32_t)IB_QPN_MASK | XRC_QPN_BIT | QPN_NODE_MASK)) == XRC_QPN_BIT;
}

/* A QP's handle is its number without its node. */
static inline uint32_t qpn_handle(uint32_t qpn)
{
	return qpn & ~(uint32_t)QPN_NODE_MASK;
}

/* How far one PSN is ahead of the other, or behind it. */
static inline int32_t psn_diff(uint32_t psn, uint32_t other)
{
	const uint32_t half = IB_PSN_MASK / 2 + 1;

	return (int32_t)((psn - other + half) & IB_PSN_MASK) - (int32_t)half;
}

/* The PSN of the packet at that offset, in a message that starts at psn. */
static inline uint32_t psn_at(uint32_t psn, uint32_t offset, uint8_t mtu)
{
	return (psn + (offset >> (7 + mtu))) & IB_PSN_MASK;
}

/* The PSN after a message, had the message gone in packets of that MTU. */
static inline uint32_t psn_after(uint32_t psn, uint32_t length, uint8_t mtu)
{
	return (psn + (length ? (length - 1) >> (7 + mtu) : 0) + 1) & IB_PSN_MASK;
}

#endif

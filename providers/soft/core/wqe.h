/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* WQEs and CQEs in the one form that the core knows. A NIC converts from and to its provider's. */
#ifndef SOFT_CORE_WQE_H
#define SOFT_CORE_WQE_H

#include <string.h>

#include "core/verbs.h"

struct qp;

/* Beside enum ib_wr_opcode: a WQE that can't be executed, one that only completes, and ibv_wr_atomic_write()'s. */
enum { WR_UNKNOWN = IB_WR_OPCODES, WR_NOP, WR_ATOMIC_WRITE, WR_OPCODES };

/* Of a packet that begins a dynamic connection. */
enum { OPCODE_CONNECT = WR_OPCODES };

struct sge {
	uint64_t addr;
	uint32_t length, lkey;
};

struct sg_list {
	uint32_t count;
	struct sge sges[MAX_SGE];
};

struct mw_bind {
	uint64_t addr, length;
	uint32_t mr_lkey, mw_rkey, new_rkey, access;
};

/* wr_id is whatever the NIC needs in the CQE. Most cards never see the program's, and use an index. */
struct send_wqe {
	uint64_t wr_id;
	uint32_t next; /* the SQ index of the WQE after this one */
	uint32_t opcode, flags, length;
	uint32_t imm; /* in the CPU's byte order; or the rkey to invalidate */
	uint32_t inline_length; /* of the bytes that come before those of the SGEs */
	uint32_t remote_srqn; /* on XRC */
	const uint8_t *inline_data;
	struct {
		uint32_t remote_qpn, remote_qkey;
		uint32_t ah_handle; /* 0 if the WQE has the address itself */
		struct ah_attr ah_attr;
		uint64_t dc_key;
	} ud; /* the destination of a UD, SRD or DC WQE */
	union {
		struct {
			uint64_t remote_addr, compare_add, swap;
			uint32_t rkey;
		} rdma;
		struct mw_bind bind;
	};
	struct sg_list sg_list;
};

/* For a NIC to decode into. One memset() of this size would start a string instruction, which is slow. */
static inline void send_wqe_clear(struct send_wqe *wqe)
{
	memset(wqe, 0, offsetof(struct send_wqe, ud));
	memset(&wqe->ud, 0, sizeof(wqe->ud));
	memset(&wqe->bind, 0, max(sizeof(wqe->bind), sizeof(wqe->rdma)));
	wqe->sg_list.count = 0;
}

struct recv_wqe {
	uint64_t wr_id;
	struct sg_list sg_list;
};

struct cqe {
	uint64_t wr_id;
	const struct qp *qp;
	uint32_t status, opcode, byte_len, imm, qp_num, src_qp, flags;
	uint16_t slid; /* of a receive on InfiniBand, and 0 on other links; so is sl */
	uint8_t sl;
	uint16_t source_address; /* in the fabric, of a receive */
	bool is_send, is_solicited;
	bool is_ipv4; /* of a datagram */
};

static inline bool wr_is_send(uint32_t opcode)
{
	return opcode == IB_WR_SEND || opcode == IB_WR_SEND_WITH_IMM ||
	       opcode == IB_WR_SEND_WITH_INV;
}

static inline bool wr_is_write(uint32_t opcode)
{
	return opcode == IB_WR_RDMA_WRITE || opcode == IB_WR_RDMA_WRITE_WITH_IMM;
}

static inline bool wr_is_atomic(uint32_t opcode)
{
	return opcode == IB_WR_ATOMIC_CMP_AND_SWP || opcode == IB_WR_ATOMIC_FETCH_AND_ADD;
}

static inline bool wr_is_rd_atomic(uint32_t opcode)
{
	return opcode == IB_WR_RDMA_READ || wr_is_atomic(opcode);
}

static inline bool wr_is_local(uint32_t opcode)
{
	return opcode == IB_WR_BIND_MW || opcode == IB_WR_LOCAL_INV || opcode == WR_NOP;
}

/* An atomic moves 8 bytes, however long its SGE. */
static inline uint32_t wqe_message_length(const struct send_wqe *wqe)
{
	return wr_is_atomic(wqe->opcode) ? IB_ATOMIC_BYTES : wqe->length;
}

/* See core/dynamic.h. */
static inline bool qp_type_is_dynamic(uint32_t type)
{
	return type >= IB_QPT_SRD;
}

static inline bool qp_type_is_reliable(uint32_t type)
{
	return type != IB_QPT_UC && type != IB_QPT_UD;
}

static inline bool qp_type_has(uint32_t type, uint32_t opcode)
{
	if (opcode == WR_NOP)
		return true;
	if (opcode == WR_ATOMIC_WRITE)
		return type == IB_QPT_RC;
	if (type == IB_QPT_UD)
		return opcode == IB_WR_SEND || opcode == IB_WR_SEND_WITH_IMM;
	if (type == IB_QPT_SRD)
		return opcode <= IB_WR_RDMA_READ;
	return opcode < IB_WR_OPCODES && (type != IB_QPT_UC || !wr_is_rd_atomic(opcode));
}

static inline const char *wr_name(uint32_t opcode)
{
	static const char *const names[] = {
		[IB_WR_RDMA_WRITE] = "write",
		[IB_WR_RDMA_WRITE_WITH_IMM] = "write with immediate data",
		[IB_WR_SEND] = "send",
		[IB_WR_SEND_WITH_IMM] = "send with immediate data",
		[IB_WR_RDMA_READ] = "read",
		[IB_WR_ATOMIC_CMP_AND_SWP] = "compare-and-swap",
		[IB_WR_ATOMIC_FETCH_AND_ADD] = "fetch-and-add",
		[IB_WR_LOCAL_INV] = "local invalidate",
		[IB_WR_BIND_MW] = "bind",
		[IB_WR_SEND_WITH_INV] = "send with invalidate",
		[WR_UNKNOWN] = "unknown opcode",
		[WR_NOP] = "NOP",
		[WR_ATOMIC_WRITE] = "64-bit atomic write",
	};

	return names[opcode < ARRAY_SIZE(names) ? opcode : WR_UNKNOWN];
}

#endif

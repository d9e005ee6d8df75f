// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/* A function here that returns text has found the WQE malformed, and names the field. */
#include "nic/efa/sq.h"

#include "base/log.h"
#include "nic/efa/ah.h"

uint32_t efa_sq_tail(const struct qp *qp)
{
	return efa_read_doorbell(&to_efa(qp)->sq);
}

static const char *efa_check_control(const struct efa_send_wqe *raw, uint8_t phase)
{
	const uint8_t whole = EFA_CTRL2_FIRST | EFA_CTRL2_LAST;
	const uint8_t ctrl1 =
		EFA_CTRL1_OP_TYPE | EFA_CTRL1_HAS_IMM | EFA_CTRL1_INLINE | EFA_CTRL1_META_DESC;

	if (!(raw->ctrl1 & EFA_CTRL1_META_DESC))
		return "meta_desc is not set";
	if ((raw->ctrl2 & EFA_CTRL2_PHASE) != phase)
		return "phase is not that of this lap of the SQ";
	if ((raw->ctrl2 & whole) != whole)
		return "first and last are not both set";
	if (raw->ctrl1 & ~ctrl1 || raw->ctrl2 & ~(whole | EFA_CTRL2_PHASE | EFA_CTRL2_COMP_REQ) ||
	    raw->ctrl3 & ~EFA_CTRL3_HINTS)
		return "a reserved bit of ctrl1, ctrl2 or ctrl3 is set";
	return NULL;
}

static uint32_t efa_wr_opcode(uint8_t ctrl1)
{
	switch (ctrl1 & (EFA_CTRL1_OP_TYPE | EFA_CTRL1_HAS_IMM)) {
	case EFA_OP_SEND:
		return IB_WR_SEND;
	case EFA_OP_SEND | EFA_CTRL1_HAS_IMM:
		return IB_WR_SEND_WITH_IMM;
	case EFA_OP_RDMA_READ:
		return IB_WR_RDMA_READ;
	case EFA_OP_RDMA_WRITE:
		return IB_WR_RDMA_WRITE;
	case EFA_OP_RDMA_WRITE | EFA_CTRL1_HAS_IMM:
		return IB_WR_RDMA_WRITE_WITH_IMM;
	default:
		return WR_UNKNOWN;
	}
}

static const char *efa_read_sges(const struct efa_buffer *buffers, uint32_t count,
				 struct send_wqe *wqe)
{
	uint64_t length = 0;

	for (uint32_t i = 0; i < count; i++) {
		struct sge sge = { le64toh(buffers[i].addr), le32toh(buffers[i].length),
				   le32toh(buffers[i].key) };

		if (sge.lkey > EFA_LKEY_MASK)
			return "an lkey has more than 24 bits";
		wqe->sg_list.sges[wqe->sg_list.count++] = sge;
		length += sge.length;
	}
	wqe->length = (uint32_t)min(length, UINT32_MAX);
	return NULL;
}

static const char *efa_read_send(const struct efa_send_wqe *raw, struct send_wqe *wqe)
{
	uint16_t length = le16toh(raw->length);

	if (!(raw->ctrl1 & EFA_CTRL1_INLINE))
		return length > EFA_MAX_SEND_SGE ? "length is more than 2 SGEs" :
						   efa_read_sges(raw->sgl, length, wqe);
	if (length > EFA_MAX_INLINE)
		return "length is more than 32 bytes inline";
	wqe->flags |= IB_SEND_INLINE;
	wqe->inline_data = raw->inline_data;
	wqe->length = wqe->inline_length = length;
	return NULL;
}

static const char *efa_read_rdma(const struct efa_send_wqe *raw, struct send_wqe *wqe)
{
	uint16_t count = le16toh(raw->length);
	const char *defect;

	if (raw->ctrl1 & EFA_CTRL1_INLINE)
		return "inline_msg is set on an RDMA read or write";
	if (count > 1)
		return "length is more than the 1 SGE of an RDMA read or write";
	wqe->rdma.remote_addr = le64toh(raw->remote_mem.addr);
	wqe->rdma.rkey = le32toh(raw->remote_mem.key);
	defect = efa_read_sges(&raw->local_mem, count, wqe);
	if (!defect && wqe->length != le32toh(raw->remote_mem.length))
		return "the length of remote_mem is not that of local_mem";
	return defect;
}

/* The core fails a WQE whose AH does not exist, and no AH has that handle. */
static void efa_read_destination(const struct efa_qp *qp, struct send_wqe *wqe)
{
	const struct efa_peer *peer = efa_peer_by_number(&qp->qp, le16toh(qp->wqe.ah));

	wqe->ud.remote_qpn = le16toh(qp->wqe.dest_qp_num);
	wqe->ud.remote_qkey = le32toh(qp->wqe.qkey);
	if (peer)
		wqe->ud.ah_attr = peer->attr;
	else
		wqe->ud.ah_handle = UINT32_MAX;
}

/* A doorbell that is not within the SQ counts as one WQE. */
static const char *efa_decode(struct efa_qp *qp, uint32_t index, struct send_wqe *wqe)
{
	const struct efa_send_wqe *raw = &qp->wqe;
	const char *defect;
	uint16_t posted;

	wqe->next = efa_sq_tail(&qp->qp);
	posted = (uint16_t)(wqe->next - index);
	if (!posted || posted > qp->sq.slots.count)
		return "the doorbell is not within the SQ";
	wqe->next = (uint16_t)(index + 1);
	memcpy(&qp->wqe, efa_slot(&qp->sq, index), sizeof(qp->wqe));
	defect = efa_check_control(raw, efa_sq_phase(qp, index));
	if (defect)
		return defect;
	wqe->opcode = efa_wr_opcode(raw->ctrl1);
	if (wqe->opcode == WR_UNKNOWN)
		return "op_type is none that the card has, or a read has has_imm";
	wqe->flags = raw->ctrl2 & EFA_CTRL2_COMP_REQ ? IB_SEND_SIGNALED : 0;
	wqe->imm = le32toh(raw->immediate_data);
	efa_read_destination(qp, wqe);
	return wr_is_send(wqe->opcode) ? efa_read_send(raw, wqe) : efa_read_rdma(raw, wqe);
}

/* The core reads a WQE more than once, and a defect is reported once. */
void efa_read_send_wqe(const struct qp *qp, uint32_t index, struct send_wqe *wqe)
{
	struct efa_qp *efa = to_efa(qp);
	const char *defect;

	send_wqe_clear(wqe);
	wqe->wr_id = index;
	defect = efa_decode(efa, index, wqe);
	if (!defect)
		return;
	if (!efa_is_malformed(efa, index))
		log_error("QP %#x: send WQE %u is malformed: %s", qp->qpn, index, defect);
	efa->has_malformed = true;
	efa->malformed_index = (uint16_t)index;
	wqe->opcode = WR_UNKNOWN;
	wqe->length = wqe->inline_length = 0;
}

/* The WQE's phase stays as right or wrong as it was. */
static void efa_place_wqe(const struct efa_qp *qp, struct efa_send_wqe wqe, uint32_t from,
			  uint32_t to)
{
	wqe.ctrl2 ^= (uint8_t)(efa_sq_phase(qp, from) ^ efa_sq_phase(qp, to));
	memcpy(efa_slot(&qp->sq, to), &wqe, sizeof(wqe));
}

/* The SQ is the card's memory, which the provider never reads. A CQE names its WR by the WQE's req_id. */
void efa_advance_send_wqe(struct qp *qp, uint32_t from, uint32_t to)
{
	const struct efa_qp *efa = to_efa(qp);
	struct efa_send_wqe advanced, passed;

	memcpy(&advanced, efa_slot(&efa->sq, from), sizeof(advanced));
	for (uint16_t at = (uint16_t)from; at != (uint16_t)to; at--) {
		uint16_t before = (uint16_t)(at - 1);

		memcpy(&passed, efa_slot(&efa->sq, before), sizeof(passed));
		efa_place_wqe(efa, passed, before, at);
	}
	efa_place_wqe(efa, advanced, from, to);
}

// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "nic/efa/cq.h"

#include "nic/efa/abi.h"
#include "nic/efa/ah.h"
#include "nic/efa/rq.h"
#include "nic/efa/sq.h"

int efa_create_cq(struct cq *cq, uint32_t cqe, struct udata *udata)
{
	const struct node *node = object_node(&cq->object);
	struct efa_cq *efa = to_efa(cq);
	struct efa_cq_response response;
	struct efa_cq_command command;
	int error;

	udata_read(udata, &command, sizeof(command));
	efa->has_sgid = command.flags & EFA_CQ_WITH_SGID;
	if (command.comp_mask || command.flags & ~(EFA_CQ_WITH_CHANNEL | EFA_CQ_WITH_SGID))
		return refuse(node, EOPNOTSUPP, "CQ: the model lacks efa's flags %#x",
			      command.flags);
	if (command.num_sub_cqs != 1 || (command.cq_entry_size != sizeof(struct efa_cqe) &&
					 (efa->has_sgid || command.cq_entry_size != EFA_SHORT_CQE)))
		return refuse(node, EINVAL, "CQ: num_sub_cqs can't be %u, or cq_entry_size %u",
			      command.num_sub_cqs, command.cq_entry_size);
	error = efa_ring_create(&efa->ring, &cq->object, cqe, command.cq_entry_size);
	if (error)
		return error;
	cq->cqe = cqe;
	response = (struct efa_cq_response){ .comp_mask = EFA_CQ_HAS_DOORBELL,
					     .q_mmap_key = efa_slots_key(&efa->ring),
					     .q_mmap_size = (uint64_t)cqe * efa->ring.slots.stride,
					     .cq_idx = (uint16_t)cq->object.handle,
					     .db_mmap_key = efa_doorbell_key(&efa->ring) };
	udata_write(udata, &response, sizeof(response));
	return 0;
}

void efa_destroy_cq(struct cq *cq)
{
	efa_ring_destroy(&to_efa(cq)->ring, &cq->object);
}

static uint8_t efa_status_of(enum ib_wc_status status)
{
	static const uint8_t statuses[] = {
		[IB_WC_LOC_LEN_ERR] = EFA_STATUS_BAD_LENGTH,
		[IB_WC_LOC_QP_OP_ERR] = EFA_STATUS_UNSUPPORTED_OP,
		[IB_WC_LOC_PROT_ERR] = EFA_STATUS_INVALID_LKEY,
		[IB_WC_WR_FLUSH_ERR] = EFA_STATUS_FLUSHED,
		[IB_WC_REM_INV_REQ_ERR] = EFA_STATUS_REMOTE_BAD_LENGTH,
		[IB_WC_REM_ACCESS_ERR] = EFA_STATUS_REMOTE_BAD_ADDRESS,
		[IB_WC_REM_OP_ERR] = EFA_STATUS_REMOTE_BAD_STATUS,
		[IB_WC_RETRY_EXC_ERR] = EFA_STATUS_UNRESPONSIVE_REMOTE,
		[IB_WC_RNR_RETRY_EXC_ERR] = EFA_STATUS_REMOTE_RNR,
		[IB_WC_REM_INV_RD_REQ_ERR] = EFA_STATUS_REMOTE_BAD_DEST_QPN,
		[IB_WC_REM_ABORT_ERR] = EFA_STATUS_REMOTE_ABORT,
	};

	if (!status)
		return EFA_STATUS_OK;

	/* The provider reports any status that it does not know as IBV_WC_GENERAL_ERR. */
	return status < ARRAY_SIZE(statuses) && statuses[status] ? statuses[status] : UINT8_MAX;
}

/* The provider keeps a WQE until it has polled its CQE, so the WQE is still in the SQ. */
static void efa_describe_send(const struct cqe *cqe, struct efa_cqe *out)
{
	const struct qp *qp = cqe->qp;
	const struct efa_send_wqe *wqe = efa_slot(&to_efa(qp)->sq, (uint32_t)cqe->wr_id);
	uint32_t op_type = LOAD(wqe->ctrl1, RELAXED) & EFA_CTRL1_OP_TYPE;

	out->req_id = LOAD(wqe->req_id, RELAXED);
	out->flags =
		(uint8_t)(EFA_CQE_SEND_QUEUE |
			  (op_type <= EFA_OP_RDMA_WRITE ? op_type << EFA_CQE_OP_TYPE_SHIFT : 0));
	if (efa_is_malformed(to_efa(qp), cqe->wr_id))
		to_efa(qp)->has_malformed = false;
	else if (cqe->status == IB_WC_LOC_QP_OP_ERR &&
		 !efa_peer_by_number(qp, le16toh(LOAD(wqe->ah, RELAXED))))
		out->status = EFA_STATUS_INVALID_AH;
	if (cqe->status == IB_WC_REM_OP_ERR && op_type != EFA_OP_SEND)
		out->status = EFA_STATUS_REMOTE_UNKNOWN_PEER;
}

static void efa_describe_recv(const struct efa_cq *cq, const struct cqe *cqe, struct efa_cqe *out)
{
	const struct efa_peer *peer;

	out->req_id = htole16((uint16_t)cqe->wr_id);
	out->flags = EFA_CQE_RECV_QUEUE | (cqe->flags & IB_WC_WITH_IMM ? EFA_CQE_HAS_IMM : 0);
	if (cqe->wr_id & EFA_RECV_MALFORMED)
		out->status = EFA_STATUS_QP_INTERNAL_ERROR;
	if (out->status)
		return;
	peer = efa_peer_by_address(cqe->qp, cqe->source_address);
	out->length = htole16((uint16_t)cqe->byte_len);
	out->ah = htole16(peer ? peer->number : EFA_UNKNOWN_AH);
	out->src_qp_num = htole16((uint16_t)cqe->src_qp);
	out->imm = htole32(cqe->imm);
	if (cqe->opcode == IB_WC_RECV_RDMA_WITH_IMM) {
		out->flags |= EFA_OP_RDMA_WRITE << EFA_CQE_OP_TYPE_SHIFT;
		out->length_hi = htole16((uint16_t)(cqe->byte_len >> 16));
	} else if (!peer && cq->has_sgid) {
		struct gid gid = address_gid(&qp_node(cqe->qp)->fabric, cqe->source_address);

		memcpy(out->src_addr, &gid, sizeof(gid));
	}
}

/*
 * Only a CQ with a channel is sure to have its consumer index written, and that index has 16 bits. Any other
 * CQ overwrites its oldest CQE, as the card does.
 */
static bool efa_cq_is_full(const struct efa_cq *cq)
{
	return cq->cq.channel &&
	       (uint16_t)(cq->produced - efa_read_doorbell(&cq->ring)) >= cq->ring.slots.count;
}

bool efa_post_cqe(struct cq *cq, const struct cqe *cqe)
{
	struct efa_cqe out = { .status = efa_status_of(cqe->status),
			       .qp_num = htole16((uint16_t)cqe->qp_num) };
	struct efa_cq *efa = to_efa(cq);

	if (efa_cq_is_full(efa))
		return false;
	if (cqe->is_send)
		efa_describe_send(cqe, &out);
	else
		efa_describe_recv(efa, cqe, &out);
	if (!(efa->produced & efa->ring.slots.count))
		out.flags |= EFA_CQE_PHASE;
	dma_publish(cq, efa_slot(&efa->ring, efa->produced++), &out, efa->ring.slots.stride,
		    offsetof(struct efa_cqe, flags));
	return true;
}

uint32_t efa_unpolled_cqes(struct cq *cq)
{
	const struct efa_cq *efa = to_efa(cq);

	return cq->channel ? (uint16_t)(efa->produced - efa_read_doorbell(&efa->ring)) : 0;
}

static void efa_take_arming(struct efa_cq *cq)
{
	__le32 doorbell =
		__atomic_fetch_and(cq->ring.doorbell, htole32(~EFA_CQ_ARM), __ATOMIC_ACQ_REL);

	cq->consumed_at_arming = (uint16_t)le32toh(doorbell);
	cq->cq.notify = CQ_NEXT_COMPLETION;
	cq->has_seen_arming = true;
}

static bool efa_is_arming(const struct efa_cq *cq)
{
	return le32toh(LOAD(*cq->ring.doorbell, RELAXED)) & EFA_CQ_ARM;
}

/* A poll writes the same doorbell without the arm bit, and another thread's may have come first. */
void efa_confirm_arming(struct cq *cq)
{
	struct efa_cq *efa = to_efa(cq);

	if (efa_is_arming(efa) || !efa->has_seen_arming)
		efa_take_arming(efa);
	efa->has_seen_arming = false;
}

/*
 * An arming names the provider's consumer index, and a CQE beyond that raises the event even if it came
 * first. So no event is lost by reading the doorbell late.
 */
bool efa_take_cq_event(struct cq *cq)
{
	struct efa_cq *efa = to_efa(cq);

	if (efa_is_arming(efa))
		efa_take_arming(efa);
	return cq->notify && (uint16_t)efa->produced != efa->consumed_at_arming;
}

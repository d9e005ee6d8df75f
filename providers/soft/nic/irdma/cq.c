// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/*
 * The card reports an error by flushing, with one CQE for each queue. The provider stays on that CQE until
 * its own queue is empty: it gives the oldest WR the CQE's status, and all the others a flush error. For a
 * WR that it posts after that, it asks for another CQE by MODIFY_QP.
 */
#include "nic/irdma/cq.h"

#include "base/log.h"
#include "nic/irdma/region.h"

/* The opcodes of a message's last packet. */
enum {
	IRDMA_PACKET_SEND_LAST = 0x02,
	IRDMA_PACKET_SEND_ONLY = 0x04,
	IRDMA_PACKET_WRITE_LAST = 0x08,
	IRDMA_PACKET_WRITE_ONLY = 0x0a,
	IRDMA_PACKET_WITH_IMM = 0x01, /* added to any of those */
	IRDMA_PACKET_SEND_LAST_WITH_INV = 0x16,
	IRDMA_PACKET_SEND_ONLY_WITH_INV = 0x17,
	IRDMA_PACKET_UD = 0x60,
};

/* The command's size is in quanta: the provider has made room for each CQE to be extended. */
static int irdma_start_cq_ring(struct cq *cq, uint64_t address, uint32_t size)
{
	struct irdma_cq *irdma = to_irdma(cq);
	struct irdma_region region;

	if (!irdma_take_region(&cq->object, IRDMA_REG_CQ, address, &region))
		return EPROTO;
	if (size < IRDMA_MIN_CQ_SIZE ||
	    size > min(region.length, (size_t)region.command.cq_pages * IRDMA_PAGE) /
			    sizeof(*irdma->ring))
		return refuse(object_node(&cq->object), EINVAL,
			      "CQ: %u CQEs are too few, or more than its cq_pages hold", size);
	irdma->ring = (void *)region.start;
	irdma->size = size;
	irdma->head = 0;
	irdma->is_odd_lap = false;
	cq->cqe = size - 1;
	return 0;
}

int irdma_create_cq(struct cq *cq, uint32_t size, struct udata *udata)
{
	struct irdma_cq_response response = { cq->object.handle, size };
	struct irdma_cq_command command;
	struct irdma_region shadow;
	int error;

	udata_read(udata, &command, sizeof(command));
	error = irdma_start_cq_ring(cq, command.user_cq_buf, size);
	if (error)
		return error;
	if (!irdma_take_region(&cq->object, IRDMA_REG_CQ, command.user_shadow_area, &shadow))
		return EPROTO;
	if (shadow.length < IRDMA_SHADOW_SIZE)
		return refuse(object_node(&cq->object), EINVAL, "CQ: its shadow area is too short");
	to_irdma(cq)->shadow = (const void *)shadow.start;
	udata_write(udata, &response, sizeof(response));
	return 0;
}

/* No CQE moves. The provider polls each old ring first, and counts in the shadow area those it has freed. */
int irdma_resize_cq(struct cq *cq, uint32_t size, struct udata *udata)
{
	struct irdma_cq_command command;
	int error;

	udata_read(udata, &command, sizeof(command));
	error = irdma_start_cq_ring(cq, command.user_cq_buf, size);
	if (!error)
		to_irdma(cq)->resizes++;
	return error;
}

static uint32_t irdma_read_shadow(const struct irdma_cq *cq, size_t word)
{
	return le32toh(LOAD(cq->shadow[word], ACQUIRE));
}

/* In quanta. Until every old ring is freed, the consumer index may be of one of those. */
static uint32_t irdma_cq_room(const struct irdma_cq *cq)
{
	uint32_t arming = irdma_read_shadow(cq, IRDMA_SHADOW_ARMING);
	uint32_t consumer = (arming ^ cq->resizes) & IRDMA_ARMING_RINGS_RETIRED ?
				    0 :
				    irdma_read_shadow(cq, IRDMA_SHADOW_CONSUMER);

	if (consumer >= cq->size) {
		log_error("CQ %u: its shadow area is malformed: the consumer index is past its end",
			  cq->cq.object.handle);
		return 0;
	}
	return consumer > cq->head ? consumer - cq->head - 1 : cq->size - 1 - (cq->head - consumer);
}

static void irdma_write_quantum(struct irdma_cq *cq, uint64_t first, uint64_t second,
				uint64_t third, uint64_t last)
{
	struct irdma_quantum quantum = { { htole64(first), htole64(second), htole64(third),
					   htole64(last | (cq->is_odd_lap ? 0 : IRDMA_VALID)) } };

	dma_publish(&cq->cq, &cq->ring[cq->head], &quantum, sizeof(quantum), IRDMA_VALID_BYTE);
	if (++cq->head == cq->size) {
		cq->head = 0;
		cq->is_odd_lap = !cq->is_odd_lap;
	}
}

static uint64_t irdma_error_status(enum ib_wc_status status)
{
	static const uint8_t codes[] = {
		[IB_WC_LOC_LEN_ERR] = IRDMA_FLUSH_LENGTH,
		[IB_WC_LOC_QP_OP_ERR] = IRDMA_FLUSH_QP_OPERATION,
		[IB_WC_LOC_PROT_ERR] = IRDMA_FLUSH_PROTECTION,
		[IB_WC_WR_FLUSH_ERR] = IRDMA_FLUSH_GENERAL,
		[IB_WC_MW_BIND_ERR] = IRDMA_FLUSH_MW_BIND,
		[IB_WC_REM_INV_REQ_ERR] = IRDMA_FLUSH_INVALID_REQUEST,
		[IB_WC_REM_ACCESS_ERR] = IRDMA_FLUSH_REMOTE_ACCESS,
		[IB_WC_REM_OP_ERR] = IRDMA_FLUSH_REMOTE_OPERATION,
		[IB_WC_RETRY_EXC_ERR] = IRDMA_FLUSH_RETRIES,
		[IB_WC_RNR_RETRY_EXC_ERR] = IRDMA_FLUSH_RNR_RETRIES,
	};
	uint32_t code = status < ARRAY_SIZE(codes) ? codes[status] : 0;

	return IRDMA_CQE_ERROR | irdma_put(IRDMA_CQE_MAJOR_ERROR, IRDMA_MAJOR_FLUSH) |
	       irdma_put(IRDMA_CQE_MINOR_ERROR, code ? code : IRDMA_FLUSH_FATAL);
}

static uint32_t irdma_last_packet(const struct cqe *cqe)
{
	bool is_datagram = cqe->qp->type == IB_QPT_UD;
	bool is_only = is_datagram || cqe->byte_len <= mtu_bytes(cqe->qp->attr.path_mtu);

	if (cqe->flags & IB_WC_WITH_INV)
		return is_only ? IRDMA_PACKET_SEND_ONLY_WITH_INV : IRDMA_PACKET_SEND_LAST_WITH_INV;
	if (cqe->opcode == IB_WC_RECV_RDMA_WITH_IMM)
		return (is_only ? IRDMA_PACKET_WRITE_ONLY : IRDMA_PACKET_WRITE_LAST) |
		       IRDMA_PACKET_WITH_IMM;
	return (is_only ? IRDMA_PACKET_SEND_ONLY : IRDMA_PACKET_SEND_LAST) |
	       (cqe->flags & IB_WC_WITH_IMM ? IRDMA_PACKET_WITH_IMM : 0) |
	       (is_datagram ? IRDMA_PACKET_UD : 0);
}

/* The provider keeps a WQE until it has polled its CQE, so its opcode is still in the SQ. */
static uint64_t irdma_cqe_status(const struct irdma_wq *wq, const struct cqe *cqe)
{
	const uint8_t *wqe = dma_slot(&wq->ring, (uint32_t)cqe->wr_id);
	size_t quantum = (size_t)(wqe - wq->ring.start) / sizeof(struct irdma_quantum);
	uint64_t status = irdma_put(IRDMA_CQE_WQE_INDEX, (uint32_t)quantum) |
			  (cqe->is_send ? IRDMA_CQE_SQ : 0);

	if (cqe->status)
		return status | irdma_error_status(cqe->status);
	if (cqe->is_send)
		return status |
		       irdma_put(IRDMA_CQE_OPCODE,
				 irdma_get(irdma_word(wqe, IRDMA_HEADER_WORD), IRDMA_WQE_OPCODE));
	return status | irdma_put(IRDMA_CQE_OPCODE, irdma_last_packet(cqe)) |
	       (cqe->flags & (IB_WC_WITH_IMM | IB_WC_GRH) ? IRDMA_CQE_EXTENDED : 0) |
	       (cqe->flags & IB_WC_WITH_INV || cqe->is_ipv4 ? IRDMA_CQE_INVALIDATED_OR_IPV4 : 0) |
	       (cqe->is_solicited ? IRDMA_CQE_SOLICITED : 0);
}

static struct irdma_wq *irdma_wq_of(const struct qp *qp, bool is_send)
{
	return is_send ? &to_irdma(qp)->sq : &to_irdma(qp)->rq;
}

/* The core finds a peer by its GID, so the address of a datagram's source MAC stays zeros. */
bool irdma_post_cqe(struct cq *cq, const struct cqe *cqe)
{
	const struct qp *qp = cqe->qp;
	struct irdma_cq *irdma = to_irdma(cq);
	struct irdma_wq *wq = irdma_wq_of(qp, cqe->is_send);
	uint32_t stag_or_source = cqe->flags & IB_WC_WITH_INV ? cqe->imm : cqe->src_qp;
	bool has_imm = cqe->flags & IB_WC_WITH_IMM;
	uint64_t status;

	if (wq->is_flushed)
		return true;
	status = irdma_cqe_status(wq, cqe);
	if (irdma_cq_room(irdma) < (status & IRDMA_CQE_EXTENDED ? 2 : 1))
		return false;
	irdma_write_quantum(irdma, cqe->byte_len, to_irdma(qp)->completion_context,
			    irdma_put(IRDMA_CQE_STAG_OR_SOURCE, stag_or_source) |
				    irdma_put(IRDMA_CQE_QPN, cqe->qp_num),
			    status);
	if (status & IRDMA_CQE_EXTENDED)
		irdma_write_quantum(
			irdma, has_imm ? cqe->imm : 0, 0, 0,
			(has_imm ? IRDMA_CQE_HAS_IMMEDIATE : 0) |
				(cqe->flags & IB_WC_GRH ? IRDMA_CQE_HAS_SOURCE_MAC : 0));
	if (cqe->status) {
		wq->is_flushed = true;
		wq->fetched_at_flush = wq->fetched;
	}
	irdma->news = cqe->is_solicited || cqe->status ? CQ_SOLICITED : CQ_NEXT_COMPLETION;
	return true;
}

uint32_t irdma_unpolled_cqes(struct cq *cq)
{
	const struct irdma_cq *irdma = to_irdma(cq);

	return irdma->size - 1 - irdma_cq_room(irdma);
}

void irdma_reflush(struct qp *qp, bool is_send)
{
	struct irdma_wq *wq = irdma_wq_of(qp, is_send);

	if (wq->fetched == wq->fetched_at_flush)
		return;
	wq->is_flushed = false;
	cq_post(is_send ? qp->send_cq : qp->recv_cq, qp->engine,
		&(struct cqe){ .wr_id = wq->fetched_at_flush,
			       .qp = qp,
			       .status = IB_WC_WR_FLUSH_ERR,
			       .qp_num = qp->qpn,
			       .is_send = is_send });
}

/* A context's CQs share a doorbell, so only the sequence number tells which of them has been armed. */
static void irdma_read_arming(struct irdma_cq *cq)
{
	uint32_t arming = irdma_read_shadow(cq, IRDMA_SHADOW_ARMING), doorbell;

	if (irdma_get(arming, IRDMA_ARMING_SEQUENCE) == cq->arm_sequence)
		return;
	doorbell = irdma_read_doorbell(&cq->cq.object, IRDMA_CQ_DOORBELL);
	if (!doorbell)
		return;
	cq->arm_sequence = irdma_get(arming, IRDMA_ARMING_SEQUENCE);
	if (doorbell <= MAX_OBJECTS && arming & (IRDMA_ARMING_NEXT | IRDMA_ARMING_SOLICITED)) {
		cq->cq.notify = max(cq->cq.notify,
				    arming & IRDMA_ARMING_NEXT ? CQ_NEXT_COMPLETION : CQ_SOLICITED);
	} else if (!cq->has_reported) {
		log_error("CQ %u: its arming is malformed: %s", cq->cq.object.handle,
			  doorbell > MAX_OBJECTS ? "the doorbell has no CQ's number" :
						   "the shadow area asks for no kind of event");
		cq->has_reported = true;
	}
}

/* With the fence, a program that arms and then polls either finds the CQE or gets the event. */
bool irdma_take_cq_event(struct cq *cq)
{
	struct irdma_cq *irdma = to_irdma(cq);
	enum cq_notify news = irdma->news;

	if (news)
		__atomic_thread_fence(__ATOMIC_SEQ_CST);
	irdma->news = CQ_NOT_ARMED;
	irdma_read_arming(irdma);
	return news && cq->notify >= news;
}

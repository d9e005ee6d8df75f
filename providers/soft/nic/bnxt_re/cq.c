// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "nic/bnxt_re/cq.h"

#include <rdma/bnxt_re-abi.h>

/* The opcode with which bnxt_re_enter_error() sends a terminal CQE through the core. */
enum { BNXT_RE_WC_TERMINAL = 0xff };

enum { BNXT_RE_RES_LOCAL_QP_OPERATION = 4 };

/* Both commands start with the ring's address. */
static int bnxt_re_pin_cq_ring(struct cq *cq, struct dma_ring *ring, uint32_t cqe,
			       const struct udata *udata)
{
	uint64_t address;
	int error;

	udata_read(udata, &address, sizeof(address));
	error = bnxt_re_pin_ring(ring, address, cqe, sizeof(struct bnxt_re_cqe));
	return error ? error : pinned_set_rings(&cq->object, dma_pages(ring, NULL));
}

int bnxt_re_create_cq(struct cq *cq, uint32_t cqe, struct udata *udata)
{
	struct bnxt_re_cq_resp response = { .cqid = cq->object.handle, .phase = 1 };
	struct dma_ring *ring = &to_bnxt_re(cq)->ring;
	int error = bnxt_re_pin_cq_ring(cq, ring, cqe, udata);

	if (error)
		return error;
	cq->cqe = ring->count - 1;
	udata_write(udata, &response, sizeof(response));
	return 0;
}

static void bnxt_re_write_cqe(struct bnxt_re_cq *cq, enum bnxt_re_cqe_type type,
			      struct bnxt_re_cqe *cqe)
{
	cqe->type_toggle = (uint8_t)(type << 1 | !(cq->produced & cq->ring.count));
	dma_publish(&cq->cq, dma_slot(&cq->ring, cq->produced++), cqe, sizeof(*cqe),
		    offsetof(struct bnxt_re_cqe, type_toggle));
}

/* The provider keeps what it finds before the cut-off CQE in a list of its own, and starts the new ring empty. */
int bnxt_re_resize_cq(struct cq *cq, uint32_t cqe, struct udata *udata)
{
	struct bnxt_re_cq *bnxt_re = to_bnxt_re(cq);
	struct dma_ring ring;
	int error = bnxt_re_pin_cq_ring(cq, &ring, cqe, udata);

	if (error)
		return error;
	bnxt_re_write_cqe(bnxt_re, BNXT_RE_CQE_CUT_OFF, &(struct bnxt_re_cqe){ 0 });
	bnxt_re->ring = ring;
	bnxt_re->produced = bnxt_re->produced_at_solicited = 0;
	bnxt_re->consumed = bnxt_re->consumed_at_arming = 0;
	cq->cqe = ring.count - 1;
	return 0;
}

static uint8_t bnxt_re_status(const struct cqe *cqe)
{
	static const struct {
		uint8_t req, res;
	} codes[] = {
		[IB_WC_LOC_LEN_ERR] = { 2, 2 },
		[IB_WC_LOC_QP_OP_ERR] = { 3, BNXT_RE_RES_LOCAL_QP_OPERATION },
		[IB_WC_LOC_PROT_ERR] = { 4, 3 },
		[IB_WC_WR_FLUSH_ERR] = { 11, 7 },
		[IB_WC_MW_BIND_ERR] = { 5, 5 },
		[IB_WC_REM_INV_REQ_ERR] = { 6, 6 },
		[IB_WC_REM_ACCESS_ERR] = { 7, 1 },
		[IB_WC_REM_OP_ERR] = { 8, 0 },
		[IB_WC_RETRY_EXC_ERR] = { 10, 0 },
		[IB_WC_RNR_RETRY_EXC_ERR] = { 9, 0 },
	};
	uint8_t code = 0;

	if (!cqe->status)
		return 0;
	if (cqe->wr_id & BNXT_RE_MALFORMED)
		return BNXT_RE_RES_LOCAL_QP_OPERATION;
	if (cqe->status < ARRAY_SIZE(codes))
		code = cqe->is_send ? codes[cqe->status].req : codes[cqe->status].res;

	/* The provider reports any other as IBV_WC_GENERAL_ERR. */
	return code ? code : UINT8_MAX;
}

/* The provider flushes all that it has outstanding, so the model gives it no index to start from. */
static enum bnxt_re_cqe_type bnxt_re_fill_terminal(const struct qp *qp, struct bnxt_re_cqe *out)
{
	out->req.qp_handle = htole64(to_bnxt_re(qp)->qp_handle);
	out->req.sq_cons_idx = out->req.rq_cons_idx = BNXT_RE_NO_CONS_IDX;
	return BNXT_RE_CQE_TERMINAL;
}

/* One CQE completes every WQE before sq_cons_idx. Its status is the last one's. */
static enum bnxt_re_cqe_type bnxt_re_fill_req(const struct cqe *cqe, struct bnxt_re_cqe *out)
{
	const struct qp *qp = cqe->qp;

	out->req.qp_handle = htole64(to_bnxt_re(qp)->qp_handle);
	out->req.sq_cons_idx = htole16((uint16_t)qp->requester.head);
	out->status = bnxt_re_status(cqe);
	return BNXT_RE_CQE_REQ;
}

static enum bnxt_re_cqe_type bnxt_re_fill_res(const struct cqe *cqe, struct bnxt_re_cqe *out)
{
	const struct qp *qp = cqe->qp;
	uint32_t wr_id = (uint32_t)cqe->wr_id % BNXT_RE_MALFORMED;
	uint16_t flags = (qp->srq ? BNXT_RE_CQE_SRQ : 0) |
			 (cqe->flags & IB_WC_WITH_IMM ? BNXT_RE_CQE_IMM : 0) |
			 (cqe->flags & IB_WC_WITH_INV ? BNXT_RE_CQE_INV : 0) |
			 (cqe->opcode == IB_WC_RECV_RDMA_WITH_IMM ? BNXT_RE_CQE_RDMA : 0);

	if (qp->type == IB_QPT_UD) {
		flags |= cqe->is_ipv4 ? BNXT_RE_CQE_ROCE_V2_IPV4 : BNXT_RE_CQE_ROCE_V2_IPV6;
		out->res.src_qp_low = htole16((uint16_t)cqe->src_qp);
		wr_id |= cqe->src_qp >> 16 << 24;
	}
	out->res.length = htole32(cqe->byte_len);
	out->res.imm_or_key = htole32(cqe->imm);
	out->res.qp_handle = htole64(to_bnxt_re(qp)->qp_handle);
	out->status = bnxt_re_status(cqe);
	out->flags = htole16(flags);
	out->src_qp_high_wr_id = htole32(wr_id);
	return qp->type == IB_QPT_UD ? BNXT_RE_CQE_RES_UD : BNXT_RE_CQE_RES_RC;
}

/* The provider flushes an SQ and an RQ by itself. It knows of no WQE that a QP has taken from an SRQ. */
static bool bnxt_re_provider_flushes(const struct cqe *cqe)
{
	return cqe->status == IB_WC_WR_FLUSH_ERR && cqe->opcode != BNXT_RE_WC_TERMINAL &&
	       (cqe->is_send || !cqe->qp->srq);
}

bool bnxt_re_post_cqe(struct cq *cq, const struct cqe *cqe)
{
	struct bnxt_re_cq *bnxt_re = to_bnxt_re(cq);
	struct bnxt_re_cqe out;
	enum bnxt_re_cqe_type type;

	if (bnxt_re_provider_flushes(cqe))
		return true;
	if (bnxt_re->produced - bnxt_re->consumed >= cq->cqe)
		return false;
	memset(&out, 0, sizeof(out));
	if (cqe->opcode == BNXT_RE_WC_TERMINAL)
		type = bnxt_re_fill_terminal(cqe->qp, &out);
	else if (cqe->is_send)
		type = bnxt_re_fill_req(cqe, &out);
	else
		type = bnxt_re_fill_res(cqe, &out);
	bnxt_re_write_cqe(bnxt_re, type, &out);
	if (cqe->is_solicited || cqe->status)
		bnxt_re->produced_at_solicited = bnxt_re->produced;
	return true;
}

uint32_t bnxt_re_unpolled_cqes(struct cq *cq)
{
	return to_bnxt_re(cq)->produced - to_bnxt_re(cq)->consumed;
}

/* An arming names the provider's consumer index, and a CQE beyond that raises the event even if it came first. */
bool bnxt_re_take_cq_event(struct cq *cq)
{
	const struct bnxt_re_cq *bnxt_re = to_bnxt_re(cq);
	uint32_t unpolled = bnxt_re->produced - bnxt_re->consumed_at_arming;
	uint32_t since_solicited = bnxt_re->produced - bnxt_re->produced_at_solicited;

	return cq->notify && unpolled > (cq->notify == CQ_SOLICITED ? since_solicited : 0);
}

void bnxt_re_enter_error(struct qp *qp)
{
	const struct cqe terminal = { .qp = qp,
				      .qp_num = qp->qpn,
				      .status = IB_WC_WR_FLUSH_ERR,
				      .opcode = BNXT_RE_WC_TERMINAL };

	cq_post(qp->send_cq, qp->engine, &terminal);
	if (qp->recv_cq != qp->send_cq)
		cq_post(qp->recv_cq, qp->engine, &terminal);
}

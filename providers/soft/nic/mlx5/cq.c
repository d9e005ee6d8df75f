// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "nic/mlx5/cq.h"

#include <rdma/mlx5-abi.h>

static int mlx5_pin_cq_ring(struct cq *cq, struct dma_ring *ring, uint64_t address, uint32_t cqe,
			    uint32_t cqe_size)
{
	int error;

	if (cqe_size != sizeof(struct mlx5_cqe64) && cqe_size != 2 * sizeof(struct mlx5_cqe64))
		return EINVAL;
	error = dma_pin_ring(ring, address, cqe + 1, cqe_size, MLX5_WQEBB);
	return error ? error : pinned_set_rings(&cq->object, dma_pages(ring, NULL));
}

int mlx5_create_cq(struct cq *cq, uint32_t cqe, struct udata *udata)
{
	struct mlx5_ib_create_cq_resp response = { .cqn = cq->object.handle };
	struct mlx5_cq *mlx5 = to_mlx5(cq);
	struct mlx5_ib_create_cq command;
	int error;

	udata_read(udata, &command, sizeof(command));
	if (command.cqe_comp_en)
		return refuse(object_node(&cq->object), EOPNOTSUPP, "CQ: it can't be compressed");
	error = mlx5_pin_cq_ring(cq, &mlx5->ring, command.buf_addr, cqe, command.cqe_size);
	if (!error)
		error = mlx5_pin_record(&cq->object, &mlx5->record, command.db_addr);
	if (error)
		return error;
	mlx5->record[MLX5_CQ_ARM_DB] = MLX5_CQ_NOT_ARMED;
	cq->cqe = cqe;
	udata_write(udata, &response, sizeof(response));
	return 0;
}

static uint32_t mlx5_cq_unpolled(const struct mlx5_cq *cq)
{
	return (cq->produced - mlx5_read_record(&cq->record[MLX5_CQ_SET_CI])) & MLX5_CQ_INDEX_MASK;
}

static void mlx5_write_cqe(struct mlx5_cq *cq, struct mlx5_cqe64 *cqe)
{
	uint8_t *slot =
		(uint8_t *)dma_slot(&cq->ring, cq->produced) + cq->ring.stride - sizeof(*cqe);

	if (cq->produced++ & cq->ring.count)
		cqe->op_own |= MLX5_CQE_OWNER;
	dma_publish(&cq->cq, slot, cqe, sizeof(*cqe), offsetof(struct mlx5_cqe64, op_own));
}

/* A last CQE in the old ring tells the provider how many to move to the new one, each to the next index. */
int mlx5_resize_cq(struct cq *cq, uint32_t cqe, struct udata *udata)
{
	struct mlx5_cq *mlx5 = to_mlx5(cq);
	struct mlx5_ib_resize_cq command;
	struct dma_ring ring;
	int error;

	udata_read(udata, &command, sizeof(command));
	if (mlx5_cq_unpolled(mlx5) > min(cqe, cq->cqe))
		return refuse(object_node(&cq->object), EINVAL, "CQ: it holds too many CQEs");
	error = mlx5_pin_cq_ring(cq, &ring, command.buf_addr, cqe, command.cqe_size);
	if (error)
		return error;
	mlx5_write_cqe(mlx5, &(struct mlx5_cqe64){ .op_own = MLX5_CQE_RESIZE_CQ << 4 });
	mlx5->ring = ring;
	mlx5->consumed_at_arming++;
	mlx5->produced_at_solicited++;
	cq->cqe = cqe;
	return 0;
}

static uint8_t mlx5_syndrome(enum ib_wc_status status)
{
	static const uint8_t syndromes[] = {
		[IB_WC_LOC_LEN_ERR] = 0x01,    [IB_WC_LOC_QP_OP_ERR] = 0x02,
		[IB_WC_LOC_PROT_ERR] = 0x04,   [IB_WC_WR_FLUSH_ERR] = 0x05,
		[IB_WC_MW_BIND_ERR] = 0x06,    [IB_WC_REM_INV_REQ_ERR] = 0x12,
		[IB_WC_REM_ACCESS_ERR] = 0x13, [IB_WC_REM_OP_ERR] = 0x14,
		[IB_WC_RETRY_EXC_ERR] = 0x15,  [IB_WC_RNR_RETRY_EXC_ERR] = 0x16,
		[IB_WC_REM_ABORT_ERR] = 0x22,
	};

	/* The provider reports any other as IBV_WC_GENERAL_ERR. */
	return status < ARRAY_SIZE(syndromes) && syndromes[status] ? syndromes[status] : UINT8_MAX;
}

static enum mlx5_cqe_opcode mlx5_cqe_opcode(const struct cqe *cqe)
{
	if (cqe->is_send)
		return cqe->status ? MLX5_CQE_REQ_ERR : MLX5_CQE_REQ;
	if (cqe->status)
		return MLX5_CQE_RESP_ERR;
	if (cqe->opcode == IB_WC_RECV_RDMA_WITH_IMM)
		return MLX5_CQE_RESP_WR_IMM;
	if (cqe->flags & IB_WC_WITH_INV)
		return MLX5_CQE_RESP_SEND_INV;
	return cqe->flags & IB_WC_WITH_IMM ? MLX5_CQE_RESP_SEND_IMM : MLX5_CQE_RESP_SEND;
}

/* The provider keeps a WQE until it has polled its CQE, so its opcode is still in the SQ. */
static uint32_t mlx5_send_opcode(const struct mlx5_qp *qp, uint16_t index)
{
	const struct mlx5_ctrl_seg *ctrl = dma_slot(&qp->sq, index);

	return be32toh(LOAD(ctrl->opmod_idx_opcode, RELAXED)) & UINT8_MAX;
}

static uint32_t mlx5_cqe_route(const struct cqe *cqe)
{
	uint32_t sl = (uint32_t)cqe->sl << 24;

	if (!(cqe->flags & IB_WC_GRH))
		return sl;
	if (node_link(qp_node(cqe->qp)) == LINK_INFINIBAND)
		return MLX5_CQE_GRH_IN_BUFFER | sl;
	return MLX5_CQE_GRH_IN_BUFFER | (cqe->is_ipv4 ? MLX5_CQE_ROCE_IPV4 : MLX5_CQE_ROCE_IPV6);
}

static uint32_t mlx5_cqe_uidx(const struct qp *qp)
{
	const struct srq *srq = qp->srq;

	return qp->xrc_role == XRC_SRQ ? to_mlx5(srq)->uidx : to_mlx5(qp)->uidx;
}

bool mlx5_post_cqe(struct cq *cq, const struct cqe *cqe)
{
	const struct qp *qp = cqe->qp;
	struct mlx5_cq *mlx5 = to_mlx5(cq);
	uint16_t index = (uint16_t)cqe->wr_id;
	uint64_t time = cq->has_timestamps ? (uint64_t)clock_now() : 0;
	uint32_t send_opcode = cqe->is_send ? mlx5_send_opcode(to_mlx5(qp), index) : 0;
	struct mlx5_cqe64 out = {
		.slid = htobe16(cqe->slid),
		.flags_rqpn = htobe32(mlx5_cqe_route(cqe) | cqe->src_qp),
		.srqn_uidx = htobe32(mlx5_cqe_uidx(qp)),
		.imm_inval_pkey = htobe32(cqe->imm),
		.byte_cnt = htobe32(cqe->byte_len),
		.timestamp = htobe64(cqe->status ? mlx5_syndrome(cqe->status) : time),
		.sop_drop_qpn = htobe32(send_opcode << 24 | cqe->qp_num),
		.wqe_counter = htobe16(index),
		.op_own = (uint8_t)(mlx5_cqe_opcode(cqe) << 4 |
				    (cqe->is_solicited ? MLX5_CQE_SOLICITED : 0)),
	};

	if (!cq->ignores_overrun && mlx5_cq_unpolled(mlx5) >= mlx5->ring.count)
		return false;
	mlx5_write_cqe(mlx5, &out);
	if (cqe->is_solicited || cqe->status)
		mlx5->produced_at_solicited = mlx5->produced;
	return true;
}

uint32_t mlx5_unpolled_cqes(struct cq *cq)
{
	return mlx5_cq_unpolled(to_mlx5(cq));
}

/*
 * An arming names the provider's consumer index, and a CQE beyond that raises the event even if it came
 * first. So no event is lost by reading the record late.
 */
bool mlx5_take_cq_event(struct cq *cq)
{
	struct mlx5_cq *mlx5 = to_mlx5(cq);
	__be32 *record = &mlx5->record[MLX5_CQ_ARM_DB];
	uint32_t unpolled, since_solicited = mlx5->produced - mlx5->produced_at_solicited;

	if (LOAD(*record, RELAXED) != MLX5_CQ_NOT_ARMED) {
		uint32_t arming =
			be32toh(__atomic_exchange_n(record, MLX5_CQ_NOT_ARMED, __ATOMIC_ACQ_REL));

		cq->notify = max(cq->notify, arming & MLX5_CQ_ARM_SOLICITED ? CQ_SOLICITED :
									      CQ_NEXT_COMPLETION);
		mlx5->consumed_at_arming = mlx5->last_arming = arming;
	}
	unpolled = (mlx5->produced - mlx5->consumed_at_arming) & MLX5_CQ_INDEX_MASK;
	return cq->notify && unpolled > (cq->notify == CQ_SOLICITED ? since_solicited : 0);
}

// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "nic/mlx4/cq.h"

#include <rdma/mlx4-abi.h>

#include "base/log.h"

static struct mlx4_cqe *mlx4_cqe_at(const struct dma_ring *ring, uint32_t index)
{
	return (struct mlx4_cqe *)dma_slot(ring, index) + 1;
}

static uint8_t mlx4_cqe_owner(const struct dma_ring *ring, uint32_t index)
{
	return index & ring->count ? MLX4_CQE_OWNER : 0;
}

/* The provider's ring is zeros, which it would take for CQEs. The card marks a lap from first as its own. */
static int mlx4_pin_cq_ring(struct cq *cq, struct dma_ring *ring, uint64_t address, uint32_t cqe,
			    uint32_t first)
{
	int error = dma_pin_ring(ring, address, cqe + 1, MLX4_CQE_STRIDE, MLX4_CQE_STRIDE);

	if (!error)
		error = pinned_set_rings(&cq->object, dma_pages(ring, NULL));
	for (uint32_t i = 0; !error && i < ring->count; i++)
		mlx4_cqe_at(ring, first + i)->owner_sr_opcode =
			mlx4_cqe_owner(ring, first + i) ^ MLX4_CQE_OWNER;
	return error;
}

int mlx4_create_cq(struct cq *cq, uint32_t cqe, struct udata *udata)
{
	struct mlx4_ib_create_cq_resp response = { .cqn = cq->object.handle };
	struct mlx4_cq *mlx4 = to_mlx4(cq);
	struct mlx4_ib_create_cq command;
	int error;

	udata_read(udata, &command, sizeof(command));
	error = dma_pin(command.db_addr, 2 * sizeof(*mlx4->record), 2 * sizeof(*mlx4->record));
	if (!error)
		error = pinned_add_record(&cq->object, u64_to_ptr(command.db_addr));
	if (!error)
		error = mlx4_pin_cq_ring(cq, &mlx4->ring, command.buf_addr, cqe, 0);
	if (error)
		return error;
	mlx4->record = u64_to_ptr(command.db_addr);
	cq->cqe = cqe;
	udata_write(udata, &response, sizeof(response));
	return 0;
}

static SLOW_PATH void mlx4_report_cq_record(struct mlx4_cq *cq, const char *defect, uint32_t word)
{
	if (!cq->has_reported)
		log_error("CQ %u: its doorbell record is malformed: %s: %#x", cq->cq.object.handle,
			  defect, word);
	cq->has_reported = true;
}

/* A CQ whose consumer index is malformed counts as full. */
static uint32_t mlx4_cq_unpolled(struct mlx4_cq *cq)
{
	uint32_t consumed = mlx4_read_word(&cq->record[MLX4_CQ_SET_CI]);
	uint32_t unpolled = (cq->produced - consumed) & MLX4_CQ_INDEX_MASK;

	if (consumed <= MLX4_CQ_INDEX_MASK && unpolled <= cq->ring.count)
		return unpolled;
	mlx4_report_cq_record(cq, "set_ci is not within the CQ", consumed);
	return cq->ring.count;
}

static void mlx4_write_cqe(struct mlx4_cq *cq, struct mlx4_cqe *cqe)
{
	uint32_t index = cq->produced++;

	cqe->owner_sr_opcode |= mlx4_cqe_owner(&cq->ring, index);
	dma_publish(&cq->cq, mlx4_cqe_at(&cq->ring, index), cqe, sizeof(*cqe),
		    offsetof(struct mlx4_cqe, owner_sr_opcode));
}

/* A last CQE in the old ring tells the provider how many to move to the new one, each to the next index. */
int mlx4_resize_cq(struct cq *cq, uint32_t cqe, struct udata *udata)
{
	struct mlx4_cq *mlx4 = to_mlx4(cq);
	struct mlx4_ib_resize_cq command;
	struct dma_ring ring;
	int error;

	udata_read(udata, &command, sizeof(command));
	if (mlx4_cq_unpolled(mlx4) > min(cqe, cq->cqe))
		return refuse(object_node(&cq->object), EINVAL, "CQ: it holds too many CQEs");
	error = mlx4_pin_cq_ring(cq, &ring, command.buf_addr, cqe, mlx4->produced + 1);
	if (error)
		return error;
	mlx4_write_cqe(mlx4, &(struct mlx4_cqe){ .owner_sr_opcode = MLX4_CQE_RESIZE });
	mlx4->ring = ring;
	mlx4->consumed_at_arming++;
	mlx4->produced_at_solicited++;
	cq->cqe = cqe;
	return 0;
}

static uint8_t mlx4_syndrome(enum ib_wc_status status)
{
	static const uint8_t syndromes[] = {
		[IB_WC_LOC_LEN_ERR] = 0x01,    [IB_WC_LOC_QP_OP_ERR] = 0x02,
		[IB_WC_LOC_PROT_ERR] = 0x04,   [IB_WC_WR_FLUSH_ERR] = 0x05,
		[IB_WC_MW_BIND_ERR] = 0x06,    [IB_WC_REM_INV_REQ_ERR] = 0x12,
		[IB_WC_REM_ACCESS_ERR] = 0x13, [IB_WC_REM_OP_ERR] = 0x14,
		[IB_WC_RETRY_EXC_ERR] = 0x15,  [IB_WC_RNR_RETRY_EXC_ERR] = 0x16,
	};

	/* The provider reports any other as IBV_WC_GENERAL_ERR. */
	return status < ARRAY_SIZE(syndromes) && syndromes[status] ? syndromes[status] : UINT8_MAX;
}

/* The provider keeps a send WQE until it has polled its CQE, so its opcode is still in the SQ. */
static uint32_t mlx4_cqe_opcode(const struct cqe *cqe)
{
	const struct qp *qp = cqe->qp;

	if (cqe->status)
		return MLX4_CQE_ERROR;
	if (cqe->is_send)
		return mlx4_read_word(dma_slot(&to_mlx4(qp)->sq, (uint32_t)cqe->wr_id)) &
		       MLX4_OPCODE_MASK;
	if (cqe->opcode == IB_WC_RECV_RDMA_WITH_IMM)
		return MLX4_CQE_RECV_WRITE_IMM;
	if (cqe->flags & IB_WC_WITH_INV)
		return MLX4_CQE_RECV_SEND_INVAL;
	return cqe->flags & IB_WC_WITH_IMM ? MLX4_CQE_RECV_SEND_IMM : MLX4_CQE_RECV_SEND;
}

bool mlx4_post_cqe(struct cq *cq, const struct cqe *cqe)
{
	struct mlx4_cq *mlx4 = to_mlx4(cq);
	uint32_t rqpn = cqe->qp->xrc_role == XRC_SRQ ? cqe->qp->qpn : cqe->src_qp;
	struct mlx4_cqe out = {
		.vlan_my_qpn = htobe32(cqe->qp_num),
		.immed_rss_invalid = htobe32(cqe->imm),
		.g_mlpath_rqpn = htobe32((cqe->flags & IB_WC_GRH ? MLX4_CQE_HAS_GRH : 0) | rqpn),
		.sl_vid = htobe16((uint16_t)(cqe->sl << MLX4_CQE_SL_SHIFT)),
		.rlid = htobe16(cqe->slid),
		.byte_cnt = htobe32(cqe->byte_len),
		.wqe_index = htobe16((uint16_t)cqe->wr_id),
		.syndrome = cqe->status ? mlx4_syndrome(cqe->status) : 0,
		.owner_sr_opcode =
			(uint8_t)(mlx4_cqe_opcode(cqe) | (cqe->is_send ? MLX4_CQE_IS_SEND : 0)),
	};

	if (mlx4_cq_unpolled(mlx4) == mlx4->ring.count)
		return false;
	mlx4_write_cqe(mlx4, &out);
	if (cqe->is_solicited || cqe->status)
		mlx4->produced_at_solicited = mlx4->produced;
	return true;
}

uint32_t mlx4_unpolled_cqes(struct cq *cq)
{
	return mlx4_cq_unpolled(to_mlx4(cq));
}

/*
 * No arming is 0, so the model leaves 0 in the record to tell the next from the last. The provider arms
 * without its lock, so an index may be far behind another thread's polls; but it is never ahead of the card.
 */
static void mlx4_take_arming(struct mlx4_cq *cq)
{
	uint32_t arming =
		be32toh(__atomic_exchange_n(&cq->record[MLX4_CQ_ARM_DB], 0, __ATOMIC_ACQ_REL));
	uint32_t command = arming & ~(uint32_t)(MLX4_CQ_ARM_SEQUENCE | MLX4_CQ_INDEX_MASK);

	if (command != MLX4_CQ_ARM_SOLICITED && command != MLX4_CQ_ARM_NEXT) {
		mlx4_report_cq_record(cq, "arm_db has no command", arming);
	} else if (((cq->produced - arming) & MLX4_CQ_INDEX_MASK) > MLX4_CQ_INDEX_MASK / 2) {
		mlx4_report_cq_record(cq, "arm_db's index is past the last CQE", arming);
	} else {
		cq->cq.notify =
			max(cq->cq.notify,
			    command == MLX4_CQ_ARM_NEXT ? CQ_NEXT_COMPLETION : CQ_SOLICITED);
		cq->consumed_at_arming = cq->last_arming = arming;
	}
}

/*
 * An arming names the provider's consumer index, and a CQE beyond that raises the event even if it came
 * first. So no event is lost by reading the record late.
 */
bool mlx4_take_cq_event(struct cq *cq)
{
	struct mlx4_cq *mlx4 = to_mlx4(cq);
	uint32_t unpolled, since_solicited = mlx4->produced - mlx4->produced_at_solicited;

	if (LOAD(mlx4->record[MLX4_CQ_ARM_DB], RELAXED))
		mlx4_take_arming(mlx4);
	unpolled = (mlx4->produced - mlx4->consumed_at_arming) & MLX4_CQ_INDEX_MASK;
	return cq->notify && unpolled > (cq->notify == CQ_SOLICITED ? since_solicited : 0);
}

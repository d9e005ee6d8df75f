// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "nic/mlx5/ordering.h"

void mlx5_show_qp(const struct qp *qp, struct dma_view *view)
{
	const struct mlx5_qp *mlx5 = to_mlx5(qp);
	bool is_reset = qp->attr.qp_state == IB_QPS_RESET;
	const __be32 *record = mlx5->record;

	if (!record)
		return;
	dma_show_ring(
		view, "a receive WQE", &mlx5->rq, mlx5->rq_head,
		is_reset ? 0 : (uint16_t)(mlx5_read_record(&record[MLX5_RCV_DBR]) - mlx5->rq_head));
	dma_show_ring(view, "a send WQE", &mlx5->sq, qp->requester.unstarted,
		      is_reset ? 0 :
				 (uint16_t)(mlx5_read_record(&record[MLX5_SND_DBR]) -
					    qp->requester.unstarted));
	view->see(view, DMA_RECORD, "the SQ's doorbell record", &record[MLX5_SND_DBR],
		  sizeof(*record));
}

/* The provider relinks WQEs as it frees them, so only their data segments are announced. */
void mlx5_show_srq(const struct srq *srq, struct dma_view *view)
{
	const struct mlx5_srq *mlx5 = to_mlx5(srq);
	uint32_t count = (uint16_t)(mlx5_read_record(&mlx5->record[MLX5_RCV_DBR]) - mlx5->taken);
	uint16_t index = mlx5->next;

	dma_show_ring(view, "an SRQ", &mlx5->ring, 0, 0);
	for (count = min(count, mlx5->ring.count); count; count--) {
		const struct mlx5_srq_next_seg *link = dma_slot(&mlx5->ring, index);

		view->see(view, DMA_POSTED, "an SRQ's WQE", link + 1,
			  mlx5->ring.stride - sizeof(*link));
		index = be16toh(link->next_wqe_index);
	}
}

void mlx5_show_cq(const struct cq *cq, struct dma_view *view)
{
	const __be32 *record = &to_mlx5(cq)->record[MLX5_CQ_ARM_DB];

	if (*record != MLX5_CQ_NOT_ARMED)
		view->see(view, DMA_RECORD, "the CQ's arming record", record, sizeof(*record));
}

/* The device's thread may have taken the arming from the record already. */
static const char *mlx5_check_arming(const struct node *node, const __be32 doorbell[2])
{
	const struct mlx5_cq *cq = table_get(&node->tables[OBJECT_CQ], be32toh(doorbell[1]));

	if (!cq)
		return "cqn is no CQ's";
	if (doorbell[0] != (cq->record[MLX5_CQ_ARM_DB] == MLX5_CQ_NOT_ARMED ?
				    htobe32(cq->last_arming) :
				    cq->record[MLX5_CQ_ARM_DB]))
		return "cmd and cq_ci are not those of the CQ's record";
	return NULL;
}

/* A BlueFlame register takes the first 8 bytes of the last WQE, or all of it. */
static const char *mlx5_check_post(struct node *node, const void *data, size_t size)
{
	struct mlx5_ctrl_seg ctrl;
	const struct qp *qp;
	uint32_t qpn, index, ds;

	memcpy(&ctrl, data, min(size, sizeof(ctrl)));
	qpn = be32toh(ctrl.qpn_ds) >> 8;
	ds = be32toh(ctrl.qpn_ds) & MLX5_DS_MASK;
	index = be32toh(ctrl.opmod_idx_opcode) >> 8;
	qp = qp_find(&node->engines[qpn_engine(qpn)], qpn);
	if (!qp || !to_mlx5(qp)->sq.count)
		return "qpn is that of no QP with an SQ";
	if (memcmp(data, dma_slot(&to_mlx5(qp)->sq, index), min(size, MLX5_WQEBB)) != 0)
		return "bytes are not those of the WQE at its wqe_index";
	index += (ds * MLX5_DS + MLX5_WQEBB - 1) / MLX5_WQEBB;
	if ((uint16_t)(index - mlx5_read_record(&to_mlx5(qp)->record[MLX5_SND_DBR])))
		return "wqe_index is not that of the last WQE in the doorbell record";
	return NULL;
}

const char *mlx5_check_mmio(struct node *node, uintptr_t address, const void *data, size_t size)
{
	size_t offset = address % MLX5_UAR_SIZE;

	if (size < sizeof(uint64_t))
		return "size is less than 64 bits";
	if (offset == MLX5_UAR_CQ_DOORBELL)
		return mlx5_check_arming(node, data);
	if (offset < MLX5_UAR_BFREGS)
		return "address is no register's";
	return offset % (MLX5_BFREG_SIZE / 2) ? NULL : mlx5_check_post(node, data, size);
}

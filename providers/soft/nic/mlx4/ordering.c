// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "nic/mlx4/ordering.h"

#include "memory/pages.h"
#include "nic/mlx4/rq.h"
#include "nic/mlx4/sq.h"

/* The bytes before fence_size, which the provider still changes for BlueFlame once the card owns a WQE. */
enum { MLX4_BF_FIELDS = offsetof(struct mlx4_ctrl_seg, srcrb_flags) - 1 };

static void mlx4_show_send_wqe(const struct dma_ring *sq, uint32_t index, struct dma_view *view)
{
	const uint8_t *wqe = dma_slot(sq, index);
	uint32_t size = (LOAD(wqe[MLX4_BF_FIELDS], RELAXED) & MLX4_CTRL_DS_MASK) * MLX4_DS;

	if (size)
		view->see(view, DMA_POSTED, "a send WQE", wqe + MLX4_BF_FIELDS,
			  min(size, sq->stride) - MLX4_BF_FIELDS);
}

/*
 * The card prefetches a WQE that it does not own yet, and keeps each chunk that has lost its stamp. The
 * provider leaves an SQ of the longest stride without stamps.
 */
static void mlx4_show_prefetched(const struct dma_ring *sq, uint32_t index, struct dma_view *view)
{
	const uint8_t *wqe = dma_slot(sq, index);

	if (sq->stride == 1 << MLX4_MAX_SQ_SHIFT)
		return;
	for (uint32_t at = MLX4_CHUNK; at < sq->stride; at += MLX4_CHUNK)
		if (mlx4_read_word((const void *)(wqe + at)) != MLX4_STAMP)
			view->see(view, DMA_POSTED, "a prefetched part of a send WQE",
				  wqe + at + sizeof(__be32), MLX4_CHUNK - sizeof(__be32));
}

void mlx4_show_qp(const struct qp *qp, struct dma_view *view)
{
	const struct mlx4_qp *mlx4 = to_mlx4(qp);
	bool is_reset = qp->attr.qp_state == IB_QPS_RESET;
	uint32_t tail = mlx4_find_sq_tail(qp);

	dma_show_ring(view, "a receive WQE", &mlx4->rq.ring, mlx4->rq.taken,
		      is_reset || !qp_has_rq(qp) ? 0 : mlx4_rq_count(&mlx4->rq));
	dma_show_ring(view, "an SQ", &mlx4->sq, 0, 0);
	if (is_reset || !mlx4->sq.count)
		return;
	for (uint32_t index = qp->requester.unstarted; index != tail; index++)
		mlx4_show_send_wqe(&mlx4->sq, index, view);
	mlx4_show_prefetched(&mlx4->sq, tail, view);
	view->see(view, DMA_RECORD, "the last send WQE's owner bit", dma_slot(&mlx4->sq, tail - 1),
		  MLX4_BF_FIELDS);
}

/* The provider relinks WQEs as it frees them, so only their data segments are announced. */
void mlx4_show_srq(const struct srq *srq, struct dma_view *view)
{
	const struct mlx4_rq *rq = &to_mlx4(srq)->rq;
	uint32_t index = to_mlx4(srq)->next, count = mlx4_rq_count(rq);

	dma_show_ring(view, "an SRQ", &rq->ring, 0, 0);
	for (count = min(count, rq->ring.count); count; count--) {
		const struct mlx4_srq_next_seg *link = dma_slot(&rq->ring, index);

		view->see(view, DMA_POSTED, "an SRQ's WQE", link + 1,
			  rq->ring.stride - sizeof(*link));
		index = be16toh(link->next_wqe_index);
	}
}

void mlx4_show_cq(const struct cq *cq, struct dma_view *view)
{
	const __be32 *record = &to_mlx4(cq)->record[MLX4_CQ_ARM_DB];

	if (*record)
		view->see(view, DMA_RECORD, "the CQ's arming record", record, sizeof(*record));
}

/* The device's thread may have taken the arming from the record already. */
static const char *mlx4_check_arming(const struct node *node, const __be32 doorbell[2])
{
	uint32_t command = be32toh(doorbell[0]), arming;
	const struct mlx4_cq *cq =
		table_get(&node->tables[OBJECT_CQ], command & MLX4_CQ_INDEX_MASK);

	if (!cq)
		return "cqn is no CQ's";
	arming = mlx4_read_word(&cq->record[MLX4_CQ_ARM_DB]);
	if (((command & ~(uint32_t)MLX4_CQ_INDEX_MASK) | be32toh(doorbell[1])) !=
	    (arming ? arming : cq->last_arming))
		return "cmd and ci are not those of the CQ's record";
	return NULL;
}

/* word has a QP's number above its last byte. */
static const struct qp *mlx4_find_qp(const struct node *node, __be32 word)
{
	uint32_t qpn = be32toh(word) >> 8;

	return qp_find(&node->engines[qpn_engine(qpn)], qpn);
}

static const char *mlx4_check_blueflame(const struct node *node, const void *data, size_t size)
{
	const struct mlx4_ctrl_seg *ctrl = data;
	const struct qp *qp = mlx4_find_qp(node, ctrl->qpn_fence_size);
	uint32_t index = (be32toh(ctrl->owner_opcode) & MLX4_WQE_INDEX) >> 8;

	if (!qp)
		return "bf_qpn is no QP's";
	if (size > to_mlx4(qp)->sq.stride ||
	    memcmp(data, dma_slot(&to_mlx4(qp)->sq, index), size) != 0)
		return "bytes are not those of the WQE at the index in its owner_opcode";
	if (size < (be32toh(ctrl->qpn_fence_size) & MLX4_CTRL_DS_MASK) * (size_t)MLX4_DS)
		return "size is less than its WQE's fence_size";
	if (qp->attr.qp_state != IB_QPS_RESET && (uint16_t)(mlx4_find_sq_tail(qp) - 1) != index)
		return "owner_opcode does not have the index of the last WQE";
	return NULL;
}

/* The UAR and BlueFlame have a page each, and their stores differ in size. */
const char *mlx4_check_mmio(struct node *node, uintptr_t address, const void *data, size_t size)
{
	size_t offset = address % page_size();

	if (size == sizeof(__be32) && offset == MLX4_SEND_DOORBELL)
		return mlx4_find_qp(node, *(const __be32 *)data) ? NULL : "qpn is no QP's";
	if (size == sizeof(__be64) && offset == MLX4_CQ_DOORBELL)
		return mlx4_check_arming(node, data);
	if (size >= MLX4_CHUNK && size <= MLX4_BF_BUFFER && !(offset & ~(size_t)MLX4_BF_BUFFER))
		return mlx4_check_blueflame(node, data, size);
	return "address and size are no register's";
}

// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "nic/mlx5/rq.h"

#include <rdma/mlx5-abi.h>

_Static_assert(MLX5_MAX_RECV_WQE / MLX5_DS <= MAX_SGE, "a receive WQE must fit a struct sg_list");

/* first is 1 if the slot starts with a segment of another kind. */
static void mlx5_read_recv_wqe(const struct dma_ring *ring, uint16_t index, uint32_t first,
			       struct recv_wqe *wqe)
{
	const struct mlx5_data_seg *data = dma_slot(ring, index);

	wqe->wr_id = index;
	wqe->sg_list.count = 0;
	for (uint32_t i = first; i < ring->stride / MLX5_DS; i++) {
		struct sge sge = { be64toh(data[i].addr), be32toh(data[i].byte_count),
				   be32toh(data[i].lkey) };

		if (sge.lkey == MLX5_INVALID_LKEY)
			break;
		wqe->sg_list.sges[wqe->sg_list.count++] = sge;
	}
}

bool mlx5_take_recv_wqe(struct qp *qp, struct recv_wqe *wqe)
{
	struct mlx5_qp *mlx5 = to_mlx5(qp);

	if (!mlx5->rq.count ||
	    mlx5->rq_head == (uint16_t)mlx5_read_record(&mlx5->record[MLX5_RCV_DBR]))
		return false;
	mlx5_read_recv_wqe(&mlx5->rq, mlx5->rq_head++, mlx5->has_signatures, wqe);
	return true;
}

/* The command gives no sizes: the driver derives them as the provider did. One slot is always free. */
int mlx5_create_srq(struct srq *srq, struct udata *udata)
{
	struct mlx5_ib_create_srq_resp response = { .srqn = srq->number };
	uint32_t count = 1, stride = 2 * MLX5_DS;
	struct mlx5_srq *mlx5 = to_mlx5(srq);
	struct mlx5_ib_create_srq command;
	int error;

	udata_read(udata, &command, sizeof(command));
	while (count <= srq->max_wr)
		count *= 2;
	while (stride < (srq->max_sge + 1) * MLX5_DS)
		stride *= 2;
	error = dma_pin_ring(&mlx5->ring, command.buf_addr, count, stride, MLX5_WQEBB);
	if (!error)
		error = pinned_set_rings(&srq->object, dma_pages(&mlx5->ring, NULL));
	if (!error)
		error = mlx5_pin_record(&srq->object, &mlx5->record, command.db_addr);
	if (error)
		return error;
	mlx5->uidx = command.uidx;
	srq->max_wr = count - 1;
	udata_write(udata, &response, sizeof(response));
	return 0;
}

/* The WQEs are a linked list, and the record counts those that were ever posted. */
uint32_t mlx5_take_srq_wqe(struct srq *srq, struct recv_wqe *wqe)
{
	struct mlx5_srq *mlx5 = to_mlx5(srq);
	uint16_t count = (uint16_t)(mlx5_read_record(&mlx5->record[MLX5_RCV_DBR]) - mlx5->taken);
	const struct mlx5_srq_next_seg *link = dma_slot(&mlx5->ring, mlx5->next);

	if (!count)
		return 0;
	mlx5_read_recv_wqe(&mlx5->ring, mlx5->next, 1, wqe);
	mlx5->next = be16toh(link->next_wqe_index);
	mlx5->taken++;
	return count;
}

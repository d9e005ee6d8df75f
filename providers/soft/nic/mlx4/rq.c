// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/* A queue that is malformed counts as empty, and only its first defect is reported. */
#include "nic/mlx4/rq.h"

#include <rdma/mlx4-abi.h>

#include "base/log.h"

int mlx4_pin_rq(struct object *queue, struct mlx4_rq *rq, uint64_t address, uint32_t count,
		uint32_t stride, uint64_t record)
{
	int error = dma_pin_ring(&rq->ring, address, count, stride, MLX4_DS);

	rq->record = u64_to_ptr(record);
	if (!error)
		error = dma_pin(record, sizeof(*rq->record), sizeof(*rq->record));
	return error ? error : pinned_add_record(queue, rq->record);
}

/* The card needs 16 bits of the count. The provider writes that many for an RQ, and 32 for an SRQ. */
uint32_t mlx4_rq_count(const struct mlx4_rq *rq)
{
	uint32_t posted = mlx4_read_word(rq->record);
	uint32_t count = posted > UINT16_MAX ? posted - rq->taken : (uint16_t)(posted - rq->taken);

	return count <= rq->ring.count ? count : MLX4_NO_COUNT;
}

/* first is 1 if the slot starts with a segment of another kind. */
static void mlx4_read_recv_wqe(struct mlx4_rq *rq, uint32_t index, uint32_t first,
			       struct recv_wqe *wqe)
{
	const struct mlx4_data_seg *data = dma_slot(&rq->ring, index);

	wqe->wr_id = index;
	wqe->sg_list.count = 0;
	for (uint32_t i = first; i < rq->ring.stride / MLX4_DS; i++) {
		struct sge sge = { be64toh(data[i].addr), be32toh(data[i].byte_count),
				   be32toh(data[i].lkey) };

		if (sge.lkey == MLX4_INVALID_LKEY)
			break;
		wqe->sg_list.sges[wqe->sg_list.count++] = sge;
	}
	rq->taken++;
}

bool mlx4_take_recv_wqe(struct qp *qp, struct recv_wqe *wqe)
{
	struct mlx4_rq *rq = &to_mlx4(qp)->rq;
	uint32_t count = mlx4_rq_count(rq);

	if (count == MLX4_NO_COUNT) {
		if (!rq->has_reported)
			log_error(
				"QP %#x: its RQ is malformed: the doorbell record is not within it",
				qp->qpn);
		rq->has_reported = true;
		return false;
	}
	if (count)
		mlx4_read_recv_wqe(rq, (uint16_t)rq->taken, 0, wqe);
	return count;
}

/* The command gives no sizes: the driver derives them as the provider did. One slot is always free. */
int mlx4_create_srq(struct srq *srq, struct udata *udata)
{
	struct mlx4_ib_create_srq_resp response = { .srqn = srq->object.handle };
	uint32_t count = mlx4_round_up(srq->max_wr + 1);
	struct mlx4_ib_create_srq command;
	int error;

	udata_read(udata, &command, sizeof(command));
	error = mlx4_pin_rq(&srq->object, &to_mlx4(srq)->rq, command.buf_addr, count,
			    mlx4_round_up(srq->max_sge + 1) * MLX4_DS, command.db_addr);
	if (!error)
		error = pinned_set_rings(&srq->object, dma_pages(&to_mlx4(srq)->rq.ring, NULL));
	if (error)
		return error;
	srq->max_wr = count - 1;
	udata_write(udata, &response, sizeof(response));
	return 0;
}

/* The WQEs are a linked list. */
uint32_t mlx4_take_srq_wqe(struct srq *srq, struct recv_wqe *wqe)
{
	struct mlx4_srq *mlx4 = to_mlx4(srq);
	struct mlx4_rq *rq = &mlx4->rq;
	const struct mlx4_srq_next_seg *link = dma_slot(&rq->ring, mlx4->next);
	uint32_t count = mlx4_rq_count(rq), next;

	if (!count)
		return 0;
	next = be16toh(LOAD(link->next_wqe_index, RELAXED));
	if (count == MLX4_NO_COUNT || next >= rq->ring.count) {
		if (!rq->has_reported)
			log_error("SRQ %u is malformed: %s is not within it", srq->object.handle,
				  count == MLX4_NO_COUNT ? "the doorbell record" :
							   "next_wqe_index");
		rq->has_reported = true;
		return 0;
	}
	mlx4_read_recv_wqe(rq, mlx4->next, 1, wqe);
	mlx4->next = next;
	return count;
}

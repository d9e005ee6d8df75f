/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* The queues and their doorbell records are the program's memory, which a command names. */
#ifndef SOFT_NIC_MLX5_QUEUES_H
#define SOFT_NIC_MLX5_QUEUES_H

#include "core/pinned.h"
#include "core/qp.h"
#include "memory/dma.h"
#include "nic/mlx5/formats.h"

/* A first arming writes 0 to its record, so the model leaves this there, which no arming is. */
#define MLX5_CQ_NOT_ARMED UINT32_MAX

struct mlx5_cq {
	struct cq cq;
	struct dma_ring ring;
	__be32 *record;
	uint32_t produced, produced_at_solicited;
	uint32_t consumed_at_arming, last_arming;
};

struct mlx5_qp {
	struct qp qp;
	struct dma_ring sq, rq;
	__be32 *record;
	uint32_t uidx; /* by which a CQE names it to the provider */
	uint16_t rq_head;
	bool has_signatures, has_reported;
	_Alignas(8) uint8_t wqe[MLX5_MAX_SEND_WQE]; /* the last that was read, in one piece */
};

struct mlx5_srq {
	struct srq srq;
	struct dma_ring ring;
	__be32 *record;
	uint32_t uidx; /* of an XRC SRQ, which its CQEs name in place of a QP */
	uint16_t taken, next;
};

#define to_mlx5(object) ((struct mlx5_##object *)(object))

static inline uint32_t mlx5_read_record(const __be32 *word)
{
	return be32toh(LOAD(*word, ACQUIRE));
}

static inline int mlx5_pin_record(struct object *queue, __be32 **record, uint64_t address)
{
	int error = dma_pin(address, 2 * sizeof(**record), sizeof(**record));

	if (error)
		return error;
	*record = u64_to_ptr(address);
	return pinned_add_record(queue, *record);
}

#endif

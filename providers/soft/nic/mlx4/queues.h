/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* The queues and their doorbell records are the program's memory, which a command names. */
#ifndef SOFT_NIC_MLX4_QUEUES_H
#define SOFT_NIC_MLX4_QUEUES_H

#include "core/pinned.h"
#include "core/qp.h"
#include "memory/dma.h"
#include "nic/mlx4/formats.h"

struct mlx4_context {
	struct context context;
	struct arena_block *registers; /* the UAR's page, and then BlueFlame's */
};

struct mlx4_cq {
	struct cq cq;
	struct dma_ring ring;
	__be32 *record;
	uint32_t produced, produced_at_solicited;
	uint32_t consumed_at_arming, last_arming;
	bool has_reported;
};

/* An RQ or an SRQ. The record counts the WQEs that were ever posted. */
struct mlx4_rq {
	struct dma_ring ring;
	const __be32 *record;
	uint32_t taken;
	bool has_reported;
};

struct mlx4_qp {
	struct qp qp;
	struct dma_ring sq;
	struct mlx4_rq rq;
	uint32_t sq_tail; /* the first WQE that has not been seen with the card's ownership bit */
	bool has_reported;
	_Alignas(8) uint8_t wqe[1 << MLX4_MAX_SQ_SHIFT]; /* the last that was read */
};

struct mlx4_srq {
	struct srq srq;
	struct mlx4_rq rq;
	uint32_t next;
};

#define to_mlx4(object) ((struct mlx4_##object *)(object))

static inline uint32_t mlx4_read_word(const __be32 *word)
{
	return be32toh(LOAD(*word, ACQUIRE));
}

/* The least power of two that is no less than value. */
static inline uint32_t mlx4_round_up(uint32_t value)
{
	return value > 1 ? 2U << (31 - __builtin_clz(value - 1)) : 1;
}

#endif

/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* The queues and a CQ's shadow area are the program's memory. The doorbells are a page of the device's. */
#ifndef SOFT_NIC_IRDMA_QUEUES_H
#define SOFT_NIC_IRDMA_QUEUES_H

#include "core/qp.h"
#include "memory/dma.h"
#include "nic/irdma/formats.h"

struct irdma_context {
	struct context context;
	struct arena_block *doorbells;
	__le32 taken[IRDMA_DOORBELLS]; /* from each register, by the check of barriers */
	struct list regions; /* that REG_MR has announced, and no queue has yet */
	bool has_raw_sizes;
};

struct irdma_cq {
	struct cq cq;
	struct irdma_quantum *ring;
	const __le32 *shadow;
	uint32_t size, head; /* in quanta. The size need not be a power of two */
	uint32_t resizes, arm_sequence;
	enum cq_notify news; /* the least arming that the last CQE satisfies, until it is taken */
	bool is_odd_lap, has_reported;
};

/* An SQ's slots are quanta, and an RQ's are whole WQEs. */
struct irdma_wq {
	struct dma_ring ring;
	uint32_t fetched; /* the index after the last valid WQE that the card has met */
	uint32_t fetched_at_flush;
	bool is_flushed, has_reported;
};

struct irdma_qp {
	struct qp qp;
	struct irdma_wq sq, rq;
	uint64_t completion_context; /* by which a CQE names the QP to the provider */
	bool has_started; /* it has left RESET */
	uint8_t inline_data[IRDMA_MAX_INLINE]; /* of the last WQE that was read, in one piece */
};

#define to_irdma(object) ((struct irdma_##object *)(object))

static inline struct irdma_context *irdma_context_of(const struct object *object)
{
	return (struct irdma_context *)object->context;
}

static inline __le32 *irdma_register(const struct irdma_context *context,
				     enum irdma_doorbell doorbell)
{
	return (__le32 *)context->doorbells->start + (size_t)doorbell * IRDMA_DOORBELL_STRIDE;
}

/* Returns what was last written there; or 0, which is the number of no QP or CQ. */
static inline uint32_t irdma_read_doorbell(const struct object *object,
					   enum irdma_doorbell doorbell)
{
	const struct irdma_context *context = irdma_context_of(object);
	__le32 value = LOAD(*irdma_register(context, doorbell), ACQUIRE);

	return le32toh(value ? value : LOAD(context->taken[doorbell], RELAXED));
}

/* What the valid bit of that slot is to be. */
static inline bool irdma_polarity(const struct irdma_wq *wq, uint32_t index)
{
	return !(index & wq->ring.count);
}

/* If that slot is valid, its WQE may be read. */
static inline bool irdma_is_valid(const struct irdma_wq *wq, uint32_t index)
{
	const uint8_t *slot = dma_slot(&wq->ring, index);

	return !!(LOAD(slot[IRDMA_VALID_BYTE], ACQUIRE) & IRDMA_VALID_IN_BYTE) ==
	       irdma_polarity(wq, index);
}

/* The words go on into the WQE's other quanta. */
static inline uint64_t irdma_word(const void *wqe, size_t index)
{
	__le64 word;

	memcpy(&word, (const uint8_t *)wqe + index * sizeof(word), sizeof(word));
	return le64toh(word);
}

#endif

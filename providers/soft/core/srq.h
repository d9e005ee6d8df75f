/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
#ifndef SOFT_CORE_SRQ_H
#define SOFT_CORE_SRQ_H

#include "core/object.h"
#include "core/sharing.h"

struct srq {
	struct object object;
	struct sharing sharing;
	uint32_t max_wr, max_sge, number;
	struct xrcd *xrcd; /* this and the next are NULL but on XRC: see core/xrc/srq.h */
	struct qp *xrc_qp;
	uint32_t limit; /* 0 once its event has been raised */
};

INTERNAL int srq_create(struct object *pd, uint32_t max_wr, uint32_t max_sge, struct udata *udata,
			struct srq **srq);

/* The first half of that: the card has yet to give the SRQ its queue. */
INTERNAL int srq_new(struct object *pd, uint32_t max_wr, uint32_t max_sge, struct srq **srq);

/* What is NULL stays as it is. */
INTERNAL int srq_modify(struct srq *srq, const uint32_t *max_wr, const uint32_t *limit,
			struct udata *udata);

/* As object_destroy(). */
INTERNAL uint32_t srq_destroy(struct srq *srq);

/* Returns false if the SRQ is empty. */
INTERNAL bool srq_take_wqe(struct srq *srq, struct recv_wqe *wqe);

#endif

/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/*
 * An XRC SRQ has a CQ, and a number by which initiators find it. It gets both from a QP that no program
 * sees: that QP's number is the SRQ's, and its CQs are the SRQ's CQ. The node is locked.
 */
#ifndef SOFT_CORE_XRC_SRQ_H
#define SOFT_CORE_XRC_SRQ_H

#include "core/qp.h"
#include "core/xrc/domain.h"

/* As srq_create(), in that domain. */
INTERNAL int xrc_srq_create(struct object *pd, uint32_t max_wr, uint32_t max_sge, struct xrcd *xrcd,
			    struct cq *cq, struct udata *udata, struct srq **srq);

/* Before any SRQ is destroyed. Does nothing to one of another type. */
INTERNAL void xrc_srq_detach(struct srq *srq);

#endif

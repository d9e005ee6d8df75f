/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/*
 * An XRC target QP. Any process that has a handle may modify the QP, and gets its events. The QP lasts
 * until the last handle goes, whichever process created it.
 */
#ifndef SOFT_CORE_XRC_TARGET_H
#define SOFT_CORE_XRC_TARGET_H

#include "core/xrc/domain.h"
#include "core/xrc/table.h"

struct xrc_handle {
	struct object object; /* whose pd is the XRCD */
	uint32_t qpn;
};

/* The verbs. The node is locked. */
INTERNAL int xrc_target_create(struct xrcd *xrcd, struct xrc_handle **handle);
INTERNAL int xrc_target_open(struct xrcd *xrcd, uint32_t qpn, struct xrc_handle **handle);
INTERNAL struct qp_attr xrc_target_query(const struct xrc_handle *handle);
INTERNAL int xrc_target_modify(struct xrc_handle *handle, const struct qp_attr *attr,
			       uint32_t mask);

/* As object_destroy(). */
INTERNAL uint32_t xrc_target_close(struct xrc_handle *handle);

/* Gives qp the target's attributes and address vector. */
INTERNAL void xrc_target_read(const struct xrc_target *target, struct qp *qp);

/*
 * With an engine's lock. events has a bit for each type. The first sends them to each process that has a
 * handle, as a connect packet from the target to itself. The second raises them on this process's handles.
 */
INTERNAL void xrc_target_send_events(struct engine *engine, uint32_t qpn, uint32_t events);
INTERNAL void xrc_target_raise_events(const struct node *node, uint32_t qpn, uint32_t events);

#endif

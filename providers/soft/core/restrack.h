/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* Keeps the ledger's record of each object, for `rdma resource`. Linux's restrack.c has that job. */
#ifndef SOFT_CORE_RESTRACK_H
#define SOFT_CORE_RESTRACK_H

#include "core/object.h"

/* With the node locked, after a command: records the context and its newest object, if they are new. */
INTERNAL void restrack_add_new(struct context *context);

/* With the node locked, after a change to a CQ or an MR. A QP's changes go by qp_show_state(). */
INTERNAL void restrack_update(struct object *object);

#endif

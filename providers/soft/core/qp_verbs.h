/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* The verbs on a QP that are not on the data path. The node is locked. */
#ifndef SOFT_CORE_QP_VERBS_H
#define SOFT_CORE_QP_VERBS_H

#include "core/qp.h"

struct qp_init_attr {
	enum ib_qp_type type;
	bool sq_sig_all;
	struct cq *send_cq, *recv_cq;
	struct srq *srq;
	struct qp_cap cap;
	enum xrc_role xrc_role;
};

INTERNAL int qp_create(struct object *pd, const struct qp_init_attr *init, struct udata *udata,
		       struct qp **qp);
INTERNAL int qp_modify(struct qp *qp, const struct qp_attr *attr, uint32_t mask,
		       struct udata *udata);

/* For a QP that is modified elsewhere. The first takes from the mask what Linux ignores for the QP's type. */
INTERNAL int qp_check_modify(const struct qp *qp, const struct qp_attr *attr, uint32_t *mask);
INTERNAL void qp_narrate_move(const struct qp *qp, enum ib_qp_state to);

/* As object_destroy(). */
INTERNAL uint32_t qp_destroy(struct qp *qp);

#endif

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
};

INTERNAL int qp_create(struct object *pd, const struct qp_init_attr *init, struct udata *udata,
		       struct qp **qp);
INTERNAL int qp_modify(struct qp *qp, const struct qp_attr *attr, uint32_t mask,
		       struct udata *udata);

/* As object_destroy(). */
INTERNAL uint32_t qp_destroy(struct qp *qp);

#endif

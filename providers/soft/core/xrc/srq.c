// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "core/xrc/srq.h"

#include "core/qp_verbs.h"
#include "core/xrc/responder.h"

static int xrc_srq_attach(struct srq *srq, struct xrcd *xrcd, struct cq *cq)
{
	const struct qp_init_attr init = {
		.type = IB_QPT_RC, .xrc_role = XRC_SRQ, .send_cq = cq, .recv_cq = cq, .srq = srq
	};
	struct qp *qp;
	int error = qp_create(srq->object.pd, &init, NULL, &qp);

	if (error)
		return error;

	/* The QP goes with its SRQ: it does not keep the SRQ in use, and its context does not list it. */
	srq->object.users--;
	list_del(&qp->object.item);
	qp_set_state(qp, IB_QPS_RTR);
	srq->xrc_qp = qp;
	srq->number = qp->qpn;
	srq->xrcd = xrcd;
	xrcd->object.users++;
	return 0;
}

int xrc_srq_create(struct object *pd, uint32_t max_wr, uint32_t max_sge, struct xrcd *xrcd,
		   struct cq *cq, struct udata *udata, struct srq **srq)
{
	int error = srq_new(pd, max_wr, max_sge, srq);

	if (error)
		return error;
	error = xrc_srq_attach(*srq, xrcd, cq);
	if (!error)
		error = object_node(pd)->nic->create_srq(*srq, udata);
	if (error) {
		xrc_srq_detach(*srq);
		srq_destroy(*srq);
	}
	return error;
}

void xrc_srq_detach(struct srq *srq)
{
	if (!srq->xrcd)
		return;
	xrc_responders_lose_srq(srq);
	srq->object.users++;
	qp_destroy(srq->xrc_qp);
	srq->xrcd->object.users--;
}

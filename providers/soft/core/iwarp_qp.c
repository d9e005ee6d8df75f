// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "core/iwarp_qp.h"

#include "core/requester.h"

int iwarp_qp_start(struct qp *qp, struct link *link, const struct av *av,
		   const struct qp_attr *attr, bool holds_sq)
{
	struct flow *flow = flow_get(&qp->engine->endpoint, link, qpn_engine(attr->dest_qp_num));
	int error = flow ? flow_prepare(flow) : ECONNRESET;

	if (error)
		return error;
	narrate(qp_node(qp), "QP %#x: the CM moves it to RTS", qp->qpn);
	qp->av = *av;
	qp->flow = flow;
	list_move_tail(&link->qps, &qp->link_item);
	qp->attr = *attr;
	qp->attr.port_num = PORT_NUM;
	qp->attr.path_mtu = IB_MTU_4096;
	qp->attr.qp_access_flags = IB_ACCESS_REMOTE_WRITE | IB_ACCESS_REMOTE_READ;
	qp->responder.offset = 0;
	qp->requester.waits_for_ever = holds_sq;
	sq_rewind(qp);
	qp_set_state(qp, IB_QPS_RTS);
	return 0;
}

void iwarp_qp_release_sq(struct qp *qp)
{
	qp->requester.waits_for_ever = false;
	requester_run(qp);
}

/* With no peer's number, the QP takes no request that is still on its way. */
void iwarp_qp_close(struct qp *qp)
{
	stream_leave(&qp->stream);
	qp->attr.dest_qp_num = 0;
	qp_set_state(qp, IB_QPS_SQD);
	sq_flush(qp);
	rq_flush(qp);
}

/*
 * As in Linux's Soft-iWARP, every attribute but the state is ignored, and so is a move that iWARP lacks.
 * librdmacm counts on that, as it asks for RTR, and for SQD in any state.
 */
int iwarp_qp_modify(struct qp *qp, const struct qp_attr *attr, uint32_t mask)
{
	enum ib_qp_state from = qp->attr.qp_state, to = attr->qp_state;

	if (mask & IB_QP_PORT && attr->port_num != PORT_NUM)
		return refuse(qp_node(qp), EINVAL, "QP %#x: port_num can't be %u", qp->qpn,
			      attr->port_num);
	if (!(mask & IB_QP_STATE) || from == IB_QPS_ERR)
		return 0;
	if (to > IB_QPS_ERR || (to == IB_QPS_RTS && from < IB_QPS_RTS))
		return refuse(qp_node(qp), EINVAL,
			      "QP %#x: on iWARP only rdma_connect() and rdma_accept() lead to RTS",
			      qp->qpn);
	if (to == IB_QPS_ERR || (to == IB_QPS_SQE && from == IB_QPS_RTS))
		qp_set_error(qp);
	else if (to == IB_QPS_SQD && from == IB_QPS_RTS)
		iwarp_qp_close(qp);
	else if (to <= IB_QPS_INIT && from != IB_QPS_RTS)
		qp_set_state(qp, to);
	return 0;
}

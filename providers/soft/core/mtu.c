// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "core/mtu.h"

void mtu_check_path(struct qp *qp)
{
	uint8_t active_mtu = node_active_mtu(qp_node(qp));

	if (qp->attr.path_mtu > active_mtu)
		misuse(&qp->object, FINDING_MTU, NULL,
		       "QP %#x has a path_mtu of %u bytes, but its port's active_mtu is %u, so the link drops its longer packets",
		       qp->qpn, mtu_bytes(qp->attr.path_mtu), mtu_bytes(active_mtu));
}

SLOW_PATH void mtu_report_too_long(struct qp *qp, const struct packet *packet)
{
	misuse(&qp->object, FINDING_MTU, NULL,
	       "QP %#x's port has an active_mtu of %u bytes, and drops the longer packets of a %s of %u bytes from QP %#x",
	       qp->qpn, mtu_bytes(node_active_mtu(qp_node(qp))), wr_name(packet->opcode),
	       packet->length, packet->source);
}

SLOW_PATH void mtu_report_mismatch(struct qp *qp, const struct packet *packet)
{
	explain(qp_node(qp), "QP %#x: its peer has another path MTU", qp->qpn);
	misuse(&qp->object, FINDING_MTU, NULL,
	       "QP %#x has a path_mtu of %u bytes and its peer, QP %#x, has one of %u, so a %s of %u bytes fails",
	       qp->qpn, mtu_bytes(qp->attr.path_mtu), packet->source, mtu_bytes(packet->mtu),
	       wr_name(packet->opcode), packet->length);
}

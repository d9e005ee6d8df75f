// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "core/datagram.h"

#include "core/capture.h"
#include "core/grh.h"
#include "core/mtu.h"
#include "core/multicast.h"
#include "core/recovery.h"
#include "fabric/rendezvous.h"

/* A Q_Key with this bit stands for the QP's own. */
#define CONTROLLED_QKEY 0x80000000U

/* Returns NULL unless the destination QP's process is on the host that the AV leads to. */
static struct link *datagram_link(struct qp *qp, const struct packet *packet, const struct av *av)
{
	return link_if_at(fabric_link(&qp_node(qp)->fabric, qpn_node(packet->dest)), av->dest);
}

/* A datagram to a process that does not exist has gone too. */
static bool datagram_send(struct qp *qp, struct link *link, uint32_t engine,
			  const struct send_wqe *wqe, const struct packet *packet,
			  const struct av *av, bool is_impaired)
{
	struct flow *flow = link ? flow_get(&qp->engine->endpoint, link, engine) : NULL;

	return !flow || request_send(qp, flow, wqe, packet, av, is_impaired);
}

/* After a full ring, the next call goes on from that member. What a loopback address sends stays on its machine. */
static SLOW_PATH bool multicast_send(struct qp *qp, const struct send_wqe *wqe,
				     struct packet *packet, const struct av *av)
{
	struct fabric *fabric = &qp_node(qp)->fabric;
	bool stays_here = gid_is_loopback(&address_slot(fabric, av->source)->address.ip);
	const struct gid *mgid = &av->attr.dgid;
	uint32_t member;

	packet->size += (uint32_t)sizeof(*mgid);
	while ((member = next_multicast_member(&fabric->claims, mgid_hash(mgid),
					       qp->requester.mcast_member))) {
		struct link *link = fabric_link(fabric, member / ENDPOINTS);

		if (member % ENDPOINTS != CM_ENDPOINT &&
		    !datagram_send(qp, stays_here ? link_if_at(link, av->source) : link,
				   member % ENDPOINTS, wqe, packet, av, qp->recovery))
			return false;
		qp->requester.mcast_member = member;
	}
	qp->requester.mcast_member = 0;
	return true;
}

/* A wire carries a datagram once, however many take it. */
static SLOW_PATH void datagram_end_capture(struct qp *qp, const struct send_wqe *wqe,
					   const struct packet *packet, const struct av *av)
{
	if (!qp->captured.told.count && !port_is_down(qp_node(qp)))
		request_send_to_nobody(qp, wqe, packet, av);
	qp->captured.told.count = 0;
}

/* Returns whether the datagram has gone. */
static bool datagram_transmit(struct qp *qp, const struct send_wqe *wqe, struct packet *packet,
			      const struct av *av, bool is_impaired)
{
	bool has_gone;

	if (port_is_down(qp_node(qp)))
		has_gone = true;
	else if (packet->dest == IB_MULTICAST_QPN)
		has_gone = multicast_send(qp, wqe, packet, av);
	else
		has_gone = av->dest == NO_ADDRESS ||
			   datagram_send(qp, datagram_link(qp, packet, av),
					 qpn_engine(packet->dest), wqe, packet, av, is_impaired);
	if (is_captured(qp_node(qp)) && has_gone)
		datagram_end_capture(qp, wqe, packet, av);
	if (port_is_down(qp_node(qp)))
		count_one(qp->counters, COUNT_TX_DISCARDS);
	else if (has_gone)
		count_request(qp->counters, TX, qp_node(qp), packet);
	return has_gone;
}

static SLOW_PATH enum send_result send_impaired_ud(struct qp *qp, const struct send_wqe *wqe,
						   struct packet *packet, const struct av *av)
{
	recovery_judge_request(qp, wqe, packet);
	if (!datagram_transmit(qp, wqe, packet, av, true))
		return SEND_STOPPED;
	recovery_note_request(qp, packet);
	return SEND_WQE_DONE;
}

DATA_PATH enum send_result send_ud(struct qp *qp, const struct send_wqe *wqe)
{
	struct packet packet;
	struct av av;
	enum ib_wc_status status = wqe_find_av(qp, wqe, &av);

	if (status)
		return defer_wqe_error(qp, status);
	request_init(&packet, qp, wqe, &av);
	packet.dest = wqe->ud.remote_qpn & IB_QPN_MASK;
	packet.qkey = wqe->ud.remote_qkey & CONTROLLED_QKEY ? qp->attr.qkey : wqe->ud.remote_qkey;
	packet.grh = route_of(&av);
	if (wqe->length > port_max_datagram(qp_node(qp)))
		return defer_wqe_error(qp, IB_WC_LOC_LEN_ERR);
	if (qp->recovery)
		return send_impaired_ud(qp, wqe, &packet, &av);
	return datagram_transmit(qp, wqe, &packet, &av, false) ? SEND_WQE_DONE : SEND_STOPPED;
}

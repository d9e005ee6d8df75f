// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "core/qp_verbs.h"

#include "core/doorbell.h"
#include "core/dynamic.h"
#include "core/iwarp_qp.h"
#include "core/mtu.h"
#include "core/multicast.h"
#include "core/recovery.h"
#include "core/requester.h"
#include "core/xrc/table.h"
#include "fabric/rendezvous.h"

#define INIT_ATTRS (IB_QP_PKEY_INDEX | IB_QP_PORT | IB_QP_ACCESS_FLAGS | IB_QP_QKEY)
#define PEER_ATTRS (IB_QP_AV | IB_QP_PATH_MTU | IB_QP_DEST_QPN | IB_QP_RQ_PSN)
#define RC_RESPONDER_ATTRS (IB_QP_MAX_DEST_RD_ATOMIC | IB_QP_MIN_RNR_TIMER)
#define RC_REQUESTER_ATTRS                                                                         \
	(IB_QP_TIMEOUT | IB_QP_RETRY_CNT | IB_QP_RNR_RETRY | IB_QP_MAX_QP_RD_ATOMIC)
#define SQE_ATTRS (IB_QP_CUR_STATE | IB_QP_ACCESS_FLAGS | IB_QP_QKEY)
#define RTS_ATTRS (SQE_ATTRS | IB_QP_MIN_RNR_TIMER | IB_QP_PATH_MIG_STATE)

/* Of each set, a QP type has only the attributes that mean something to it. */
static const struct qp_transition {
	enum ib_qp_state from, to;
	uint32_t required, optional;
} qp_transitions[] = {
	{ IB_QPS_RESET, IB_QPS_INIT, INIT_ATTRS, 0 },
	{ IB_QPS_INIT, IB_QPS_INIT, 0, INIT_ATTRS },
	{ IB_QPS_INIT, IB_QPS_RTR, PEER_ATTRS | RC_RESPONDER_ATTRS,
	  IB_QP_PKEY_INDEX | IB_QP_ACCESS_FLAGS | IB_QP_QKEY },
	{ IB_QPS_RTR, IB_QPS_RTS, IB_QP_SQ_PSN | RC_REQUESTER_ATTRS, RTS_ATTRS },
	{ IB_QPS_RTS, IB_QPS_RTS, 0, RTS_ATTRS },
	{ IB_QPS_RTS, IB_QPS_SQD, 0, IB_QP_EN_SQD_ASYNC_NOTIFY },
	{ IB_QPS_SQD, IB_QPS_RTS, 0, RTS_ATTRS },
	{ IB_QPS_SQD, IB_QPS_SQD, 0,
	  INIT_ATTRS | RC_REQUESTER_ATTRS | RC_RESPONDER_ATTRS | IB_QP_AV | IB_QP_PATH_MIG_STATE },
	{ IB_QPS_SQE, IB_QPS_RTS, 0, SQE_ATTRS },
};

static const char *qp_state_name(enum ib_qp_state state)
{
	static const char *const names[] = { "RESET", "INIT", "RTR", "RTS", "SQD", "SQE", "ERR" };

	return state < ARRAY_SIZE(names) ? names[state] : "an unknown state";
}

#define COMMON_ATTRS (IB_QP_CUR_STATE | IB_QP_EN_SQD_ASYNC_NOTIFY | IB_QP_PKEY_INDEX | IB_QP_PORT)
#define UC_ATTRS (IB_QP_SQ_PSN | IB_QP_ACCESS_FLAGS | PEER_ATTRS | IB_QP_PATH_MIG_STATE)

/* What each type has beside COMMON_ATTRS; and what it may be given, but never needs. */
static const struct {
	uint32_t own, optional;
} qp_type_attrs[] = {
	[IB_QPT_RC] = { UC_ATTRS | RC_REQUESTER_ATTRS | RC_RESPONDER_ATTRS, 0 },
	[IB_QPT_UC] = { UC_ATTRS, 0 },
	[IB_QPT_UD] = { IB_QP_SQ_PSN | IB_QP_QKEY, 0 },
	[IB_QPT_SRD] = { IB_QP_SQ_PSN | IB_QP_QKEY, IB_QP_RNR_RETRY },
	[IB_QPT_DCI] = { IB_QP_SQ_PSN | IB_QP_PATH_MTU | RC_REQUESTER_ATTRS,
			 IB_QP_AV | IB_QP_MIN_RNR_TIMER },
	[IB_QPT_DCT] = { IB_QP_ACCESS_FLAGS | IB_QP_AV | IB_QP_PATH_MTU | IB_QP_MIN_RNR_TIMER, 0 },
};

/* An XRC QP is half of an RC one, and Linux ignores the other half's attributes. */
static uint32_t qp_ignored_attrs(const struct qp *qp)
{
	if (qp->xrc_role == XRC_TGT)
		return RC_REQUESTER_ATTRS & ~(uint32_t)IB_QP_TIMEOUT;
	return qp->xrc_role == XRC_INI ? RC_RESPONDER_ATTRS : 0;
}

static bool qp_cap_fits(const struct nic *nic, const struct qp_cap *cap)
{
	const struct card *card = nic->card;

	return (nic->checks_queue_depths ||
		max(cap->max_send_wr, cap->max_recv_wr) <= card->max_qp_wr) &&
	       cap->max_send_sge <= card->max_sge &&
	       cap->max_recv_sge <= max(card->max_sge, card->max_recv_sge) &&
	       cap->max_inline_data <= card->max_inline_data;
}

/* An engine that its SRQ or CQs have already, if that has room; else the one with the fewest QPs. */
static struct engine *qp_choose_engine(struct node *node, const struct qp_init_attr *init)
{
	const uint32_t preferred[] = { init->srq ? init->srq->sharing.engines : 0,
				       init->recv_cq->sharing.engines,
				       init->send_cq->sharing.engines };
	uint32_t emptiest = 0;

	for (size_t i = 0; i < ARRAY_SIZE(preferred); i++)
		for_each_bit(index, preferred[i])
			if (node->engines[index].qps.used < card_qps_in_engine(node->nic->card))
				return &node->engines[index];
	for (uint32_t index = 1; index < DATA_ENDPOINTS; index++)
		if (node->engines[index].qps.used < node->engines[emptiest].qps.used)
			emptiest = index;
	node_use_engine(node, emptiest);
	return &node->engines[emptiest];
}

static uint32_t node_qp_count(const struct node *node)
{
	uint32_t count = 0;

	for_each_bit(index, data_engines(node))
		count += node->engines[index].qps.used;
	return count;
}

int qp_create(struct object *pd, const struct qp_init_attr *init, struct udata *udata,
	      struct qp **created)
{
	struct node *node = object_node(pd);
	const struct card *card = node->nic->card;
	struct qp_cap cap = init->cap;
	struct engine *engine;
	struct qp *qp;
	int error;

	if (init->srq || init->xrc_role)
		cap.max_recv_wr = cap.max_recv_sge = 0;
	if (!(card->qp_types & 1U << init->type))
		return refuse(node, EOPNOTSUPP, "QP: the card has none of that type");
	if (!qp_cap_fits(node->nic, &cap))
		return refuse(node, EINVAL,
			      "QP: a queue may have %u WRs, of %u SGEs or %u bytes inline",
			      card->max_qp_wr, card->max_sge, card->max_inline_data);
	if (node_qp_count(node) >= card->max_qp)
		return refuse(node, ENOMEM, "QP: the card's max_qp is %u", card->max_qp);
	error = init->xrc_role ? xrc_table_get(node) : 0;
	if (error)
		return error;
	engine = qp_choose_engine(node, init);
	*created = qp =
		object_create_in(&engine->qps, OBJECT_QP, node->nic->qp_size, pd->context, pd);
	if (!qp && init->xrc_role)
		xrc_table_put(node);
	if (!qp)
		return ENOMEM;
	qp->engine = engine;
	qp->nic = node->nic;
	qp->counters = engine_counters(engine, pd->context->device);
	qp->type = init->type;
	qp->xrc_role = init->xrc_role;
	qp->qpn = qpn_of(node->fabric.claims.node, engine->endpoint.index, qp->object.handle - 1);
	qp->sq_sig_all = init->sq_sig_all;
	qp->cap = cap;
	cq_attach(qp->send_cq = init->send_cq, engine);
	cq_attach(qp->recv_cq = init->recv_cq, engine);
	if (qp->type == IB_QPT_UD)
		qp->recv_cq->takes_datagrams = true;
	if (node->observer->qp_is_made)
		node->observer->qp_is_made(node->observer, qp);
	qp->srq = init->srq;
	if (qp->srq) {
		qp->srq->object.users++;
		qp->srq->sharing.engines |= 1U << engine->endpoint.index;
	}
	error = qp->xrc_role == XRC_SRQ ? 0 : qp->nic->create_qp(qp, udata);
	if (!error)
		error = recovery_create(qp);
	if (error)
		qp_destroy(qp);
	else
		doorbells_watch(qp);
	return error;
}

uint32_t qp_destroy(struct qp *qp)
{
	qp_set_state(qp, IB_QPS_RESET);
	stream_leave(&qp->stream);
	mcast_detach_all(qp);
	dynamic_drop_target(qp, true);
	dynamic_disconnect(qp);
	recovery_destroy(qp);
	free(qp->responder.atomic_results);
	timer_stop(&qp->requester.timer);
	list_del(&qp->requester.blocked);
	list_del(&qp->link_item);
	list_del(&qp->requester.stalled);
	list_del(&qp->polled_item);
	cq_detach(qp->send_cq);
	cq_detach(qp->recv_cq);
	if (qp->srq && !--qp->srq->object.users)
		qp->srq->sharing.engines = 0;
	if (qp->nic->destroy_qp)
		qp->nic->destroy_qp(qp);
	if (qp->xrc_role)
		xrc_table_put(qp_node(qp));
	return object_destroy(&qp->object);
}

static int qp_check_transition(const struct qp *qp, enum ib_qp_state to, uint32_t mask)
{
	enum ib_qp_state from = qp->attr.qp_state;
	uint32_t of_type = (COMMON_ATTRS | qp_type_attrs[qp->type].own) & ~qp_ignored_attrs(qp);
	uint32_t required = 0, allowed = IB_QP_STATE;
	bool exists = to == IB_QPS_RESET || (to == IB_QPS_ERR && from != IB_QPS_RESET);

	for (size_t i = 0; i < ARRAY_SIZE(qp_transitions); i++) {
		const struct qp_transition *transition = &qp_transitions[i];

		if (transition->from == from && transition->to == to) {
			exists = true;
			required = transition->required & of_type;
			allowed |= (transition->required | transition->optional) &
				   (of_type | qp_type_attrs[qp->type].optional);
		}
	}

	/* In SQD only an RC QP may change its port, and Linux takes a new path for a change of port. */
	if (from == IB_QPS_SQD && (qp->type == IB_QPT_UC || qp->type == IB_QPT_UD))
		allowed &= ~(uint32_t)(IB_QP_PORT | IB_QP_AV);
	if (!exists || (qp->type == IB_QPT_DCT && to == IB_QPS_RTS))
		return refuse(qp_node(qp), EINVAL, "QP %#x: there is no transition from %s to %s",
			      qp->qpn, qp_state_name(from), qp_state_name(to));
	if (required & ~mask || mask & ~allowed)
		return refuse(
			qp_node(qp), EINVAL,
			"QP %#x: from %s to %s, the attribute mask needs %#x, and may have %#x; not %#x",
			qp->qpn, qp_state_name(from), qp_state_name(to), required, allowed, mask);
	return 0;
}

static int qp_check_values(const struct qp *qp, const struct qp_attr *attr, uint32_t mask)
{
	uint32_t rd_atom = qp->nic->card->max_qp_rd_atom, state = qp->attr.qp_state;
	const struct {
		uint32_t bit, value, least, most;
		const char *name;
	} ranges[] = {
		{ IB_QP_CUR_STATE, attr->cur_qp_state, state, state, "cur_qp_state" },
		{ IB_QP_PORT, attr->port_num, PORT_NUM, PORT_NUM, "port_num" },
		{ IB_QP_PKEY_INDEX, attr->pkey_index, 0, 0, "pkey_index" },
		{ IB_QP_PATH_MTU, attr->path_mtu, IB_MTU_256, IB_MTU_4096, "path_mtu" },
		{ IB_QP_DEST_QPN, attr->dest_qp_num, 0, IB_QPN_MASK, "dest_qp_num" },
		{ IB_QP_TIMEOUT, attr->timeout, 0, 31, "timeout" },
		{ IB_QP_MIN_RNR_TIMER, attr->min_rnr_timer, 0, 31, "min_rnr_timer" },
		{ IB_QP_MAX_QP_RD_ATOMIC, attr->max_rd_atomic, 0, rd_atom, "max_rd_atomic" },
		{ IB_QP_MAX_DEST_RD_ATOMIC, attr->max_dest_rd_atomic, 0, rd_atom,
		  "max_dest_rd_atomic" },
	};

	for (size_t i = 0; i < ARRAY_SIZE(ranges); i++)
		if (mask & ranges[i].bit &&
		    (ranges[i].value < ranges[i].least || ranges[i].value > ranges[i].most))
			return refuse(qp_node(qp), EINVAL,
				      "QP %#x: %s may be from %u to %u, not %u", qp->qpn,
				      ranges[i].name, ranges[i].least, ranges[i].most,
				      ranges[i].value);
	return 0;
}

int qp_check_modify(const struct qp *qp, const struct qp_attr *attr, uint32_t *mask)
{
	enum ib_qp_state to = (*mask & IB_QP_STATE ? attr : &qp->attr)->qp_state;

	*mask &= ~qp_ignored_attrs(qp);
	return qp_check_transition(qp, to, *mask) ? EINVAL : qp_check_values(qp, attr, *mask);
}

void qp_narrate_move(const struct qp *qp, enum ib_qp_state to)
{
	narrate(qp_node(qp), "QP %#x: moves from %s to %s", qp->qpn,
		qp_state_name(qp->attr.qp_state), qp_state_name(to));
}

static void qp_set_flow(struct qp *qp, struct flow *flow)
{
	list_del(&qp->link_item);
	list_del(&qp->requester.blocked);
	qp->flow = flow;
	if (flow)
		list_move_tail(&flow->tx->link->qps, &qp->link_item);
}

/* A peer QP that does not exist is no error yet. A lack of memory or descriptors in this process is. */
static int qp_connect(struct qp *qp, const struct ah_attr *ah_attr, uint32_t dest_qpn)
{
	struct flow *flow = NULL;
	struct link *link;
	struct av av;
	int error = av_resolve_neighbour(qp->object.context, ah_attr, &av);

	if (!error && av.dest != NO_ADDRESS && !qp->xrc_role) {
		link = fabric_live_link(&qp_node(qp)->fabric, qpn_node(dest_qpn));
		if (!link)
			error = errno == ENOENT ? 0 : errno;
		else if (!link_if_at(link, av.dest))
			explain(qp_node(qp),
				"QP %#x: its address vector leads to one host, and QP %#x is on another",
				qp->qpn, dest_qpn);
		else if ((flow = flow_get(&qp->engine->endpoint, link, qpn_engine(dest_qpn))))
			error = flow_prepare(flow);
	}
	if (error)
		return error;
	qp->av = av;
	qp->attr.ah_attr = *ah_attr;
	qp_set_flow(qp, flow);
	return 0;
}

/* What a type needs but can't be given. SRD's RNR timer is 0.64 ms. */
static struct qp_attr qp_fixed_attr(const struct qp *qp)
{
	if (qp->type != IB_QPT_SRD)
		return (struct qp_attr){ .max_dest_rd_atomic = qp->type == IB_QPT_DCT };
	return (struct qp_attr){ .qp_access_flags = IB_ACCESS_REMOTE_WRITE | IB_ACCESS_REMOTE_READ,
				 .path_mtu = IB_MTU_4096,
				 .rnr_retry = IB_RNR_RETRY_INFINITE,
				 .min_rnr_timer = 12,
				 .max_rd_atomic = 1,
				 .max_dest_rd_atomic = 1 };
}

static void qp_reset(struct qp *qp)
{
	qp_set_state(qp, IB_QPS_RESET);
	dynamic_drop_target(qp, true);
	dynamic_disconnect(qp);
	qp_set_flow(qp, NULL);
	recovery_reset(qp);
	qp->attr = qp_fixed_attr(qp);
	qp_empty_queues(qp);
}

#define COPY_IF_SET(type, name, bit)                                                               \
	if (mask & ~(uint32_t)IB_QP_STATE & bit)                                                   \
		qp->attr.name = attr->name;

int qp_modify(struct qp *qp, const struct qp_attr *attr, uint32_t mask, struct udata *udata)
{
	enum ib_qp_state from = qp->attr.qp_state, to = mask & IB_QP_STATE ? attr->qp_state : from;
	int error;

	if (node_link(qp_node(qp)) == LINK_IWARP)
		return iwarp_qp_modify(qp, attr, mask);
	error = qp_check_modify(qp, attr, &mask);
	if (!error && qp->nic->modify_qp)
		error = qp->nic->modify_qp(qp, attr, mask, udata);
	if (!error && mask & IB_QP_AV && !qp_type_is_dynamic(qp->type))
		error = qp_connect(qp, &attr->ah_attr,
				   (mask & IB_QP_DEST_QPN ? attr : &qp->attr)->dest_qp_num);
	if (error)
		return error;
	qp_narrate_move(qp, to);
	if (to == IB_QPS_RESET || from == IB_QPS_RESET)
		qp_reset(qp);
	QP_ATTR_NUMBERS(COPY_IF_SET)
	if (mask & IB_QP_PATH_MTU)
		mtu_check_path(qp);
	qp->attr.rq_psn &= IB_PSN_MASK;
	qp->attr.sq_psn &= IB_PSN_MASK;
	if (mask & IB_QP_SQ_PSN)
		qp->requester.psn = qp->attr.sq_psn;
	qp->requester.is_draining &= to == IB_QPS_SQD;
	if (from == IB_QPS_RTS && to == IB_QPS_SQD) {
		qp->requester.is_draining = true;
		qp->attr.en_sqd_async_notify =
			mask & IB_QP_EN_SQD_ASYNC_NOTIFY && attr->en_sqd_async_notify;
	}
	if (to == IB_QPS_ERR) {
		dynamic_drop_target(qp, false);
		dynamic_disconnect(qp);
		qp_set_error(qp);
	} else {
		qp_set_state(qp, to);
		requester_run(qp);
		qp_poll_doorbells(qp);
	}
	return 0;
}

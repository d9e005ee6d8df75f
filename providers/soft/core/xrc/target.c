// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "core/xrc/target.h"

#include "core/mtu.h"
#include "core/qp_verbs.h"
#include "fabric/rendezvous.h"

static struct xrc *xrc_of_handle(const struct xrc_handle *handle)
{
	return object_node(&handle->object)->xrc;
}

/* Between the CPU's byte order and the file's, either way. */
static struct ah_attr xrc_convert_ah_attr(struct ah_attr attr)
{
	attr.flow_label = htole32(attr.flow_label);
	attr.dlid = htole16(attr.dlid);
	return attr;
}

#define XRC_READ_ATTR(type, name, bit)                                                             \
	if (bit != IB_QP_STATE)                                                                    \
		qp->attr.name = (type)xrc_load(&target->name);

/* A modify writes the state last, so the rest is no older than the state. Any process can write the file. */
void xrc_target_read(const struct xrc_target *target, struct qp *qp)
{
	uint32_t state = xrc_load(&target->qp_state);

	qp->attr.qp_state = (uint8_t)min(state, (uint32_t)IB_QPS_ERR);
	QP_ATTR_NUMBERS(XRC_READ_ATTR)
	qp->attr.path_mtu = min(qp->attr.path_mtu, (uint8_t)IB_MTU_4096);
	qp->av.source = (uint16_t)xrc_load(&target->av_source);
	qp->av.dest = (uint16_t)xrc_load(&target->av_dest);
	qp->av.header = (uint8_t)xrc_load(&target->av_header);
	qp->av.attr = xrc_convert_ah_attr(target->av_path.attr);
	qp->av.attr.sl &= IB_SL_MASK;
}

static void xrc_send_notice(struct engine *engine, uint32_t qpn, uint32_t to_node,
			    uint32_t to_engine, uint32_t events)
{
	struct link *link = fabric_link(&engine->node->fabric, to_node);

	flow_send(link ? flow_get(&engine->endpoint, link, to_engine) : NULL,
		  &(struct packet){ .kind = PACKET_RC,
				    .opcode = OPCODE_CONNECT,
				    .dest = qpn,
				    .source = qpn,
				    .key = events },
		  NULL);
}

void xrc_target_send_events(struct engine *engine, uint32_t qpn, uint32_t events)
{
	const struct xrc *xrc = engine->node->xrc;

	for (uint32_t node = 0; (node = xrc_slot_next_holder(xrc, xrc_target_slot(qpn), node));)
		xrc_send_notice(engine, qpn, node, 0, events);
}

void xrc_target_raise_events(const struct node *node, uint32_t qpn, uint32_t events)
{
	events &= 1U << IB_EVENT_COMM_EST | 1U << IB_EVENT_QP_REQ_ERR |
		  1U << IB_EVENT_QP_ACCESS_ERR | 1U << IB_EVENT_SQ_DRAINED;
	for_each_bit(type, events)
		table_for_each(struct xrc_handle, handle, &node->tables[OBJECT_XRC_TGT])
			if (handle->qpn == qpn)
				object_raise(&handle->object, type);
}

/* A message may have begun, and its receive WQE is then flushed by the engine that has taken it. */
static void xrc_target_stops(const struct xrc *xrc, uint32_t qpn)
{
	uint32_t srqn = xrc_load(&xrc_target_of(xrc, qpn)->last_srqn);

	if (srqn)
		xrc_send_notice(&xrc->node->engines[0], qpn, qpn_node(srqn), qpn_engine(srqn), 0);
}

/* With the table locked. */
static int xrc_handle_new(struct xrcd *xrcd, uint32_t qpn, struct xrc_handle **handle)
{
	int error;

	*handle = object_create(OBJECT_XRC_TGT, sizeof(**handle), xrcd->object.context,
				&xrcd->object);
	if (!*handle)
		return ENOMEM;
	(*handle)->qpn = qpn;
	error = xrc_slot_hold(xrc_of_handle(*handle), xrc_target_slot(qpn));
	if (error)
		object_destroy(&(*handle)->object);
	return error;
}

/* The search goes round, so a number that was just given up is the last to be taken again. */
static int xrc_target_claim(const struct xrc *xrc, const struct xrcd *xrcd, uint32_t *qpn)
{
	struct xrc_target fresh = { .domain = htole32(xrcd->slot),
				    .device = htole32(xrcd->object.context->device) };
	uint32_t claims = xrc_load(&xrc->file->claims);

	for (uint32_t tries = 0; xrc_slot_is_held(xrc, ++claims % MAX_XRC_TARGETS);)
		if (++tries == MAX_XRC_TARGETS)
			return refuse(xrc->node, ENOMEM, "QP: a fabric may have %u XRC targets",
				      tries);
	xrc_store(&xrc->file->claims, claims);
	fresh.epoch = htole32(claims);
	*qpn = xrc_target_qpn(claims % MAX_XRC_TARGETS);
	return xrc_table_write(xrc, xrc_target_of(xrc, *qpn), &fresh, sizeof(fresh));
}

int xrc_target_create(struct xrcd *xrcd, struct xrc_handle **handle)
{
	const struct xrc *xrc = object_node(&xrcd->object)->xrc;
	uint32_t qpn = 0;
	int error;

	xrc_table_lock(xrc);
	error = xrc_target_claim(xrc, xrcd, &qpn);
	if (!error)
		error = xrc_handle_new(xrcd, qpn, handle);
	xrc_table_unlock(xrc);
	return error;
}

int xrc_target_open(struct xrcd *xrcd, uint32_t qpn, struct xrc_handle **handle)
{
	const struct xrc *xrc = object_node(&xrcd->object)->xrc;
	int error;

	xrc_table_lock(xrc);
	if (qpn_is_xrc_target(qpn) && xrc_slot_is_held(xrc, xrc_target_slot(qpn)) &&
	    xrc_load(&xrc_target_of(xrc, qpn)->domain) == xrcd->slot)
		error = xrc_handle_new(xrcd, qpn, handle);
	else
		error = refuse(xrc->node, EINVAL, "QP %#x: is no XRC target of that domain", qpn);
	xrc_table_unlock(xrc);
	return error;
}

uint32_t xrc_target_close(struct xrc_handle *handle)
{
	struct xrc *xrc = xrc_of_handle(handle);
	uint32_t slot = xrc_target_slot(handle->qpn);

	xrc_slot_release(xrc, slot);
	if (!xrc_slot_is_held(xrc, slot))
		xrc_target_stops(xrc, handle->qpn);
	return object_destroy(&handle->object);
}

/* The target as a QP of the handle's context, for the checks and messages that every QP has. */
static void xrc_handle_read(const struct xrc_handle *handle, struct qp *qp)
{
	struct node *node = object_node(&handle->object);
	const struct xrc_target *target = xrc_target_of(node->xrc, handle->qpn);

	*qp = (struct qp){ .object = { .context = handle->object.context,
				       .type = OBJECT_QP,
				       .origin = handle->object.origin },
			   .engine = &node->engines[0],
			   .nic = node->nic,
			   .type = IB_QPT_RC,
			   .xrc_role = XRC_TGT,
			   .qpn = handle->qpn,
			   .attr.ah_attr = xrc_convert_ah_attr(target->given_path.attr) };
	xrc_target_read(target, qp);
}

struct qp_attr xrc_target_query(const struct xrc_handle *handle)
{
	struct qp qp;

	xrc_table_lock(xrc_of_handle(handle));
	xrc_handle_read(handle, &qp);
	xrc_table_unlock(xrc_of_handle(handle));
	return qp.attr;
}

#define XRC_WRITE_ATTR(type, name, bit)                                                            \
	if (mask & ~(uint32_t)IB_QP_STATE & bit)                                                   \
		xrc_store(&target->name, attr->name);

/* The data path moves rq_psn and the state, so only what the mask names is written. */
static void xrc_target_write(struct xrc_target *target, const struct qp_attr *attr,
			     const struct av *av, uint32_t mask)
{
	QP_ATTR_NUMBERS(XRC_WRITE_ATTR)
	if (mask & IB_QP_AV) {
		target->given_path.attr = xrc_convert_ah_attr(attr->ah_attr);
		target->av_path.attr = xrc_convert_ah_attr(av->attr);
		xrc_store(&target->av_source, av->source);
		xrc_store(&target->av_dest, av->dest);
		xrc_store(&target->av_header, av->header);
	}
	if (mask & IB_QP_STATE)
		xrc_store(&target->qp_state, attr->qp_state);
}

static void xrc_target_reset(const struct xrc *xrc, struct xrc_target *target)
{
	uint32_t claims = xrc_load(&xrc->file->claims) + 1;

	xrc_store(&target->qp_state, IB_QPS_RESET);
	xrc_target_write(target, &(struct qp_attr){ 0 }, &(struct av){ 0 }, UINT32_MAX);
	xrc_store(&target->has_had_request, false);
	xrc_store(&target->msn, 0);
	xrc_store(&xrc->file->claims, claims);
	xrc_store(&target->epoch, claims);
}

static int xrc_target_modify_locked(const struct xrc_handle *handle, struct qp_attr attr,
				    uint32_t mask)
{
	const struct xrc *xrc = xrc_of_handle(handle);
	struct xrc_target *target = xrc_target_of(xrc, handle->qpn);
	struct av av = { 0 };
	struct qp qp;
	int error;

	xrc_handle_read(handle, &qp);
	error = qp_check_modify(&qp, &attr, &mask);
	if (!error && mask & IB_QP_AV)
		error = av_resolve_neighbour(handle->object.context, &attr.ah_attr, &av);
	if (error)
		return error;
	if (!(mask & IB_QP_STATE))
		attr.qp_state = qp.attr.qp_state;
	qp_narrate_move(&qp, attr.qp_state);
	attr.rq_psn &= IB_PSN_MASK;
	attr.sq_psn &= IB_PSN_MASK;
	if (attr.qp_state == IB_QPS_RESET)
		xrc_target_reset(xrc, target);
	else
		xrc_target_write(target, &attr, &av, mask);
	if (attr.qp_state == IB_QPS_RESET || attr.qp_state == IB_QPS_ERR)
		xrc_target_stops(xrc, handle->qpn);

	/* A target has no SQ, which is drained at once. */
	if (mask & IB_QP_EN_SQD_ASYNC_NOTIFY && attr.en_sqd_async_notify)
		xrc_target_send_events(qp.engine, qp.qpn, 1U << IB_EVENT_SQ_DRAINED);
	qp.attr.path_mtu = attr.path_mtu;
	if (mask & IB_QP_PATH_MTU)
		mtu_check_path(&qp);
	return 0;
}

int xrc_target_modify(struct xrc_handle *handle, const struct qp_attr *attr, uint32_t mask)
{
	int error;

	xrc_table_lock(xrc_of_handle(handle));
	error = xrc_target_modify_locked(handle, *attr, mask);
	xrc_table_unlock(xrc_of_handle(handle));
	return error;
}

// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "uapi/uverbs_qp.h"

#include "base/capability.h"
#include "core/doorbell.h"
#include "core/multicast.h"
#include "core/progress.h"
#include "core/qp_verbs.h"
#include "uapi/uverbs_xrc.h"

enum { IB_QPT_RAW_PACKET = 8, IB_QPT_DRIVER = 0xff };
enum { IB_QP_ATTR_STANDARD_BITS = (1 << 21) - 1 };

/* The flags and the comp_mask that Linux lets a program give to a driver. No model has any of them. */
enum { IB_QP_CREATE_USER_FLAGS = 0xf1e, IB_QP_CREATE_SOURCE_QPN = 1 << 10 };
enum { IB_QP_CREATE_MASK_IND_TABLE = 1 };

#define IB_CONTROLLED_QKEY 0x80000000U

/* A card would have begun whatever was posted before the command. */
static struct qp *command_qp(const struct command *command, uint32_t handle)
{
	struct qp *qp = qp_find_handle(command->context->node, command->context, handle);

	if (!qp || qp->xrc_role == XRC_SRQ)
		return NULL;
	qp_poll_doorbells(qp);
	return qp;
}

/* Returns 0 for a type that the core lacks. */
static enum ib_qp_type command_qp_type(const struct command *command, uint8_t type)
{
	const struct nic *nic = command->context->node->nic;

	if (type == IB_QPT_DRIVER && nic->qp_type)
		return nic->qp_type(&command->driver);
	if (type == IB_QPT_XRC_INI)
		return IB_QPT_RC;
	return type <= IB_QPT_UD ? type : 0;
}

/* What Linux refuses before it asks a driver. */
static int uverbs_check_new_qp(const struct node *node, const struct ib_uverbs_ex_create_qp *in)
{
	uint8_t type = in->qp_type;

	if (in->comp_mask & ~(uint32_t)IB_QP_CREATE_MASK_IND_TABLE || in->reserved ||
	    in->create_flags & ~(uint32_t)IB_QP_CREATE_USER_FLAGS)
		return refuse(node, EINVAL,
			      "QP: its comp_mask or create_flags has an undefined bit");
	if ((type < IB_QPT_RC || type > IB_QPT_UD) &&
	    (type < IB_QPT_RAW_PACKET || type > IB_QPT_XRC_TGT) && type != IB_QPT_DRIVER)
		return refuse(node, EINVAL, "QP: the verbs have no type %u", type);
	if ((type == IB_QPT_RAW_PACKET || in->create_flags & IB_QP_CREATE_SOURCE_QPN) &&
	    !has_capability(CAP_NET_RAW))
		return refuse(node, EPERM, "QP: raw packets and a source QPN need CAP_NET_RAW");
	return 0;
}

/* The old response is the start of the extended one. */
static int uverbs_ex_create_qp(struct command *command)
{
	const struct ib_uverbs_ex_create_qp *in = command->in;
	const struct context *context = command->context;
	struct qp_init_attr init = {
		.type = command_qp_type(command, in->qp_type),
		.sq_sig_all = in->sq_sig_all,
		.send_cq = object_find(context, OBJECT_CQ, in->send_cq_handle),
		.recv_cq = object_find(context, OBJECT_CQ, in->recv_cq_handle),
		.srq = in->is_srq ? object_find(context, OBJECT_SRQ, in->srq_handle) : NULL,
		.cap = { in->max_send_wr, in->max_recv_wr, in->max_send_sge, in->max_recv_sge,
			 in->max_inline_data },
	};
	struct object *pd = object_find(context, OBJECT_PD, in->pd_handle);
	struct qp *qp;
	int error = uverbs_check_new_qp(context->node, in);

	if (error)
		return error;
	if (in->comp_mask || in->create_flags)
		return refuse(context->node, EOPNOTSUPP, "QP: the device has none of those flags");
	if (in->qp_type == IB_QPT_XRC_TGT)
		return uverbs_create_xrc_target(command, in);
	if (in->qp_type == IB_QPT_XRC_INI) {
		init.xrc_role = XRC_INI;
		init.recv_cq = init.send_cq;
		init.srq = NULL;
	}
	if (init.srq && init.srq->xrcd)
		return refuse(context->node, EINVAL, "QP: its SRQ can't be an XRC one");
	if (!pd || !init.send_cq || !init.recv_cq || (in->is_srq && !init.srq && !init.xrc_role))
		return refuse(context->node, ENOENT,
			      "QP: its PD, CQs and SRQ must be of its context");
	error = qp_create(pd, &init, &command->driver, &qp);
	if (error)
		return error;
	qp->object.user_handle = in->user_handle;
	RESPOND(command, ex_create_qp_resp,
		.base = { .qp_handle = qpn_handle(qp->qpn),
			  .qpn = qp->qpn,
			  .max_send_wr = qp->cap.max_send_wr,
			  .max_recv_wr = qp->cap.max_recv_wr,
			  .max_send_sge = qp->cap.max_send_sge,
			  .max_recv_sge = qp->cap.max_recv_sge,
			  .max_inline_data = qp->cap.max_inline_data },
		.response_length = UVERBS_SIZE(ex_create_qp_resp));
	return 0;
}

/* After its response's address, the old command is the start of the extended one. */
static int uverbs_create_qp(struct command *command)
{
	const struct ib_uverbs_create_qp *old = command->in;
	struct ib_uverbs_ex_create_qp in = { 0 };
	struct command extended = *command;

	extended.in = memcpy(&in, (const uint8_t *)old + sizeof(old->response),
			     offsetof(struct ib_uverbs_ex_create_qp, reserved));
	return uverbs_ex_create_qp(&extended);
}

static int uverbs_query_qp(struct command *command)
{
	const struct ib_uverbs_query_qp *in = command->in;
	const struct qp *qp = command_qp(command, in->qp_handle);
	const struct xrc_handle *target = command_xrc_target(command, in->qp_handle);
	struct ib_uverbs_query_qp_resp out = { 0 };
	struct qp_attr found, *attr = &found;

	if (!qp && !target)
		return NO_SUCH(command, "QP", in->qp_handle);
	found = qp ? qp->attr : xrc_target_query(target);
	QP_ATTR_NUMBERS(QP_ATTR_TO_KERNEL)
	AH_ATTR_TO_KERNEL(out.dest, out.dest, &attr->ah_attr);
	out.cur_qp_state = out.qp_state;
	if (qp) {
		out.sq_draining = qp->requester.is_draining;
		out.sq_sig_all = qp->sq_sig_all;
		out.max_send_wr = qp->cap.max_send_wr;
		out.max_recv_wr = qp->cap.max_recv_wr;
		out.max_send_sge = qp->cap.max_send_sge;
		out.max_recv_sge = qp->cap.max_recv_sge;
		out.max_inline_data = qp->cap.max_inline_data;
	}
	udata_write(&command->core, &out, sizeof(out));
	return 0;
}

static int uverbs_modify_qp(struct command *command)
{
	const struct ib_uverbs_modify_qp *in = command->in;
	struct qp_attr attr = { .cur_qp_state = in->cur_qp_state,
				.en_sqd_async_notify = in->en_sqd_async_notify,
				QP_ATTR_NUMBERS(QP_ATTR_FROM_KERNEL) };
	struct qp *qp = command_qp(command, in->qp_handle);
	struct xrc_handle *target = command_xrc_target(command, in->qp_handle);
	int error;

	if (in->attr_mask & ~(uint32_t)IB_QP_ATTR_STANDARD_BITS)
		return refuse(command->context->node, EOPNOTSUPP,
			      "QP: the device has no attribute with the mask %#x",
			      in->attr_mask & ~(uint32_t)IB_QP_ATTR_STANDARD_BITS);
	AH_ATTR_FROM_KERNEL(&attr.ah_attr, in->dest, in->dest);
	if (target)
		return xrc_target_modify(target, &attr, in->attr_mask);
	if (!qp)
		return NO_SUCH(command, "QP", in->qp_handle);
	if (in->attr_mask & IB_QP_QKEY && in->qkey & IB_CONTROLLED_QKEY &&
	    !has_capability(CAP_NET_RAW))
		return refuse(qp_node(qp), EPERM,
			      "QP %#x: the Q_Key %#x has its top bit set, which needs CAP_NET_RAW",
			      qp->qpn, in->qkey);
	qp_take_acks(qp);
	error = qp_modify(qp, &attr, in->attr_mask, &command->driver);
	if (!error && qp->attr.qp_state == IB_QPS_INIT)
		command_wrap(command, WRAPPED_QP, &qp->object);
	return error;
}

/* The old command is the start of the extended one, whose rate limit no model has. */
static int uverbs_ex_modify_qp(struct command *command)
{
	RESPOND(command, ex_modify_qp_resp, .response_length = UVERBS_SIZE(ex_modify_qp_resp));
	return uverbs_modify_qp(command);
}

static int uverbs_destroy_qp(struct command *command)
{
	const struct ib_uverbs_destroy_qp *in = command->in;
	struct qp *qp = command_qp(command, in->qp_handle);
	struct xrc_handle *target = command_xrc_target(command, in->qp_handle);
	int error;

	if (!qp && !target)
		return NO_SUCH(command, "QP", in->qp_handle);
	error = qp ? object_check_unused(&qp->object, "QP") : 0;
	if (!error)
		RESPOND(command, destroy_qp_resp,
			.events_reported = qp ? qp_destroy(qp) : xrc_target_close(target));
	return error;
}

static int uverbs_create_ah(struct command *command)
{
	const struct ib_uverbs_create_ah *in = command->in;
	struct object *pd = object_find(command->context, OBJECT_PD, in->pd_handle);
	struct ah_attr attr;
	struct ah *ah;
	int error;

	AH_ATTR_FROM_KERNEL(&attr, in->attr.grh, in->attr);
	error = pd ? ah_create(pd, &attr, &command->driver, &ah) :
		     NO_SUCH(command, "PD", in->pd_handle);
	if (!error)
		RESPOND(command, create_ah_resp, .ah_handle = ah->object.handle);
	return error;
}

static int uverbs_destroy_ah(struct command *command)
{
	const struct ib_uverbs_destroy_ah *in = command->in;
	struct object *ah = object_find(command->context, OBJECT_AH, in->ah_handle);

	if (!ah)
		return NO_SUCH(command, "AH", in->ah_handle);
	watches_check_destruction(ah);
	object_destroy(ah);
	return 0;
}

/* The two commands have one layout. */
static int uverbs_change_mcast(const struct command *command,
			       int (*change)(struct qp *qp, const struct gid *mgid, uint16_t lid))
{
	const struct ib_uverbs_attach_mcast *in = command->in;
	struct qp *qp = command_qp(command, in->qp_handle);
	struct gid mgid;

	memcpy(&mgid, in->gid, sizeof(mgid));
	return qp ? change(qp, &mgid, in->mlid) : NO_SUCH(command, "QP", in->qp_handle);
}

static int uverbs_attach_mcast(struct command *command)
{
	return uverbs_change_mcast(command, mcast_attach);
}

static int uverbs_detach_mcast(struct command *command)
{
	return uverbs_change_mcast(command, mcast_detach);
}

const struct method *uverbs_qp_methods(void)
{
	static const struct method methods[] = {
		METHOD_RESP(CREATE_QP, create_qp),
		METHOD_EX(CREATE_QP, create_qp),
		METHOD_RESP(QUERY_QP, query_qp, .lacks_udata = true),
		METHOD(MODIFY_QP, modify_qp, .lacks_udata = true),
		METHOD_EX(MODIFY_QP, modify_qp),
		METHOD_RESP(DESTROY_QP, destroy_qp, .destroys = true),
		METHOD_RESP(CREATE_AH, create_ah),
		METHOD(DESTROY_AH, destroy_ah, .destroys = true),
		METHOD(ATTACH_MCAST, attach_mcast, .lacks_udata = true),
		METHOD(DETACH_MCAST, detach_mcast, .destroys = true),
		{ 0 },
	};

	return methods;
}

// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "uapi/uverbs_xrc.h"

/* In a target QP's handle. Another QP's handle is part of its number, and so has only 24 bits. */
enum { XRC_HANDLE_BIT = IB_QPN_MASK + 1 };

struct xrcd *command_xrcd(const struct command *command, uint32_t handle)
{
	struct xrcd *xrcd = object_find(command->context, OBJECT_XRCD, handle);

	if (!xrcd)
		explain(command->context->node, "XRCD: its context has none with the handle %u",
			handle);
	return xrcd;
}

struct xrc_handle *command_xrc_target(const struct command *command, uint32_t qp_handle)
{
	return object_find(command->context, OBJECT_XRC_TGT, qp_handle ^ XRC_HANDLE_BIT);
}

static int uverbs_open_xrcd(struct command *command)
{
	const struct ib_uverbs_open_xrcd *in = command->in;
	struct xrcd *xrcd;
	int error = xrcd_open(command->context, (int)in->fd, (int)in->oflags, &xrcd);

	if (!error)
		RESPOND(command, open_xrcd_resp, .xrcd_handle = xrcd->object.handle);
	return error;
}

static int uverbs_close_xrcd(struct command *command)
{
	const struct ib_uverbs_close_xrcd *in = command->in;
	struct xrcd *xrcd = command_xrcd(command, in->xrcd_handle);
	int error = xrcd ? object_check_unused(&xrcd->object, "XRCD") : ENOENT;

	if (!error)
		xrcd_close(xrcd);
	return error;
}

/* The old response is the start of the extended one. A target QP has no queue, and so no capacities. */
static void uverbs_respond_with_target(struct command *command, struct xrc_handle *target,
				       uint64_t user_handle)
{
	target->object.user_handle = user_handle;
	RESPOND(command, ex_create_qp_resp,
		.base = { .qp_handle = target->object.handle | XRC_HANDLE_BIT, .qpn = target->qpn },
		.response_length = UVERBS_SIZE(ex_create_qp_resp));
}

/* Both commands have the XRCD's handle in place of a PD's. */
int uverbs_create_xrc_target(struct command *command, const struct ib_uverbs_ex_create_qp *in)
{
	struct xrcd *xrcd = command_xrcd(command, in->pd_handle);
	struct xrc_handle *target;
	int error = xrcd ? xrc_target_create(xrcd, &target) : EINVAL;

	if (!error)
		uverbs_respond_with_target(command, target, in->user_handle);
	return error;
}

static int uverbs_open_qp(struct command *command)
{
	const struct ib_uverbs_open_qp *in = command->in;
	struct xrcd *xrcd = command_xrcd(command, in->pd_handle);
	struct xrc_handle *target;
	int error;

	if (in->qp_type != IB_QPT_XRC_TGT)
		return refuse(command->context->node, EINVAL,
			      "QP %#x: only one of type IBV_QPT_XRC_RECV can be opened", in->qpn);
	error = xrcd ? xrc_target_open(xrcd, in->qpn, &target) : EINVAL;
	if (!error)
		uverbs_respond_with_target(command, target, in->user_handle);
	return error;
}

const struct method *uverbs_xrc_methods(void)
{
	static const struct method methods[] = {
		METHOD_RESP(OPEN_XRCD, open_xrcd),
		METHOD(CLOSE_XRCD, close_xrcd, .destroys = true),
		METHOD(OPEN_QP, open_qp, .out_size = UVERBS_SIZE(create_qp_resp)),
		{ 0 },
	};

	return methods;
}

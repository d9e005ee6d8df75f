// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "uapi/uverbs_queues.h"

#include "core/restrack.h"

#include "core/cq.h"
#include "core/xrc/srq.h"
#include "uapi/uverbs_xrc.h"

enum { IB_SRQ_MAX_WR = 1, IB_SRQ_LIMIT = 2 };

static int uverbs_create_comp_channel(struct command *command)
{
	int fd = -1, error = file_open_queue(command->uapi, FILE_COMP_CHANNEL, 0, &fd);
	struct file *channel = error ? NULL : fd_table_get(&command->uapi->files, fd);

	if (!channel)
		return error;
	channel->owner = command->context;
	STORE(command->uapi->checker.cqs.waiters.are_wanted, true, RELAXED);
	RESPOND(command, create_comp_channel_resp, .fd = (uint32_t)fd);
	return 0;
}

/* The old response is the start of the extended one. */
static int uverbs_ex_create_cq(struct command *command)
{
	const struct ib_uverbs_ex_create_cq *in = command->in;
	const struct file *channel = file_at(command->uapi, in->comp_channel);
	const struct node *node = command->context->node;
	struct cq *cq;
	int error;

	if (in->comp_mask || in->reserved)
		return EINVAL;
	if (in->comp_vector)
		return refuse(node, EINVAL, "CQ: there is no completion vector %u",
			      in->comp_vector);
	if (in->comp_channel >= 0 &&
	    (!channel || channel->kind != FILE_COMP_CHANNEL || channel->owner != command->context))
		return refuse(node, EBADF,
			      "CQ: descriptor %d is no completion channel of its context",
			      in->comp_channel);
	if (in->flags & ~node->nic->card->cq_flags)
		return refuse(node, EOPNOTSUPP,
			      "CQ: the card has no timestamps, or can't ignore an overrun");
	error = cq_create(command->context, in->cqe, channel ? channel->events : NULL,
			  &command->driver, &cq);
	if (error)
		return error;
	cq->object.user_handle = in->user_handle;
	cq->has_timestamps = in->flags & IB_CQ_TIMESTAMPS;
	cq->ignores_overrun = in->flags & IB_CQ_IGNORE_OVERRUN;
	RESPOND(command, ex_create_cq_resp,
		.base = { .cq_handle = cq->object.handle, .cqe = cq->cqe },
		.response_length = UVERBS_SIZE(ex_create_cq_resp));
	command_wrap(command, WRAPPED_CQ, &cq->object);
	return 0;
}

static int uverbs_create_cq(struct command *command)
{
	const struct ib_uverbs_create_cq *in = command->in;
	struct command extended = *command;

	extended.in = &(struct ib_uverbs_ex_create_cq){ .user_handle = in->user_handle,
							.cqe = in->cqe,
							.comp_vector = in->comp_vector,
							.comp_channel = in->comp_channel };
	return uverbs_ex_create_cq(&extended);
}

static int uverbs_resize_cq(struct command *command)
{
	const struct ib_uverbs_resize_cq *in = command->in;
	struct cq *cq = object_find(command->context, OBJECT_CQ, in->cq_handle);
	int error = cq ? cq_resize(cq, in->cqe, &command->driver) :
			 NO_SUCH(command, "CQ", in->cq_handle);

	if (error)
		return error;
	restrack_update(&cq->object);
	RESPOND(command, resize_cq_resp, .cqe = cq->cqe);
	return 0;
}

static int uverbs_destroy_cq(struct command *command)
{
	const struct ib_uverbs_destroy_cq *in = command->in;
	struct cq *cq = object_find(command->context, OBJECT_CQ, in->cq_handle);
	int error =
		cq ? object_check_unused(&cq->object, "CQ") : NO_SUCH(command, "CQ", in->cq_handle);
	uint32_t comp_events, async_events;

	if (error)
		return error;
	async_events = cq_destroy(cq, &comp_events);
	RESPOND(command, destroy_cq_resp, .comp_events_reported = comp_events,
		.async_events_reported = async_events);
	return 0;
}

static int uverbs_create_xsrq(struct command *command)
{
	const struct ib_uverbs_create_xsrq *in = command->in;
	struct object *pd = object_find(command->context, OBJECT_PD, in->pd_handle);
	struct cq *cq = object_find(command->context, OBJECT_CQ, in->cq_handle);
	struct xrcd *xrcd = NULL;
	struct srq *srq;
	int error;

	if (in->srq_type > IB_SRQT_XRC)
		return refuse(command->context->node, EOPNOTSUPP, "SRQ: the card has no type %u",
			      in->srq_type);
	if (in->srq_type == IB_SRQT_XRC && !(xrcd = command_xrcd(command, in->xrcd_handle)))
		return EINVAL;
	if (xrcd && !cq)
		return NO_SUCH(command, "CQ", in->cq_handle);
	if (!pd)
		return NO_SUCH(command, "PD", in->pd_handle);
	error = xrcd ? xrc_srq_create(pd, in->max_wr, in->max_sge, xrcd, cq, &command->driver,
				      &srq) :
		       srq_create(pd, in->max_wr, in->max_sge, &command->driver, &srq);
	if (error)
		return error;
	srq->object.user_handle = in->user_handle;
	RESPOND(command, create_srq_resp, .srq_handle = srq->object.handle, .max_wr = srq->max_wr,
		.max_sge = srq->max_sge, .srqn = xrcd ? srq->number : 0);
	return 0;
}

static int uverbs_create_srq(struct command *command)
{
	const struct ib_uverbs_create_srq *in = command->in;
	struct command extended = *command;

	extended.in = &(struct ib_uverbs_create_xsrq){ .user_handle = in->user_handle,
						       .pd_handle = in->pd_handle,
						       .max_wr = in->max_wr,
						       .max_sge = in->max_sge };
	return uverbs_create_xsrq(&extended);
}

static int uverbs_modify_srq(struct command *command)
{
	const struct ib_uverbs_modify_srq *in = command->in;
	struct srq *srq = object_find(command->context, OBJECT_SRQ, in->srq_handle);

	if (!srq)
		return NO_SUCH(command, "SRQ", in->srq_handle);
	return srq_modify(srq, in->attr_mask & IB_SRQ_MAX_WR ? &in->max_wr : NULL,
			  in->attr_mask & IB_SRQ_LIMIT ? &in->srq_limit : NULL, &command->driver);
}

static int uverbs_query_srq(struct command *command)
{
	const struct ib_uverbs_query_srq *in = command->in;
	const struct srq *srq = object_find(command->context, OBJECT_SRQ, in->srq_handle);

	if (!srq)
		return NO_SUCH(command, "SRQ", in->srq_handle);
	RESPOND(command, query_srq_resp, .max_wr = srq->max_wr, .max_sge = srq->max_sge,
		.srq_limit = srq->limit);
	return 0;
}

static int uverbs_destroy_srq(struct command *command)
{
	const struct ib_uverbs_destroy_srq *in = command->in;
	struct srq *srq = object_find(command->context, OBJECT_SRQ, in->srq_handle);
	int error = srq ? object_check_unused(&srq->object, "SRQ") :
			  NO_SUCH(command, "SRQ", in->srq_handle);

	if (error)
		return error;
	xrc_srq_detach(srq);
	RESPOND(command, destroy_srq_resp, .events_reported = srq_destroy(srq));
	return 0;
}

const struct method *uverbs_queue_methods(void)
{
	static const struct method methods[] = {
		METHOD_RESP(CREATE_COMP_CHANNEL, create_comp_channel, .lacks_udata = true),
		METHOD_RESP(CREATE_CQ, create_cq),
		METHOD_EX(CREATE_CQ, create_cq),
		METHOD_RESP(RESIZE_CQ, resize_cq),
		METHOD_RESP(DESTROY_CQ, destroy_cq, .destroys = true),
		METHOD_RESP(CREATE_SRQ, create_srq),
		METHOD(CREATE_XSRQ, create_xsrq, .out_size = UVERBS_SIZE(create_srq_resp)),
		METHOD(MODIFY_SRQ, modify_srq),
		METHOD_RESP(QUERY_SRQ, query_srq, .lacks_udata = true),
		METHOD_RESP(DESTROY_SRQ, destroy_srq, .destroys = true),
		{ 0 },
	};

	return methods;
}

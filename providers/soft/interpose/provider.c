// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/*
 * A provider polls, and posts receives, without a system call; a polled NIC's also sends and arms so. Those
 * entries of a context's table of operations, and of an extended CQ's or QP's, get ours around its own. So does
 * every post of a send, which the provider may refuse without a word to the device.
 */
#include "interpose/provider.h"

#include <link.h>
#include <stdlib.h>

#include "base/settings.h"
#include "interpose/polls.h"
#include "interpose/refusals.h"
#include "interpose/segv.h"
#include "interpose/setters.h"
#include "interpose/shared_doorbell.h"
#include "interpose/state.h"
#include "uapi/io.h"

/* What our functions call. */
static req_notify_cq_function *provider_req_notify_cq;
static post_function *provider_post_send, *provider_post_recv;
static wr_function *provider_wr_start;
static wr_complete_function *provider_wr_complete;

/* poll_cq as the first context had it, by which a second copy of the provider is known. */
static poll_cq_function *first_poll_cq;

/* The conformance suite asks for this, as it is to judge the provider's own code. */
static bool is_left_stock;

/* Whether the provider itself tells the device of its sends. */
static bool sends_by_command;

/* The loaded segment that the provider's function pointers point into. */
static uintptr_t provider_code, provider_code_size;

static int req_notify_cq(struct user_cq *cq, int solicited_only)
{
	int error = provider_req_notify_cq(cq, solicited_only);

	if (!error)
		vshim_soft_armed_cq(&vshim_soft_process, cq->handle);
	return error;
}

static void begin_send(const struct user_qp *qp)
{
	if (!sends_by_command)
		vshim_soft_will_post_send(&vshim_soft_process, qp->qp_num);
}

static int end_send(const struct user_qp *qp, enum post_verb verb, int error, const void *wr,
		    const void *bad_wr, const void *call)
{
	if (!sends_by_command)
		vshim_soft_posted_send(&vshim_soft_process, qp->qp_num);
	vshim_soft_name_post(&vshim_soft_process, qp->qp_num, call);
	if (error)
		vshim_soft_explain_post(qp, verb, error, wr, bad_wr);
	return error;
}

static int post_send(struct user_qp *qp, void *wr, void *bad_wr)
{
	int error;

	begin_send(qp);
	error = provider_post_send(qp, wr, bad_wr);
	return end_send(qp, POST_SEND, error, wr, bad_wr, __builtin_return_address(0));
}

static int wr_complete(struct user_qp *qp)
{
	int error;

	begin_send(qp);
	error = LOAD(provider_wr_complete, RELAXED)(qp);
	return end_send(qp, POST_WR_COMPLETE, error, NULL, NULL, __builtin_return_address(0));
}

static void wrap_wr_complete(struct user_qp_ex *qp)
{
	if (qp->wr_complete == wr_complete)
		return;
	STORE(provider_wr_complete, qp->wr_complete, RELAXED);
	qp->wr_complete = wr_complete;
}

/*
 * mlx5 has a wr_complete that fails, which it replaces after the command that moves the QP to RTS. So ours
 * goes in here, under the lock that the provider has just taken.
 */
static void wr_start(struct user_qp *qp)
{
	provider_wr_start(qp);
	if (qp->state == USER_QPS_RTS)
		wrap_wr_complete((struct user_qp_ex *)qp);
}

static int post_recv(struct user_qp *qp, void *wr, void *bad_wr)
{
	int error;

	happens_before(qp);
	error = provider_post_recv(qp, wr, bad_wr);
	vshim_soft_posted_recv(&vshim_soft_process, qp->qp_num);
	if (error)
		vshim_soft_explain_post(qp, POST_RECV, error, wr, bad_wr);
	return error;
}

static int find_provider_code(struct dl_phdr_info *object, size_t size, void *context)
{
	uintptr_t function = (uintptr_t)((struct user_context *)context)->poll_cq;

	(void)size;
	for (size_t i = 0; i < object->dlpi_phnum; i++) {
		const ElfW(Phdr) *segment = &object->dlpi_phdr[i];
		uintptr_t start = object->dlpi_addr + segment->p_vaddr;

		if (segment->p_type == PT_LOAD && function - start < segment->p_memsz) {
			provider_code = start;
			provider_code_size = segment->p_memsz;
			return 1;
		}
	}
	return 0;
}

/*
 * No command says whether a queue is extended, and a provider's direct verbs create some without
 * libibverbs. Where an extended queue has its functions, another has NULLs or the provider's private data.
 */
#define IS_PROVIDER_CODE(function) ((uintptr_t)(function)-provider_code < provider_code_size)

static void wrap_cq(struct user_cq *cq, bool checks_next_poll)
{
	struct user_cq_ex *extended = (struct user_cq_ex *)cq;

	if (cq && IS_PROVIDER_CODE(extended->start_poll) && IS_PROVIDER_CODE(extended->next_poll) &&
	    IS_PROVIDER_CODE(extended->end_poll))
		vshim_soft_wrap_extended_polls(extended, checks_next_poll);
}

/* In order, as a plain QP of a release before 34 has other data among the first, and ends before the last. */
static bool has_builders(const struct user_qp_ex *qp)
{
	for (size_t i = 0; i < ARRAY_SIZE(qp->builders); i++)
		if (qp->builders[i] && !IS_PROVIDER_CODE(qp->builders[i]))
			return false;
	return IS_PROVIDER_CODE(qp->wr_set_inline_data) && IS_PROVIDER_CODE(qp->wr_start);
}

/* wr_set_sge is tested first, as the smallest of the providers' plain QPs ends soon after that place. */
static void wrap_qp(struct user_qp *qp, enum doorbell_type doorbell)
{
	struct user_qp_ex *extended = (struct user_qp_ex *)qp;

	if (!IS_PROVIDER_CODE(extended->wr_set_sge) || extended->wr_start == wr_start ||
	    !IS_PROVIDER_CODE(extended->wr_start))
		return;
	if (doorbell == DOORBELL_SHARED)
		vshim_soft_watch_qp(extended);
	if (!provider_wr_start)
		provider_wr_start = extended->wr_start;
	if (extended->wr_start == provider_wr_start)
		extended->wr_start = wr_start;
}

static bool provider_is_rxe(struct provider_traits traits)
{
	return traits.has_extended_queues && traits.doorbell == DOORBELL_COMMAND;
}

/* A second copy of the provider in the process is left to the background thread. */
static bool wrap_context(struct user_context *context, struct provider_traits traits)
{
	enum doorbell_type doorbell = traits.doorbell;

	if (!context || context->poll_cq == vshim_soft_poll_cq)
		return true;
	if (!first_poll_cq) {
		first_poll_cq = context->poll_cq;
		is_left_stock = getenv(STOCK_SETTING);
		dl_iterate_phdr(find_provider_code, context);
	}
	if (context->poll_cq != first_poll_cq)
		return false;
	if (doorbell == DOORBELL_SHARED)
		vshim_soft_watch_context(context);
	if (!provider_post_send) {
		provider_req_notify_cq = context->req_notify_cq;
		provider_post_send = context->post_send;
		provider_post_recv = context->post_recv;
		sends_by_command = doorbell == DOORBELL_COMMAND;
	}
	vshim_soft_wrap_plain_polls(context, provider_is_rxe(traits));
	context->post_recv = post_recv;
	context->post_send = post_send;
	if (doorbell != DOORBELL_COMMAND)
		context->req_notify_cq = req_notify_cq;
	return true;
}

/* The polls of an extended CQ would go unseen if the provider's code can't be told. */
static enum wrapping wrap_new_cq(const struct user_cq *cq, struct provider_traits traits)
{
	vshim_soft_catch_faults();
	if (!wrap_context(cq->context, traits) ||
	    (traits.has_extended_queues && !provider_code_size))
		return WRAPPING_NONE;
	return WRAPPING_CALLS;
}

enum wrapping vshim_soft_wrap_provider(enum wrapped_type type, void *object,
				       struct provider_traits traits)
{
	bool works_round_bugs = provider_is_rxe(traits) && !is_left_stock;
	struct user_qp *qp = object;

	if (type == WRAPPED_CQ)
		return wrap_new_cq(object, traits);
	if (!traits.has_extended_queues)
		return WRAPPING_CALLS;
	wrap_cq(qp->send_cq, works_round_bugs);
	wrap_cq(qp->recv_cq, works_round_bugs);
	if (traits.doorbell != DOORBELL_COMMAND)
		wrap_qp(qp, traits.doorbell);
	if (!works_round_bugs || !has_builders(object))
		return WRAPPING_CALLS;
	vshim_soft_wrap_setters(object);
	wrap_wr_complete(object);
	return WRAPPING_SETTERS;
}

// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/*
 * A provider polls, and posts receives, without a system call; a polled NIC's also sends and arms so. Those
 * entries of a context's table of operations, and of an extended CQ's or QP's, get ours around its own.
 */
#include "interpose/provider.h"

#include <link.h>

#include "interpose/shared_doorbell.h"
#include "interpose/state.h"
#include "uapi/io.h"

/* What our functions call. A provider may have a different start_poll for each kind of CQ. */
static poll_cq_function *provider_poll_cq;
static req_notify_cq_function *provider_req_notify_cq;
static post_function *provider_post_send, *provider_post_recv;
static wr_function *provider_wr_start;
static wr_complete_function *provider_wr_complete;
static start_poll_function *provider_start_polls[MAX_WRAPPED_CQ_HANDLE + 1];

/* poll_cq as the first context had it, by which a second copy of the provider is known. */
static poll_cq_function *first_poll_cq;

/* The loaded segment that the provider's function pointers point into. */
static uintptr_t provider_code, provider_code_size;

/* What is complete already is returned first, and without a lock. */
static int poll_cq(struct user_cq *cq, int entries, void *wc)
{
	int count = provider_poll_cq(cq, entries, wc);

	if (!count) {
		vshim_soft_poll(&vshim_soft_process, cq->handle);
		count = provider_poll_cq(cq, entries, wc);
	}
	if (count)
		happens_after(cq);
	else
		vshim_soft_poll_was_empty(&vshim_soft_process, cq->handle);
	return count;
}

/* The same. The provider holds no lock after ENOENT. */
static int start_poll(struct user_cq *cq, void *attr)
{
	start_poll_function *provider_start_poll = LOAD(provider_start_polls[cq->handle], ACQUIRE);
	int error = provider_start_poll(cq, attr);

	if (error == ENOENT) {
		vshim_soft_poll(&vshim_soft_process, cq->handle);
		error = provider_start_poll(cq, attr);
	}
	if (error == ENOENT)
		vshim_soft_poll_was_empty(&vshim_soft_process, cq->handle);
	else
		happens_after(cq);
	return error;
}

static int req_notify_cq(struct user_cq *cq, int solicited_only)
{
	int error = provider_req_notify_cq(cq, solicited_only);

	if (!error)
		vshim_soft_armed_cq(&vshim_soft_process, cq->handle);
	return error;
}

static int post_send(struct user_qp *qp, void *wr, void *bad_wr)
{
	int error = provider_post_send(qp, wr, bad_wr);

	vshim_soft_posted_send(&vshim_soft_process, qp->qp_num);
	return error;
}

static int wr_complete(struct user_qp *qp)
{
	int error = LOAD(provider_wr_complete, RELAXED)(qp);

	vshim_soft_posted_send(&vshim_soft_process, qp->qp_num);
	return error;
}

/*
 * mlx5 has a wr_complete that fails, which it replaces after the command that moves the QP to RTS. So ours
 * goes in here, under the lock that the provider has just taken.
 */
static void wr_start(struct user_qp *qp)
{
	struct user_qp_ex *extended = (struct user_qp_ex *)qp;

	provider_wr_start(qp);
	if (extended->wr_complete == wr_complete || qp->state != USER_QPS_RTS)
		return;
	STORE(provider_wr_complete, extended->wr_complete, RELAXED);
	extended->wr_complete = wr_complete;
}

static int post_recv(struct user_qp *qp, void *wr, void *bad_wr)
{
	int error;

	happens_before(qp);
	error = provider_post_recv(qp, wr, bad_wr);
	vshim_soft_posted_recv(&vshim_soft_process, qp->qp_num);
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

/* Another thread may be polling the CQ. */
static void wrap_cq(struct user_cq *cq)
{
	struct user_cq_ex *extended = (struct user_cq_ex *)cq;

	if (!cq || cq->handle > MAX_WRAPPED_CQ_HANDLE || extended->start_poll == start_poll ||
	    !IS_PROVIDER_CODE(extended->start_poll) || !IS_PROVIDER_CODE(extended->next_poll) ||
	    !IS_PROVIDER_CODE(extended->end_poll))
		return;
	STORE(provider_start_polls[cq->handle], extended->start_poll, RELEASE);
	STORE(extended->start_poll, &start_poll, RELEASE);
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

/* A second copy of the provider in the process is left to the background thread. */
static bool wrap_context(struct user_context *context, enum doorbell_type doorbell)
{
	if (!context || context->poll_cq == poll_cq)
		return true;
	if (!first_poll_cq) {
		first_poll_cq = context->poll_cq;
		if (doorbell != DOORBELL_COMMAND)
			dl_iterate_phdr(find_provider_code, context);
	}
	if (context->poll_cq != first_poll_cq)
		return false;
	if (doorbell == DOORBELL_SHARED)
		vshim_soft_watch_context(context);
	if (!provider_poll_cq) {
		provider_poll_cq = context->poll_cq;
		provider_req_notify_cq = context->req_notify_cq;
		provider_post_send = context->post_send;
		provider_post_recv = context->post_recv;
	}
	context->poll_cq = poll_cq;
	context->post_recv = post_recv;
	if (doorbell != DOORBELL_COMMAND) {
		context->req_notify_cq = req_notify_cq;
		context->post_send = post_send;
	}
	return true;
}

bool vshim_soft_wrap_provider(enum wrapped_type type, void *object, enum doorbell_type doorbell)
{
	struct user_qp *qp = object;

	if (type == WRAPPED_CQ)
		return wrap_context(((struct user_cq *)object)->context, doorbell);
	if (doorbell != DOORBELL_COMMAND) {
		wrap_qp(qp, doorbell);
		wrap_cq(qp->send_cq);
		wrap_cq(qp->recv_cq);
	}
	return true;
}

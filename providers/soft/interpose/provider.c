// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/*
 * A provider polls, and posts receives, without a system call; a polled NIC's also sends and arms so. Those
 * entries of a context's table of operations, which is part of libibverbs's ABI, get ours around its own.
 */
#include "interpose/provider.h"

#include "interpose/state.h"
#include "uapi/io.h"

/* The starts of struct ibv_cq, struct ibv_qp and struct ibv_context. */
struct user_cq {
	struct user_context *context;
	void *channel, *cq_context;
	uint32_t handle;
};

struct user_qp {
	void *context, *qp_context, *pd, *send_cq, *recv_cq, *srq;
	uint32_t handle, qp_num;
};

typedef int poll_cq_function(struct user_cq *cq, int entries, void *wc);
typedef int req_notify_cq_function(struct user_cq *cq, int solicited_only);
typedef int post_function(struct user_qp *qp, void *wr, void *bad_wr);

struct user_context {
	void *device, *before_poll_cq[11];
	poll_cq_function *poll_cq;
	req_notify_cq_function *req_notify_cq;
	void *before_post_send[12];
	post_function *post_send, *post_recv;
};

static poll_cq_function *provider_poll_cq;
static req_notify_cq_function *provider_req_notify_cq;
static post_function *provider_post_send, *provider_post_recv;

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

static int req_notify_cq(struct user_cq *cq, int solicited_only)
{
	int error = provider_req_notify_cq(cq, solicited_only);

	vshim_soft_armed_cq(&vshim_soft_process, cq->handle);
	return error;
}

static int post_send(struct user_qp *qp, void *wr, void *bad_wr)
{
	int error = provider_post_send(qp, wr, bad_wr);

	vshim_soft_posted_send(&vshim_soft_process, qp->qp_num);
	return error;
}

static int post_recv(struct user_qp *qp, void *wr, void *bad_wr)
{
	int error;

	happens_before(qp);
	error = provider_post_recv(qp, wr, bad_wr);
	vshim_soft_posted_recv(&vshim_soft_process, qp->qp_num);
	return error;
}

/* A second copy of the provider in the process is left to the background thread. */
void vshim_soft_wrap_provider(void *cq, bool rings_in_memory)
{
	struct user_context *context = ((struct user_cq *)cq)->context;

	if (!context || context->poll_cq == poll_cq)
		return;
	if (!provider_poll_cq) {
		provider_poll_cq = context->poll_cq;
		provider_req_notify_cq = context->req_notify_cq;
		provider_post_send = context->post_send;
		provider_post_recv = context->post_recv;
	}
	if (context->poll_cq != provider_poll_cq)
		return;
	context->poll_cq = poll_cq;
	context->post_recv = post_recv;
	if (rings_in_memory) {
		context->req_notify_cq = req_notify_cq;
		context->post_send = post_send;
	}
}

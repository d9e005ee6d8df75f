// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/* core/shared_doorbell.h explains the locks. A call that is refused one fails before the provider sees it. */
#include "interpose/shared_doorbell.h"

#include "interpose/state.h"
#include "uapi/io.h"

enum { MAX_PRIVATE_WORDS = 256 };

static struct user_context ringing; /* the provider's own functions */
static wr_function *ringing_wr_start, *ringing_wr_abort;
static wr_complete_function *ringing_wr_complete;

static int lock_doorbell(const struct user_context *context, bool is_poll)
{
	return vshim_soft_lock_doorbell(&vshim_soft_process, context->cmd_fd, is_poll);
}

static void read_qp_doorbell(const struct user_qp *qp)
{
	vshim_soft_rang_qp(&vshim_soft_process, qp->context->cmd_fd, qp->qp_num);
}

static bool read_cq_doorbell(const struct user_cq *cq)
{
	return vshim_soft_rang_cq(&vshim_soft_process, cq->context->cmd_fd, cq->handle);
}

/* Before release 46, bnxt_re leaves an arming to the next poll. */
static int watched_poll_cq(struct user_cq *cq, int entries, void *wc)
{
	int count = -lock_doorbell(cq->context, true);

	if (count)
		return count;
	count = ringing.poll_cq(cq, entries, wc);
	if (read_cq_doorbell(cq))
		vshim_soft_armed_cq(&vshim_soft_process, cq->handle);
	return count;
}

static int watch_cq_call(int (*function)(struct user_cq *, int), struct user_cq *cq, int argument)
{
	int error = lock_doorbell(cq->context, false);

	if (error)
		return error;
	error = function(cq, argument);
	read_cq_doorbell(cq);
	return error;
}

static int watched_req_notify_cq(struct user_cq *cq, int solicited_only)
{
	return watch_cq_call(ringing.req_notify_cq, cq, solicited_only);
}

static int watched_resize_cq(struct user_cq *cq, int cqe)
{
	return watch_cq_call(ringing.resize_cq, cq, cqe);
}

static int watch_post(post_function *post, struct user_qp *qp, struct user_wr *wr,
		      struct user_wr **bad_wr)
{
	int error = lock_doorbell(qp->context, false);

	if (error) {
		*bad_wr = wr;
		return error;
	}
	error = post(qp, wr, bad_wr);
	read_qp_doorbell(qp);
	return error;
}

static int watched_post_send(struct user_qp *qp, void *wr, void *bad_wr)
{
	int error = vshim_soft_reserve_sq(&vshim_soft_process, qp->qp_num, true);

	if (error) {
		*(void **)bad_wr = wr;
		return error;
	}
	error = watch_post(ringing.post_send, qp, wr, bad_wr);
	vshim_soft_unreserve_sq(&vshim_soft_process, qp->qp_num);
	return error;
}

static int watched_post_recv(struct user_qp *qp, void *wr, void *bad_wr)
{
	return watch_post(ringing.post_recv, qp, wr, bad_wr);
}

static int watched_post_srq_recv(struct user_srq *srq, void *first, void *bad_wr)
{
	int error = lock_doorbell(srq->context, false);
	const struct user_wr *end;
	uint32_t posted = 0;

	if (error) {
		*(void **)bad_wr = first;
		return error;
	}
	error = ringing.post_srq_recv(srq, first, bad_wr);
	end = error ? *(void **)bad_wr : NULL;
	for (const struct user_wr *wr = first; wr && wr != end; wr = wr->next)
		posted++;
	vshim_soft_rang_srq(&vshim_soft_process, srq->context->cmd_fd, srq->handle, posted);
	return error;
}

static void watched_wr_start(struct user_qp *qp)
{
	vshim_soft_reserve_sq(&vshim_soft_process, qp->qp_num, false);
	ringing_wr_start(qp);
}

static void watched_wr_abort(struct user_qp *qp)
{
	ringing_wr_abort(qp);
	vshim_soft_unreserve_sq(&vshim_soft_process, qp->qp_num);
}

static int watched_wr_complete(struct user_qp *qp)
{
	int error = lock_doorbell(qp->context, false);

	if (error) {
		watched_wr_abort(qp);
		return error;
	}
	error = ringing_wr_complete(qp);
	read_qp_doorbell(qp);
	vshim_soft_unreserve_sq(&vshim_soft_process, qp->qp_num);
	return error;
}

/*
 * ibv_resize_cq calls through libibverbs's private table, whose layout changes with each release. That
 * table is sorted by name, so resize_cq is two places after req_notify_cq, and the context has copies of both.
 */
static void watch_resize_cq(const struct user_context *context)
{
	uintptr_t *words = user_context_private(context);

	for (size_t i = 2; i < MAX_PRIVATE_WORDS; i++) {
		if (words[i - 2] == (uintptr_t)context->req_notify_cq &&
		    words[i] == (uintptr_t)context->resize_cq) {
			words[i] = (uintptr_t)watched_resize_cq;
			return;
		}
	}
}

void vshim_soft_watch_context(struct user_context *context)
{
	if (!ringing.poll_cq) {
		ringing.poll_cq = context->poll_cq;
		ringing.req_notify_cq = context->req_notify_cq;
		ringing.resize_cq = context->resize_cq;
		ringing.post_srq_recv = context->post_srq_recv;
		ringing.post_send = context->post_send;
		ringing.post_recv = context->post_recv;
	}
	watch_resize_cq(context);
	context->poll_cq = watched_poll_cq;
	context->req_notify_cq = watched_req_notify_cq;
	context->post_srq_recv = watched_post_srq_recv;
	context->post_send = watched_post_send;
	context->post_recv = watched_post_recv;
}

void vshim_soft_watch_qp(struct user_qp_ex *qp)
{
	if (!ringing_wr_start) {
		ringing_wr_start = qp->wr_start;
		ringing_wr_complete = qp->wr_complete;
		ringing_wr_abort = qp->wr_abort;
	}
	qp->wr_start = watched_wr_start;
	qp->wr_complete = watched_wr_complete;
	qp->wr_abort = watched_wr_abort;
}

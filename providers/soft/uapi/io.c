// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "uapi/io.h"

#include <sys/stat.h>
#include <sys/uio.h>
#include <unistd.h>

#include "check/cqs.h"
#include "core/doorbell.h"
#include "core/polls.h"
#include "core/progress.h"
#include "core/shared_doorbell.h"
#include "core/sq_reservation.h"
#include "uapi/reopen.h"
#include "uapi/teardown.h"
#include "uapi/ucma.h"
#include "uapi/uverbs.h"
#include "uapi/uverbs_post.h"
#include "uapi/waits.h"

/*
 * As a read of the kernel's file would, this honours O_NONBLOCK and SA_RESTART, and can be cancelled. If
 * another thread has just closed the file it waits on, as rping and its like would exit on an error.
 */
static int wait_for_event(int fd)
{
	ssize_t size = readv(fd, &(struct iovec){ &(char){ 0 }, 1 }, 1);

	if (size >= 0 || errno != EBADF)
		return size > 0 ? 0 : size ? errno : EIO;
	pause();
	return EINTR;
}

static bool set_result(int error, size_t size, ssize_t *result)
{
	if (error)
		errno = error;
	*result = error ? -1 : (ssize_t)size;
	return true;
}

static SLOW_PATH int write_command(struct uapi *uapi, struct file *file, int fd, const void *data,
				   size_t size, bool has_read)
{
	bool is_for_cm = LOAD(file->kind, RELAXED) == FILE_CM_CHANNEL, is_mapped;
	struct interruptions saved;
	int error;

	if (!is_for_cm && uverbs_arms_cq(data, size)) {
		if (!host_enter(&uapi->node.host))
			return EDEADLK;
		error = uverbs_write(uapi, file, data, size, true);
		host_leave(&uapi->node.host);
		return error;
	}
	is_mapped = is_for_cm || uverbs_check_pages(&uapi->node, data, size);
	error = uapi_enter(uapi, &saved);
	if (error)
		return error;
	error = is_for_cm ? ucma_write(uapi, file, fd, data, size, has_read) :
			    uverbs_write(uapi, file, data, size, is_mapped);
	uapi_leave(uapi, &saved);
	return error;
}

static SLOW_PATH int run_command(const struct process *process, struct uapi *uapi,
				 struct file *file, int fd, const void *data, size_t size)
{
	struct teardown teardown = teardown_of(uapi, file, data, size);
	int error = write_command(uapi, file, fd, data, size, false);

	while (error == NO_EVENT_YET && !(error = wait_for_event(fd)))
		error = write_command(uapi, file, fd, data, size, true);
	if (!error)
		teardown_await_acks(uapi, &teardown, process->count_acks);
	return error;
}

/* complaints is the serial of the reasons before the verb. */
static bool end_verb(struct uapi *uapi, uint32_t complaints, int error, size_t size,
		     ssize_t *result)
{
	if (error && host_enter(&uapi->node.host)) {
		reasons_fail_verb(&uapi->checker.reasons, complaints, error);
		host_leave(&uapi->node.host);
	}
	return set_result(error, size, result);
}

static SLOW_PATH bool write_to_inherited(struct process *process, int fd, const void *data,
					 size_t size, ssize_t *result)
{
	struct uapi *uapi =
		reopen_inherited(process, fd, data, size) ? process_uapi(process) : NULL;
	struct file *file = uapi ? file_at(uapi, fd) : NULL;
	uint32_t complaints = file ? LOAD(uapi->checker.reasons.serial, RELAXED) : 0;

	return file && end_verb(uapi, complaints, run_command(process, uapi, file, fd, data, size),
				size, result);
}

/* A post must cost no system call, so for one the kernel is not asked whose number fd is. */
bool vshim_soft_write(struct process *process, int fd, const void *data, size_t size,
		      ssize_t *result)
{
	struct uapi *uapi = process_uapi(process);
	struct file *file = uapi ? fd_table_get(&uapi->files, fd) : NULL;
	uint32_t complaints = file ? LOAD(uapi->checker.reasons.serial, RELAXED) : 0, qp_handle;
	int error;

	if (file && uverbs_is_doorbell(data, size, &qp_handle) && LOAD(file->context, RELAXED)) {
		if (!host_enter(&uapi->node.host))
			return set_result(EDEADLK, size, result);
		error = uverbs_ring_doorbell(&uapi->node, file, qp_handle);
		host_leave(&uapi->node.host);
		return end_verb(uapi, complaints, error, size, result);
	}
	if (file && LOAD(file->context, RELAXED) && uverbs_carries_wrs(&uapi->node, data, size)) {
		if (!host_enter(&uapi->node.host))
			return set_result(EDEADLK, size, result);
		error = uverbs_post_send(&uapi->node, file, data, size);
		host_leave(&uapi->node.host);
		return end_verb(uapi, complaints, error, size, result);
	}
	if (!file || file_at(uapi, fd) != file)
		return process->inherited.count &&
		       write_to_inherited(process, fd, data, size, result);
	error = run_command(process, uapi, file, fd, data, size);
	return end_verb(uapi, complaints, error, size, result);
}

static int read_event(struct uapi *uapi, struct file *file, int fd, void *data, size_t *size,
		      bool has_read)
{
	struct verbs_event event;
	int error = 0;

	if (!host_enter(&uapi->node.host))
		return EDEADLK;
	pthread_mutex_lock(&file->read_lock);
	if (fd_table_get(&uapi->files, fd) != file)
		error = EBADF;
	else if ((file->kind != FILE_ASYNC_EVENTS && file->kind != FILE_COMP_CHANNEL) ||
		 *size < uverbs_event_size(file->kind))
		error = EINVAL;
	else if (event_queue_take(file->events, &event, has_read))
		*size = uverbs_write_event(file->kind, &event, data);
	else
		error = NO_EVENT_YET;
	pthread_mutex_unlock(&file->read_lock);
	host_leave(&uapi->node.host);
	return error;
}

bool vshim_soft_read(struct process *process, int fd, void *data, size_t size, ssize_t *result)
{
	struct uapi *uapi = process_uapi(process);
	struct file *file = uapi ? file_at(uapi, fd) : NULL;
	int error;

	if (!file)
		return false;
	error = read_event(uapi, file, fd, data, &size, false);
	while (error == NO_EVENT_YET) {
		struct waiter *waiter = vshim_soft_wait_starts(process, fd, NULL);

		error = wait_for_event(fd);
		vshim_soft_wait_ends(waiter);
		if (!error)
			error = read_event(uapi, file, fd, data, &size, true);
	}
	return set_result(error, size, result);
}

bool vshim_soft_is_device(struct process *process, int fd)
{
	const struct uapi *uapi = process_uapi(process);
	const struct file *file = uapi ? file_at(uapi, fd) : NULL;
	enum file_kind kind = file ? LOAD(file->kind, RELAXED) : FILE_COMP_CHANNEL;

	return kind != FILE_COMP_CHANNEL && kind != FILE_ASYNC_EVENTS;
}

/* NULL in a child that has not opened the device, and in a signal handler that has interrupted it. */
static struct node *enter_node(const struct process *process)
{
	struct uapi *uapi = process_uapi(process);

	return uapi && host_enter(&uapi->node.host) ? &uapi->node : NULL;
}

/* NULL too for the device's own reads. */
static struct node *enter_node_for_news(const struct process *process, int fd)
{
	struct uapi *uapi = process_uapi(process);
	struct stat status;
	int saved = errno;
	bool is_news;

	if (!uapi || !LOAD(uapi->node.news.watching, RELAXED) || !host_enter(&uapi->node.host))
		return NULL;
	is_news = !fstat(fd, &status) && !S_ISREG(status.st_mode);
	errno = saved;
	if (!is_news)
		host_leave(&uapi->node.host);
	return is_news ? &uapi->node : NULL;
}

void vshim_soft_will_read(struct process *process, int fd)
{
	struct node *node = enter_node_for_news(process, fd);
	struct interruptions saved;
	int error = errno;

	if (!node)
		return;
	interruptions_disable(&saved);
	watches_end_before_news(node, news_epoch(&node->news));
	host_leave(&node->host);
	interruptions_restore(&saved);
	errno = error;
}

/* Another thread may have posted while this one was blocked. */
ssize_t vshim_soft_has_read(struct process *process, int fd, ssize_t result)
{
	struct node *node = result < 0 ? NULL : enter_node_for_news(process, fd);

	if (node) {
		note_news(&node->news);
		host_leave(&node->host);
	}
	return result;
}

DATA_PATH void vshim_soft_poll(struct process *process, uint32_t cq_handle)
{
	struct node *node = enter_node(process);

	if (!node)
		return;
	progress_cq(node, cq_handle);
	host_leave(&node->host);
}

void vshim_soft_poll_was_empty(struct process *process, uint32_t cq_handle)
{
	struct uapi *uapi = process_uapi(process);
	uint32_t idle = uapi ? progress_count_empty_poll(&uapi->node, cq_handle) : 0;
	bool yields;

	if (uapi && LOAD(uapi->checker.cqs.cq_to_pause, RELAXED) == cq_handle)
		cqs_widen_arming_race(&uapi->checker.cqs, cq_handle);
	if (!idle || !host_enter(&uapi->node.host))
		return;
	yields = progress_idle(&uapi->node, idle);
	host_leave(&uapi->node.host);
	if (yields)
		sched_yield();
}

DATA_PATH bool vshim_soft_polled(struct process *process, uint32_t cq_handle, uint32_t sends,
				 bool has_receives)
{
	struct uapi *uapi = process_uapi(process);

	if (uapi && LOAD(uapi->checker.cqs.suspects, RELAXED))
		cqs_note_poll(&uapi->checker.cqs, cq_handle);
	if (!uapi || (!sends && !LOAD(uapi->node.news.watching, RELAXED)))
		return true;
	if (!host_enter(&uapi->node.host)) {
		note_news(&uapi->node.news);
		return false;
	}
	cq_was_polled(&uapi->node, cq_handle, sends, has_receives);
	host_leave(&uapi->node.host);
	return true;
}

uint32_t vshim_soft_count_cqes(struct process *process, uint32_t cq_handle)
{
	struct node *node = enter_node(process);
	uint32_t count;

	if (!node)
		return 0;
	count = cq_count_cqes(node, cq_handle);
	host_leave(&node->host);
	return count;
}

void vshim_soft_will_post_send(struct process *process, uint32_t qpn)
{
	struct uapi *uapi = process_uapi(process);

	if (uapi)
		STORE(uapi->node.engines[qpn_engine(qpn)].doorbells.posting_qpn, qpn, RELAXED);
}

DATA_PATH void vshim_soft_posted_send(struct process *process, uint32_t qpn)
{
	struct node *node = enter_node(process);
	struct engine *engine;
	struct qp *qp;

	if (!node)
		return;
	engine = &node->engines[qpn_engine(qpn)];
	lock_acquire(&engine->lock);
	STORE(engine->doorbells.posting_qpn, 0, RELAXED);
	qp = qp_find(engine, qpn);
	if (qp) {
		qp->has_wrapped_posts = true;
		qp_poll_doorbells(qp);
	}
	engine_unlock_after_post(engine);
	host_leave(&node->host);
}

void vshim_soft_name_post(struct process *process, uint32_t qpn, const void *call)
{
	struct uapi *uapi = process_uapi(process);
	struct engine *engine = uapi ? &uapi->node.engines[qpn_engine(qpn)] : NULL;

	if (!engine || !LOAD(uapi->node.news.engines[qpn_engine(qpn)].lacks_call, RELAXED) ||
	    !host_enter(&uapi->node.host))
		return;
	lock_acquire(&engine->lock);
	watches_name_post(engine, qpn, call);
	lock_release(&engine->lock);
	host_leave(&uapi->node.host);
}

SLOW_PATH void vshim_soft_refused_post(struct process *process, uint32_t qpn,
				       const struct refusal *refusal)
{
	struct uapi *uapi = process_uapi(process);
	struct interruptions saved;
	struct engine *engine;
	const struct qp *qp;
	uint32_t complaints;

	if (!uapi || !host_enter(&uapi->node.host))
		return;
	interruptions_disable(&saved);
	complaints = LOAD(uapi->checker.reasons.serial, RELAXED);
	engine = &uapi->node.engines[qpn_engine(qpn)];
	lock_acquire(&engine->lock);
	qp = qp_find(engine, qpn);
	if (qp && !LOAD(uapi->node.is_removed, RELAXED))
		qp_explain_refusal(qp, refusal);
	lock_release(&engine->lock);
	reasons_fail_verb(&uapi->checker.reasons, complaints, refusal->error);
	host_leave(&uapi->node.host);
	interruptions_restore(&saved);
}

void vshim_soft_armed_cq(struct process *process, uint32_t cq_handle)
{
	struct node *node = enter_node(process);

	if (!node)
		return;
	progress_armed_cq(node, cq_handle);
	host_leave(&node->host);
}

/* See qp_set_state() for the fence. */
void vshim_soft_posted_recv(struct process *process, uint32_t qpn)
{
	struct uapi *uapi = process_uapi(process);
	struct engine *engine = uapi ? &uapi->node.engines[qpn_engine(qpn)] : NULL;
	struct qp *qp;

	__atomic_thread_fence(__ATOMIC_SEQ_CST);
	if (!engine || !LOAD(engine->qps_in_error, RELAXED) || !host_enter(&uapi->node.host))
		return;
	lock_acquire(&engine->lock);
	qp = qp_find(engine, qpn);
	if (qp && qp->attr.qp_state == IB_QPS_ERR)
		rq_flush(qp);
	lock_release(&engine->lock);
	host_leave(&uapi->node.host);
}

/* A forked child maps its parent's register, and must not ring it. */
int vshim_soft_lock_doorbell(struct process *process, int cmd_fd, bool is_poll)
{
	struct node *node = enter_node(process);
	bool is_locked;

	if (!node)
		return process_uapi(process) ? EDEADLK : EBADF;
	is_locked = shared_doorbell_lock(node, shared_doorbell_of(node, (uint32_t)cmd_fd), is_poll);
	host_leave(&node->host);
	return is_locked ? 0 : EDEADLK;
}

static bool unlock_doorbell(const struct process *process, int cmd_fd, enum object_type type,
			    uint32_t handle, uint32_t posted)
{
	struct node *node = enter_node(process);
	bool has_armed;

	if (!node)
		return false;
	has_armed = shared_doorbell_unlock(node, shared_doorbell_of(node, (uint32_t)cmd_fd), type,
					   handle, posted);
	host_leave(&node->host);
	return has_armed;
}

void vshim_soft_rang_qp(struct process *process, int cmd_fd, uint32_t qpn)
{
	unlock_doorbell(process, cmd_fd, OBJECT_QP, qpn, 0);
}

bool vshim_soft_rang_cq(struct process *process, int cmd_fd, uint32_t cq_handle)
{
	return unlock_doorbell(process, cmd_fd, OBJECT_CQ, cq_handle, 0);
}

void vshim_soft_rang_srq(struct process *process, int cmd_fd, uint32_t srq_handle, uint32_t posted)
{
	unlock_doorbell(process, cmd_fd, OBJECT_SRQ, srq_handle, posted);
}

/* Whether this is a signal handler whose thread holds a lock that an SQ's owner may need. */
static bool has_interrupted_device(struct node *node)
{
	if (!host_enter(&node->host))
		return true;
	host_leave(&node->host);
	return holds_shared_doorbell(node);
}

int vshim_soft_reserve_sq(struct process *process, uint32_t qpn, bool may_fail)
{
	struct uapi *uapi = process_uapi(process);

	while (uapi && !sq_try_reserve(&uapi->node, qpn)) {
		if (may_fail && has_interrupted_device(&uapi->node))
			return EDEADLK;
		sched_yield();
	}
	return 0;
}

void vshim_soft_unreserve_sq(struct process *process, uint32_t qpn)
{
	struct uapi *uapi = process_uapi(process);

	if (uapi)
		sq_unreserve(&uapi->node, qpn);
}

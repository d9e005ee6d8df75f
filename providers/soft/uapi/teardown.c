// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "uapi/teardown.h"

#include <rdma/ib_user_verbs.h>
#include <rdma/rdma_user_cm.h>
#include <stdio.h>
#include <sys/syscall.h>

#include "check/procfs.h"
#include "core/qp.h"
#include "memory/pages.h"
#include "uapi/process.h"

/* Another thread has this long to acknowledge; and after the report, this long to have it withdrawn. */
enum { ACK_PATIENCE_MS = 2000, WITHDRAWAL_MS = 60000 };
enum { FIRST_NAP_US = 50, LONGEST_NAP_US = 10000 };

/* A destroy command of either file, and MIGRATE_ID. Each header has two words. */
struct destroy_command {
	uint32_t number, sizes;
	uint64_t response;
	uint32_t handle;
};

static void teardown_find_verbs_object(struct teardown *teardown, struct context *context)
{
	struct qp *qp = teardown->type == ACKED_QP ?
				qp_find_handle(context->node, context, teardown->handle) :
				NULL;
	const struct object *object =
		teardown->type == ACKED_QP ?
			(struct object *)qp :
			object_find(context, teardown->type == ACKED_CQ ? OBJECT_CQ : OBJECT_SRQ,
				    teardown->handle);

	if (!object)
		return;
	teardown->object = u64_to_ptr(object->user_handle);
	teardown->origin = object->origin;
	teardown->number = qp ? qp->qpn : object->handle;
}

static void teardown_find_cm_id(struct teardown *teardown, const struct cm *cm)
{
	const struct cm_id *id = table_get(&cm->ids, teardown->handle);

	if (!id)
		return;
	teardown->object = u64_to_ptr(id->user_handle);
	teardown->origin = id->origin;
	teardown->number = id->handle;
}

static bool destroys(const struct file *file, uint32_t command, enum acked_type *type)
{
	if (LOAD(file->kind, RELAXED) == FILE_CM_CHANNEL) {
		*type = ACKED_CM_ID;
		return command == RDMA_USER_CM_CMD_DESTROY_ID ||
		       command == RDMA_USER_CM_CMD_MIGRATE_ID;
	}
	*type = command == IB_USER_VERBS_CMD_DESTROY_CQ ? ACKED_CQ :
		command == IB_USER_VERBS_CMD_DESTROY_QP ? ACKED_QP :
							  ACKED_SRQ;
	return *type != ACKED_SRQ || command == IB_USER_VERBS_CMD_DESTROY_SRQ;
}

struct teardown teardown_of(struct uapi *uapi, const struct file *file, const void *data,
			    size_t size)
{
	struct lock *lock = &cm_engine(&uapi->node)->lock;
	struct teardown teardown = { 0 };
	struct interruptions saved;
	struct destroy_command in;

	if (size < sizeof(in))
		return teardown;
	memcpy(&in, data, sizeof(in));
	if (!destroys(file, in.number, &teardown.type) || uapi_enter(uapi, &saved))
		return teardown;
	teardown.handle = in.handle;
	teardown.response = u64_to_ptr(in.response);
	lock_acquire(lock);
	if (teardown.type == ACKED_CM_ID && uapi->node.cm)
		teardown_find_cm_id(&teardown, uapi->node.cm);
	else if (teardown.type != ACKED_CM_ID && file->context)
		teardown_find_verbs_object(&teardown, file->context);
	lock_release(lock);
	uapi_leave(uapi, &saved);
	return teardown;
}

/* Returns the index of a count that keeps the library waiting, or -1. librdmacm forgives an excess. */
static int unsettled(const struct teardown *teardown, const uint32_t *read, const struct acks *acks)
{
	if (teardown->type == ACKED_CM_ID)
		return acks->events[0] + acks->has_one_to_come < read[0] ? 0 : -1;
	return acks->events[0] != read[0] ? 0 : acks->events[1] != read[1] ? 1 : -1;
}

static void teardown_report(struct uapi *uapi, const struct teardown *teardown, int which,
			    uint32_t read, uint32_t acked)
{
	static const char *const names[] = {
		[ACKED_CQ] = "CQ", [ACKED_QP] = "QP", [ACKED_SRQ] = "SRQ", [ACKED_CM_ID] = "cm_id"
	};
	const char *name = names[teardown->type];
	const char *kind = teardown->type == ACKED_CM_ID	? "CM" :
			   teardown->type == ACKED_CQ && !which ? "completion" :
								  "asynchronous";
	struct stack culprit;
	char number[16], text[200];

	snprintf(number, sizeof(number), teardown->type == ACKED_QP ? "%#x" : "%u",
		 teardown->number);
	snprintf(
		text, sizeof(text),
		"the call will block for ever, as %s %s has had %u %s event%s, and %u %s been acknowledged",
		name, number, read, kind, read == 1 ? "" : "s", acked, acked == 1 ? "has" : "have");
	stack_capture(&culprit);
	report_finding(&uapi->checker.reporter,
		       &(struct report){ FINDING_UNACKED_EVENT, text, &culprit, NULL, name,
					 teardown->origin });
}

/* Returns unsettled(), once that is -1 or the time has passed. Like the library's wait, it can be cancelled. */
static int teardown_wait(const struct teardown *teardown, ack_counter *count_acks,
			 const uint32_t *read, struct acks *acks, int64_t ms)
{
	int64_t end = clock_now() + ms * NS_PER_MS;
	int which;

	for (useconds_t nap = FIRST_NAP_US;; nap = min(2 * nap, (useconds_t)LONGEST_NAP_US)) {
		bool is_late = clock_now() >= end;

		which = count_acks(teardown->type, teardown->object, teardown->handle, acks) ?
				unsettled(teardown, read, acks) :
				-1;
		if (which < 0 || is_late)
			return which;
		usleep(nap);
	}
}

static bool may_yet_be_acked(struct uapi *uapi, uint32_t read, uint32_t acked)
{
	struct interruptions saved;
	bool is_alone;

	if (acked > read || uapi_enter(uapi, &saved))
		return false;
	is_alone = procfs_thread(&uapi->node.host, (pid_t)syscall(SYS_gettid)).is_alone;
	uapi_leave(uapi, &saved);
	return !is_alone;
}

/* Only a CQ's user handle is sure to be an address: a program may write its own commands. */
void teardown_await_acks(struct uapi *uapi, const struct teardown *teardown,
			 ack_counter *count_acks)
{
	uint32_t read[2] = { 0 };
	int cause = errno, which;
	struct acks acks;
	bool is_patient;

	if (!teardown->object || !teardown->response || !count_acks)
		return;
	memcpy(read, teardown->response, (teardown->type == ACKED_CQ ? 2 : 1) * sizeof(*read));
	if (teardown->type != ACKED_CQ &&
	    (!read[0] || !pages_exist(teardown->object, MAX_ACKED_OBJECT, false)))
		return;
	which = teardown_wait(teardown, count_acks, read, &acks, 0);
	is_patient = which >= 0 && may_yet_be_acked(uapi, read[which], acks.events[which]);
	if (is_patient)
		which = teardown_wait(teardown, count_acks, read, &acks, ACK_PATIENCE_MS);
	if (which >= 0)
		teardown_report(uapi, teardown, which, read[which], acks.events[which]);
	if (which >= 0 && is_patient &&
	    teardown_wait(teardown, count_acks, read, &acks, WITHDRAWAL_MS) < 0)
		report_withdraw(&uapi->checker.reporter, FINDING_UNACKED_EVENT,
				"another thread has acknowledged the events");
	errno = cause;
}

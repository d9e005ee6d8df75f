// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "uapi/uverbs.h"

#include "core/progress.h"
#include "core/requester.h"
#include "core/restrack.h"
#include "memory/pages.h"
#include "uapi/uverbs_device.h"
#include "uapi/uverbs_qp.h"
#include "uapi/uverbs_queues.h"
#include "uapi/uverbs_xrc.h"

enum { MAX_COMMAND_SIZE = 256 };

/* An aligned copy of a command's start, followed by zeros. */
struct command_copy {
	struct ib_uverbs_cmd_hdr header;
	union {
		struct ib_uverbs_ex_cmd_hdr extension;
		uint64_t words[MAX_COMMAND_SIZE / sizeof(uint64_t)];
	};
};

struct __attribute__((packed, may_alias)) doorbell {
	struct ib_uverbs_cmd_hdr header;
	struct ib_uverbs_post_send post;
};

/* Whether the data is that command, with a body of that size at least, which is then copied out. */
static bool command_is(uint32_t number, const void *data, size_t size, void *body, size_t body_size)
{
	struct ib_uverbs_cmd_hdr header;

	if (size < sizeof(header) + body_size)
		return false;
	memcpy(&header, data, sizeof(header));
	memcpy(body, (const uint8_t *)data + sizeof(header), body_size);
	return header.command == number && header.in_words * sizeof(uint32_t) == size;
}

#define COMMAND_IS(NAME, data, size, body)                                                         \
	command_is(IB_USER_VERBS_CMD_##NAME, data, size, body, sizeof(*(body)))

bool uverbs_is_doorbell(const void *data, size_t size, uint32_t *qp_handle)
{
	const struct doorbell *in = data;

	if (size != sizeof(*in) || in->header.command != IB_USER_VERBS_CMD_POST_SEND ||
	    in->header.in_words != sizeof(*in) / 4)
		return false;
	*qp_handle = in->post.qp_handle;
	return !in->post.wr_count && !in->post.sge_count;
}

bool uverbs_arms_cq(const void *data, size_t size)
{
	struct ib_uverbs_req_notify_cq notify;

	return COMMAND_IS(REQ_NOTIFY_CQ, data, size, &notify);
}

/* An empty range at an unaligned address still has a page. An MW may come to allow writes. */
static bool range_exists(uint64_t start, uint64_t length, uint32_t access)
{
	length = max(length, 1);
	return start <= UINTPTR_MAX && length <= UINTPTR_MAX - start &&
	       pages_exist(u64_to_ptr(start), (size_t)length,
			   access & (IB_ACCESS_WRITES | IB_ACCESS_MW_BIND));
}

static bool rereg_range_exists(struct node *node, const struct ib_uverbs_rereg_mr *in)
{
	struct mr wanted = { 0 };
	const struct mr *mr;

	if (!host_enter(&node->host))
		return false;
	lock_acquire(&cm_engine(node)->lock);
	mr = table_get(&node->tables[OBJECT_MR], in->mr_handle);
	if (mr && mr->type == MR_TYPE_MR)
		wanted = uverbs_mr_after_rereg(mr, in);
	lock_release(&cm_engine(node)->lock);
	host_leave(&node->host);
	return wanted.umem.start &&
	       range_exists((uintptr_t)wanted.umem.start, wanted.length, wanted.access);
}

bool uverbs_check_pages(struct node *node, const void *data, size_t size)
{
	struct ib_uverbs_rereg_mr rereg;
	struct ib_uverbs_reg_mr in;

	if (COMMAND_IS(REREG_MR, data, size, &rereg))
		return rereg_range_exists(node, &rereg);
	return !COMMAND_IS(REG_MR, data, size, &in) ||
	       range_exists(in.start, in.length, in.access_flags);
}

DATA_PATH int uverbs_ring_doorbell(struct node *node, const struct file *file, uint32_t handle)
{
	struct engine *engine = &node->engines[qpn_engine(handle)];
	struct qp *qp;
	int error;

	if (!(data_engines(node) & 1U << qpn_engine(handle)))
		return ENOENT;
	lock_acquire(&engine->lock);
	qp = qp_find_handle(node, LOAD(file->context, RELAXED), handle);
	error = qp ? requester_post(qp) : ENOENT;
	engine_unlock_after_post(engine);
	return error;
}

/* The CQ's engines may change until one of them is locked. */
static int uverbs_req_notify_cq(struct node *node, const struct file *file,
				const struct ib_uverbs_req_notify_cq *in)
{
	uint32_t left = engines_of_cq(node, in->cq_handle);
	bool is_armed = false;

	if (LOAD(node->is_removed, RELAXED))
		return EIO;
	while (left) {
		struct engine *engine = &node->engines[__builtin_ctz(left)];
		struct cq *cq = NULL;
		uint32_t engines;

		lock_acquire(&engine->lock);
		engines = engines_of_cq(node, in->cq_handle);
		if (!is_armed && engines & left & -left && file->context)
			cq = object_find(file->context, OBJECT_CQ, in->cq_handle);
		left = is_armed || engines & left & -left ? left & (left - 1) : engines;
		if (cq)
			cq_arm(cq, in->solicited_only);
		is_armed |= !!cq;
		engine_expect_sleep(engine);
		engine_progress_and_unlock(engine);
	}
	return is_armed ? 0 : ENOENT;
}

static const struct method *uverbs_find_method(uint32_t number)
{
	const struct method *const tables[] = { uverbs_device_methods(), uverbs_qp_methods(),
						uverbs_queue_methods(), uverbs_xrc_methods() };

	for (size_t i = 0; i < ARRAY_SIZE(tables); i++)
		for (const struct method *method = tables[i]; method->run; method++)
			if (method->number == number)
				return method;
	return NULL;
}

/* The sizes of the core's and of the driver's part of a command, and of its response. */
struct command_parts {
	size_t header, core_in, core_out, driver_out;
};

static int uverbs_measure_extended(const struct command_copy *copy, size_t size,
				   struct command_parts *parts)
{
	const struct ib_uverbs_ex_cmd_hdr *extension = &copy->extension;
	const size_t word = sizeof(uint64_t);

	*parts =
		(struct command_parts){ sizeof(copy->header) + sizeof(*extension),
					copy->header.in_words * word, copy->header.out_words * word,
					extension->provider_out_words * word };
	if (size != parts->header + parts->core_in + extension->provider_in_words * word)
		return EINVAL;
	if (extension->cmd_hdr_reserved ||
	    !extension->response != !(parts->core_out + parts->driver_out))
		return EINVAL;
	return 0;
}

static int uverbs_measure(const struct method *method, const struct command_copy *copy, size_t size,
			  struct command_parts *parts)
{
	size_t out_size = method->out_size ? copy->header.out_words * sizeof(uint32_t) : 0;

	if (method->number & IB_USER_VERBS_CMD_FLAG_EXTENDED)
		return uverbs_measure_extended(copy, size, parts);
	if (size != copy->header.in_words * sizeof(uint32_t))
		return EINVAL;
	if (size < sizeof(copy->header) + method->in_size || out_size < method->out_size)
		return ENOSPC;
	if (method->destroys || method->lacks_udata)
		*parts = (struct command_parts){ sizeof(copy->header), size - sizeof(copy->header),
						 out_size, 0 };
	else
		*parts = (struct command_parts){ sizeof(copy->header), method->in_size,
						 method->out_size, out_size - method->out_size };
	return out_size && !copy->words[0] ? EFAULT : 0;
}

/* The core's part of a command and of a response comes first, and the driver's follows. */
static int uverbs_split(const struct method *method, struct command_copy *copy, const uint8_t *data,
			size_t size, struct command *command)
{
	struct command_parts parts;
	int error = uverbs_measure(method, copy, size, &parts);
	size_t in_end;

	if (error)
		return refuse(command->context->node, error,
			      "the header of command %#x has a wrong size or response",
			      method->number);
	in_end = parts.header + parts.core_in;
	for (size_t at = parts.header + method->in_size; at < in_end; at++)
		if (data[at])
			return refuse(command->context->node, EOPNOTSUPP,
				      "command %#x sets a member that the device does not know",
				      method->number);
	if (in_end < sizeof(*copy))
		memset((uint8_t *)copy + in_end, 0, sizeof(*copy) - in_end);
	command->in = (const uint8_t *)copy + parts.header;
	command->core =
		(struct udata){ .out = u64_to_ptr(copy->words[0]), .out_size = parts.core_out };
	command->driver =
		(struct udata){ data + in_end, u64_to_ptr(copy->words[0] + parts.core_out),
				size - in_end, parts.driver_out };
	return 0;
}

/* Returns the errno of a fault that strikes the command, which then has no effect at all. */
static int uverbs_inject_fault(const struct method *method, const struct command *command)
{
	const struct node *node = command->context->node;
	const struct observer *observer = node->observer;
	const struct nic *nic = node->nic;

	switch (observer->verb_starts ? method->number & IB_USER_VERBS_CMD_COMMAND_MASK : 0) {
	case IB_USER_VERBS_CMD_REG_MR:
		if (nic->registers_queue && nic->registers_queue(&command->driver))
			return 0;
		return observer->verb_starts(observer->injector, VERB_REG_MR);
	case IB_USER_VERBS_CMD_CREATE_QP:
		return observer->verb_starts(observer->injector, VERB_CREATE_QP);
	case IB_USER_VERBS_CMD_MODIFY_QP:
		return observer->verb_starts(observer->injector, VERB_MODIFY_QP);
	default:
		return 0;
	}
}

static int uverbs_run(struct command command, const void *data, size_t size)
{
	const struct context *context = command.context;
	struct command_copy copy = { 0 };
	const struct method *method;
	int error;

	if (size < sizeof(copy.header))
		return EINVAL;
	memcpy(&copy, data, min(size, sizeof(copy)));
	if (copy.header.command &
	    ~(IB_USER_VERBS_CMD_FLAG_EXTENDED | IB_USER_VERBS_CMD_COMMAND_MASK))
		return EINVAL;
	method = uverbs_find_method(copy.header.command);
	if (!method)
		return refuse(context->node, EOPNOTSUPP, "the device has no command %#x",
			      copy.header.command);
	if (!context->async != (method->number == IB_USER_VERBS_CMD_GET_CONTEXT))
		return EINVAL;
	error = uverbs_split(method, &copy, data, size, &command);
	if (!error && LOAD(context->node->is_removed, RELAXED) && !method->destroys)
		error = EIO;
	if (!error)
		error = uverbs_inject_fault(method, &command);
	if (!error)
		error = method->run(&command);
	if (!error)
		restrack_add_new(command.context);

	/* A library that is newer than the device reads zeros in the members that only it knows. */
	if (!error && command.core.out_size > method->out_size)
		memset(command.core.out + method->out_size, 0,
		       command.core.out_size - method->out_size);
	return error;
}

int uverbs_write(struct uapi *uapi, const struct file *file, const void *data, size_t size,
		 bool is_mapped)
{
	struct command command = { .uapi = uapi, .is_mapped = is_mapped };
	struct ib_uverbs_req_notify_cq notify;
	struct node *node = &uapi->node;
	int error;

	if (COMMAND_IS(REQ_NOTIFY_CQ, data, size, &notify))
		return uverbs_req_notify_cq(node, file, &notify);
	node_lock(node);
	note_command(node);
	command.context = file->context;
	error = command.context				  ? uverbs_run(command, data, size) :
		file->kind == FILE_FAILED && file->events ? file->error :
							    EINVAL;
	note_command(node);
	node_progress_and_unlock(node);
	return error;
}

size_t uverbs_event_size(enum file_kind kind)
{
	return kind == FILE_COMP_CHANNEL ? UVERBS_SIZE(comp_event_desc) :
					   UVERBS_SIZE(async_event_desc);
}

/* A completion event is the start of an asynchronous one. */
size_t uverbs_write_event(enum file_kind kind, const struct verbs_event *event, void *to)
{
	struct ib_uverbs_async_event_desc out = { .element = event->element,
						  .event_type = event->type };

	memcpy(to, &out, uverbs_event_size(kind));
	return uverbs_event_size(kind);
}

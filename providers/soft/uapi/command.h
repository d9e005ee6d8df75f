/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* One write() command of libibverbs, as its handler sees it. The node is locked. */
#ifndef SOFT_UAPI_COMMAND_H
#define SOFT_UAPI_COMMAND_H

#include <rdma/ib_user_verbs.h>

#include "base/log.h"
#include "core/qp.h"
#include "uapi/file.h"

struct command {
	struct uapi *uapi;
	struct context *context;
	const void *in; /* the core's part: aligned, and followed by zeros */
	struct udata core; /* only for its response */
	struct udata driver;
	bool is_mapped; /* of REG_MR and REREG_MR: whether its pages exist */
};

struct method {
	uint32_t number;
	int (*run)(struct command *command);
	uint16_t in_size,
		out_size; /* of the core's parts; a command with a response has its address */
	bool destroys; /* so it works on a device that has been removed, and has no driver's part */
	bool lacks_udata; /* no driver's part follows the core's */
};

_Static_assert((int)MAX_OBJECTS <= (int)MAX_WRAPPED_CQ_HANDLE, "every CQ can be wrapped");

/* libibverbs gives the address of its own structure as an object's user handle. */
static inline void command_wrap(const struct command *command, enum wrapped_type type,
				struct object *object)
{
	const struct nic *nic = command->context->node->nic;
	bool is_in_memory = nic->rings_in_memory || (type == WRAPPED_CQ && nic->take_cq_event);
	enum doorbell_type doorbell = nic->read_doorbell ? DOORBELL_SHARED :
				      is_in_memory	 ? DOORBELL_MEMORY :
							   DOORBELL_COMMAND;
	struct provider_traits traits = { doorbell,
					  nic->rings_in_memory || nic->has_extended_queues };
	enum wrapping wrapping;

	if (!object->user_handle)
		return;
	wrapping = command->uapi->wrap_provider(type, u64_to_ptr(object->user_handle), traits);
	if (type == WRAPPED_CQ)
		((struct cq *)object)->is_wrapped = wrapping != WRAPPING_NONE;
	else
		((struct qp *)object)->has_wrapped_setters |= wrapping == WRAPPING_SETTERS;
	if (wrapping == WRAPPING_NONE && doorbell == DOORBELL_SHARED)
		log_error("the doorbells of a second copy of the %s provider can't be seen",
			  nic->card->provider);
}

#define EXTENDED(NAME) (IB_USER_VERBS_CMD_FLAG_EXTENDED | IB_USER_VERBS_CMD_##NAME)
#define UVERBS_SIZE(name) sizeof(struct ib_uverbs_##name)

/* A row for the function uverbs_name(), whose command has no response, or the one of its own name. */
/* clang-format off */
#define METHOD(NAME, name, ...) \
	{ IB_USER_VERBS_CMD_##NAME, uverbs_##name, .in_size = UVERBS_SIZE(name), __VA_ARGS__ }
/* clang-format on */
#define METHOD_RESP(NAME, name, ...)                                                               \
	METHOD(NAME, name, .out_size = UVERBS_SIZE(name##_resp), __VA_ARGS__)

/* A row for the function uverbs_ex_name(). Its command and its response may be cut short. */
/* clang-format off */
#define METHOD_EX(NAME, name) \
	{ EXTENDED(NAME), uverbs_ex_##name, .in_size = UVERBS_SIZE(ex_##name), \
	  .out_size = UVERBS_SIZE(ex_##name##_resp) }
/* clang-format on */

/* Linux's errno for a handle that the context has not given out. */
#define NO_SUCH(command, name, handle)                                                             \
	refuse((command)->context->node, ENOENT, "%s: its context has none with the handle %u",    \
	       name, handle)

#define RESPOND(command, name, ...)                                                                \
	udata_write(&(command)->core, &(struct ib_uverbs_##name){ __VA_ARGS__ }, UVERBS_SIZE(name))

/* The kernel has two structures for an address vector. One has its GRH as a member of its own. */
#define AH_ATTR_FROM_KERNEL(attr, grh, rest)                                                       \
	do {                                                                                       \
		*(attr) = (struct ah_attr){ .flow_label = (grh).flow_label,                        \
					    .sgid_index = (grh).sgid_index,                        \
					    .hop_limit = (grh).hop_limit,                          \
					    .traffic_class = (grh).traffic_class,                  \
					    .dlid = (rest).dlid,                                   \
					    .port_num = (rest).port_num,                           \
					    .is_global = (rest).is_global,                         \
					    .sl = (rest).sl,                                       \
					    .static_rate = (rest).static_rate };                   \
		memcpy(&(attr)->dgid, (grh).dgid, sizeof(struct gid));                             \
	} while (0)

#define AH_ATTR_TO_KERNEL(grh, rest, attr)                                                         \
	do {                                                                                       \
		memcpy((grh).dgid, &(attr)->dgid, sizeof(struct gid));                             \
		(grh).flow_label = (attr)->flow_label;                                             \
		(grh).sgid_index = (attr)->sgid_index;                                             \
		(grh).hop_limit = (attr)->hop_limit;                                               \
		(grh).traffic_class = (attr)->traffic_class;                                       \
		(rest).dlid = (attr)->dlid;                                                        \
		(rest).port_num = (attr)->port_num;                                                \
		(rest).is_global = (attr)->is_global;                                              \
		(rest).sl = (attr)->sl;                                                            \
		(rest).static_rate = (attr)->static_rate;                                          \
	} while (0)

/* For QP_ATTR_NUMBERS, between variables with these names. */
#define QP_ATTR_TO_KERNEL(type, name, bit) out.name = attr->name;
#define QP_ATTR_FROM_KERNEL(type, name, bit) .name = in->name,

#endif

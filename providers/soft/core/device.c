// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "core/device.h"

#include "core/cm/channel.h"
#include "core/qp_verbs.h"
#include "core/xrc/srq.h"
#include "core/xrc/target.h"

int context_open(struct node *node, uint8_t device, struct context **context, int *fd)
{
	int error;

	if (device >= node->fabric.description.device_count)
		return ENOENT;
	*context = calloc(1, node->nic->context_size);
	error = *context ? arena_open(&(*context)->arena, &node->host, fd) : ENOMEM;
	if (error) {
		free(*context);
		return error;
	}
	(*context)->node = node;
	(*context)->device = device;
	list_move_tail(&node->contexts, &(*context)->item);
	return 0;
}

static void context_destroy_object(struct object *object)
{
	if (object->type == OBJECT_SRQ)
		xrc_srq_detach((struct srq *)object);
	if (object->type == OBJECT_QP)
		qp_destroy((struct qp *)object);
	else if (object->type == OBJECT_SRQ)
		srq_destroy((struct srq *)object);
	else if (object->type == OBJECT_CQ)
		cq_destroy((struct cq *)object, &(uint32_t){ 0 });
	else if (object->type == OBJECT_MR)
		mr_destroy((struct mr *)object);
	else if (object->type == OBJECT_XRC_TGT)
		xrc_target_close((struct xrc_handle *)object);
	else if (object->type == OBJECT_XRCD)
		xrcd_close((struct xrcd *)object);
	else
		object_destroy(object);
}

/* An object is newer than those that it uses, but for an MW, which may be bound to a newer MR. */
void context_close(struct context *context)
{
	note_command(context->node);
	list_for_each(struct object, object, &context->objects, item)
		if (object->type == OBJECT_MR && ((struct mr *)object)->type != MR_TYPE_MR)
			context_destroy_object(object);
	while (context->objects.last)
		context_destroy_object(container_of(context->objects.last, struct object, item));
	event_queue_move(context->async, &context->port_events, NULL);
	event_queue_release(context->async);
	if (context->node->nic->dealloc_ucontext)
		context->node->nic->dealloc_ucontext(context);
	arena_close(&context->arena);
	ledger_remove(&context->node->ledger, &context->entry);
	list_del(&context->item);
	free(context);
}

static void devices_raise(const struct node *node, enum ib_event_type type)
{
	struct verbs_event event = { type == IB_EVENT_DEVICE_FATAL ? 0 : PORT_NUM, type };

	list_for_each(struct context, context, &node->contexts, item)
		event_queue_post(context->async, &context->port_events, &event);
}

void devices_announce_gids(const struct node *node, uint32_t devices)
{
	struct verbs_event event = { PORT_NUM, IB_EVENT_GID_CHANGE };

	list_for_each(struct context, context, &node->contexts, item)
		if (devices & 1U << context->device)
			event_queue_post(context->async, &context->port_events, &event);
}

static void port_timer_fires(struct timer *timer)
{
	struct node *node = container_of(timer, struct node, port_timer);

	if (LOAD(node->is_removed, RELAXED))
		return;
	narrate(node, "fault: the port is up again");
	STORE(node->port_is_down, false, RELEASE);
	devices_raise(node, IB_EVENT_PORT_ACTIVE);
}

static bool set_once(int *flag)
{
	allow_races(flag, sizeof(*flag));
	return !__atomic_exchange_n(flag, true, __ATOMIC_ACQ_REL);
}

void devices_lose_port(struct engine *engine, uint32_t ms)
{
	struct node *node = engine->node;

	if (!set_once(&node->port_is_down))
		return;
	explain(node, "fault: the port is down");
	for (uint8_t device = 0; device < node->fabric.description.device_count; device++)
		count_one(engine_counters(engine, device), COUNT_LINK_DOWNED);
	devices_raise(node, IB_EVENT_PORT_ERR);
	if (ms)
		engine_start_timer(engine, &node->port_timer, ms * NS_PER_MS, port_timer_fires);
}

void devices_remove(struct node *node)
{
	if (!set_once(&node->is_removed))
		return;
	explain(node, "fault: the device is removed");
	set_once(&node->port_is_down);
	devices_raise(node, IB_EVENT_DEVICE_FATAL);
	fabric_wake(&node->fabric);
}

void devices_flush_removed(struct node *node)
{
	cm_remove_devices(node->cm);
	for_each_bit(index, data_engines(node))
		table_for_each(struct qp, qp, &node->engines[index].qps)
			qp_set_error(qp);
}

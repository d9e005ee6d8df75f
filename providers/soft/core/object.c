// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "core/object.h"

static void object_unpin(struct object *object)
{
	struct record_page *page = object->record_page;
	size_t pages = object->pinned_pages;

	if (page && !--page->queues) {
		list_del(&page->item);
		free(page);
		pages++;
	}
	if (pages)
		pins_recount(&object_node(object)->pins, 0, pages);
}

void *object_create_in(struct table *table, enum object_type type, size_t size,
		       struct context *context, struct object *pd)
{
	const struct card *card = context->node->nic->card;
	const uint32_t limits[] = {
		[OBJECT_PD] = card->max_pd,	 [OBJECT_AH] = card->max_ah,
		[OBJECT_MR] = card->max_mr,	 [OBJECT_XRCD] = card->max_objects,
		[OBJECT_XRC_TGT] = card->max_qp, [OBJECT_CQ] = card->max_cq,
		[OBJECT_SRQ] = card->max_srq,	 [OBJECT_QP] = card_qps_in_engine(card),
	};
	bool is_queue = type >= OBJECT_CQ;
	void *memory = NULL;
	struct object *object;
	uint32_t handle;

	/* The data path writes to queues, and two threads' queues must not share a cache line. */
	size = is_queue ? (size + CACHE_PAIR - 1) / CACHE_PAIR * CACHE_PAIR : size;
	if (posix_memalign(&memory, is_queue ? CACHE_PAIR : sizeof(uint64_t), size))
		return NULL;
	handle = table_add(table, memory, limits[type]);
	if (!handle) {
		explain(context->node, "the card has no room for another object of that type");
		free(memory);
		return NULL;
	}
	object = memset(memory, 0, size);
	*object = (struct object){
		.context = context, .pd = pd, .type = type, .handle = handle, .table = table
	};

	/* No finding names a PD or an AH, and a UD server may make an AH for each message. */
	if (type != OBJECT_PD && type != OBJECT_AH)
		object->origin = origin_of_verb(context->node);
	list_move_tail(&context->objects, &object->item);
	if (pd)
		pd->users++;
	return object;
}

void *object_create(enum object_type type, size_t size, struct context *context, struct object *pd)
{
	return object_create_in(&context->node->tables[type], type, size, context, pd);
}

uint32_t object_destroy(struct object *object)
{
	const struct nic *nic = object_node(object)->nic;
	struct observer *observer = object_node(object)->observer;
	uint32_t events_read;

	if (observer->object_ends)
		observer->object_ends(observer, object);
	if (object->type == OBJECT_AH && nic->destroy_ah)
		nic->destroy_ah((const struct ah *)object);
	event_queue_move(object->context->async, &object->async_events, NULL);
	events_read = object->async_events.delivered;
	object_unpin(object);
	ledger_remove(&object_node(object)->ledger, &object->entry);
	if (object->pd)
		object->pd->users--;
	table_remove(object->table, object->handle);

	/* Some cards give a QP's number to the very next, which a program may then take stale CQEs to be for. */
	if (object->type == OBJECT_QP)
		table_offer(object->table, object->handle);
	list_del(&object->item);
	free(object);
	return events_read;
}

int object_check_unused(const struct object *object, const char *name)
{
	if (object->users)
		return refuse(object_node(object), EBUSY, "%s: %d other objects still use it", name,
			      object->users);
	return 0;
}

void object_raise(struct object *object, enum ib_event_type type)
{
	if (!object->context->async)
		object->unposted_events |= 1U << type;
	event_queue_post(object->context->async, &object->async_events,
			 &(struct verbs_event){ object->user_handle, type });
}

void misuse(struct object *object, enum finding finding, const void *culprit, const char *format,
	    ...)
{
	struct observer *observer = object_node(object)->observer;
	va_list arguments;

	if (!observer->finds || !object_is_first_finding(object, finding))
		return;
	va_start(arguments, format);
	observer->finds(observer, object, finding, culprit, format, arguments);
	va_end(arguments);
}

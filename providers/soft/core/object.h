/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* A program's open device, and what all the objects that it makes there have in common. */
#ifndef SOFT_CORE_OBJECT_H
#define SOFT_CORE_OBJECT_H

#include "base/event_queue.h"
#include "core/node.h"
#include "memory/arena.h"

struct context {
	struct list_item item;
	struct node *node;
	uint8_t device;
	struct arena arena;
	struct list objects; /* oldest first */
	struct event_queue *async; /* NULL until the program has asked for the context */
	struct event_source port_events;
	struct list record_pages; /* see core/pinned.h */
	struct ledger_entry entry; /* see core/restrack.h */
};

/* A page of doorbell records, which counts as pinned while any queue has its record there. */
struct record_page {
	struct list_item item;
	uintptr_t number;
	uint32_t queues;
};

/* What a context's queue and a completion channel hold. */
struct verbs_event {
	uint64_t element; /* the object's user handle, or the port */
	enum ib_event_type type;
};

/* The first member of each. A PD is no more than this. */
struct object {
	struct context *context;
	struct object *pd; /* or NULL */
	uint64_t user_handle;
	enum object_type type;
	uint32_t handle;
	int users; /* the objects that keep this one from being destroyed */
	uint32_t findings; /* a bit for each kind that it has had */
	const struct stack *origin; /* the call that made it, or NULL */
	struct table *table;
	struct list_item item;
	struct event_source async_events;
	struct ledger_entry entry; /* see core/restrack.h */
	uint32_t unposted_events; /* a bit for each type, if its context is no program's */

	/* See core/pinned.h. */
	size_t pinned_pages;
	struct record_page *record_page;
};

/* Returns zeros of that size, but for the object at their start; or NULL past its type's limit. */
INTERNAL void *object_create(enum object_type type, size_t size, struct context *context,
			     struct object *pd);
INTERNAL void *object_create_in(struct table *table, enum object_type type, size_t size,
				struct context *context, struct object *pd);

/* Returns how many of the object's events the program has read. The others are dropped. */
INTERNAL uint32_t object_destroy(struct object *object);

/* Returns EBUSY while the object has users. */
INTERNAL int object_check_unused(const struct object *object, const char *name);

INTERNAL void object_raise(struct object *object, enum ib_event_type type);

/*
 * Reports a finding, unless the object has had one of that kind. culprit is an address in the code that made
 * the mistake, or NULL for the verb that is running. The text says what has happened, to which objects.
 */
PRINTF(4)
INTERNAL void misuse(struct object *object, enum finding finding, const void *culprit,
		     const char *format, ...);

/* Returns true once for each kind. */
static inline bool object_is_first_finding(struct object *object, enum finding finding)
{
	uint32_t bit = 1U << finding;

	return !(__atomic_fetch_or(&object->findings, bit, __ATOMIC_RELAXED) & bit);
}

/* For any type but a QP. */
static inline void *object_find(const struct context *context, enum object_type type,
				uint32_t handle)
{
	struct object *object = table_get(&context->node->tables[type], handle);

	return object && object->context == context ? object : NULL;
}

static inline struct node *object_node(const struct object *object)
{
	return object->context->node;
}

#endif

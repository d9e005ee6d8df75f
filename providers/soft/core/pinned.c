// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "core/pinned.h"

#include <inttypes.h>

#include "memory/memlock.h"
#include "memory/pages.h"

int pinned_check(const struct node *node, const char *name, size_t more, size_t given_back)
{
	uint64_t limit = memlock_limit(), pages = (uint64_t)node->pins.pages + more - given_back;

	if (limit && pages <= limit / page_size())
		return 0;
	return refuse(node, limit ? ENOMEM : EPERM,
		      "%s: the process would have %" PRIu64
		      " KiB pinned, and `ulimit -l` is %" PRIu64,
		      name, pages * (page_size() / 1024), limit / 1024);
}

void pinned_set(struct object *object, size_t pages)
{
	if (pages != object->pinned_pages)
		pins_recount(&object_node(object)->pins, pages, object->pinned_pages);
	object->pinned_pages = pages;
}

static int pinned_check_queue(const struct object *queue, size_t pages)
{
	const char *name = queue->type == OBJECT_CQ ? "CQ" :
			   queue->type == OBJECT_QP ? "QP" :
						      "SRQ";

	return pinned_check(object_node(queue), name, pages, 0);
}

int pinned_set_rings(struct object *queue, size_t pages)
{
	int error = pages ? pinned_check_queue(queue, pages) : 0;

	if (!error)
		pinned_set(queue, pages);
	return error;
}

int pinned_add_record(struct object *queue, const void *record)
{
	uintptr_t number = (uintptr_t)record / page_size();
	struct list *pages = &queue->context->record_pages;
	int error;

	list_for_each(struct record_page, page, pages, item) {
		if (page->number == number) {
			page->queues++;
			queue->record_page = page;
			return 0;
		}
	}
	error = pinned_check_queue(queue, 1);
	if (error)
		return error;
	queue->record_page = malloc(sizeof(*queue->record_page));
	if (!queue->record_page)
		return ENOMEM;
	*queue->record_page = (struct record_page){ .number = number, .queues = 1 };
	list_move_tail(pages, &queue->record_page->item);
	pins_recount(&object_node(queue)->pins, 1, 0);
	return 0;
}

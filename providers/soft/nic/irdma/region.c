// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "nic/irdma/region.h"

#include <inttypes.h>

struct irdma_announcement {
	struct list_item item;
	const struct mr *mr;
	struct irdma_region region;
};

/* A QP's region has its SQ, its RQ and a shadow area. A CQ's last page may be cut short. */
static bool irdma_pages_fit(const struct irdma_reg_command *command, uint64_t length)
{
	if (command->reg_type == IRDMA_REG_CQ)
		return command->cq_pages <= (length + IRDMA_PAGE - 1) / IRDMA_PAGE;
	return (uint64_t)(command->sq_pages + command->rq_pages) * IRDMA_PAGE + IRDMA_SHADOW_SIZE <=
	       length;
}

int irdma_reg_mr(const struct mr *mr, struct udata *udata)
{
	const struct node *node = object_node(&mr->object);
	struct irdma_announcement *announcement;
	struct irdma_reg_command command;
	int error;

	udata_read(udata, &command, sizeof(command));
	if (udata->in_size < sizeof(command) || command.reg_type > IRDMA_REG_CQ)
		return refuse(node, EINVAL,
			      "MR: its reg_type is missing, or none that the card has");
	if (command.reg_type == IRDMA_REG_MEMORY)
		return 0;
	if (!irdma_pages_fit(&command, mr->length))
		return refuse(node, EINVAL, "MR: it has fewer pages than its queues need");
	error = dma_pin((uintptr_t)mr->umem.start, mr->length, IRDMA_PAGE);
	if (error)
		return refuse(node, error, "MR: a queue must be writable, and start on a page");
	announcement = calloc(1, sizeof(*announcement));
	if (!announcement)
		return ENOMEM;
	announcement->mr = mr;
	announcement->region = (struct irdma_region){ mr->umem.start, (size_t)mr->length, command };
	list_move_tail(&irdma_context_of(&mr->object)->regions, &announcement->item);
	return 0;
}

bool irdma_registers_queue(const struct udata *udata)
{
	struct irdma_reg_command command;

	udata_read(udata, &command, sizeof(command));
	return command.reg_type != IRDMA_REG_MEMORY;
}

static void irdma_forget(struct irdma_announcement *announcement)
{
	list_del(&announcement->item);
	free(announcement);
}

void irdma_dereg_mr(const struct mr *mr)
{
	list_for_each(struct irdma_announcement, each, &irdma_context_of(&mr->object)->regions,
		      item)
		if (each->mr == mr)
			irdma_forget(each);
}

bool irdma_take_region(const struct object *queue, enum irdma_reg_type type, uint64_t address,
		       struct irdma_region *region)
{
	list_for_each(struct irdma_announcement, each, &irdma_context_of(queue)->regions, item) {
		if (each->region.command.reg_type != type ||
		    (uintptr_t)each->region.start != address)
			continue;
		*region = each->region;
		irdma_forget(each);
		return true;
	}
	return refuse(object_node(queue), false, "%s: no REG_MR has announced %#" PRIx64,
		      type == IRDMA_REG_QP ? "QP" : "CQ", address);
}

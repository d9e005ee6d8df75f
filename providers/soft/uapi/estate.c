// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "uapi/estate.h"

#include "core/nic.h"
#include "uapi/file.h"

_Static_assert((int)OBJECT_QP < (int)MAX_OBJECT_TYPES,
	       "an estate has room for each type's handles");

static int estate_find_async_fd(const struct uapi *parent, const struct context *context)
{
	for (int fd = 0; fd < parent->files.end; fd++) {
		const struct file *file = file_at(parent, fd);

		if (file && file->events == context->async)
			return fd;
	}
	return -1;
}

/* Returns whether the number is of a context, and is noted. */
static bool estate_note(struct estate *estate, const struct uapi *parent, int fd)
{
	const struct file *file = file_at(parent, fd);
	const struct context *context = file ? file->context : NULL;
	struct heirloom *heirloom = estate_find(estate, fd);

	/* The provider of a card with alloc_ucontext has mapped pages of the parent's context. */
	if (!context || !context->async || parent->node.nic->alloc_ucontext ||
	    (!heirloom && estate->count == MAX_HEIRLOOMS))
		return false;
	if (!heirloom)
		heirloom = &estate->heirlooms[estate->count++];
	*heirloom = (struct heirloom){ fd, estate_find_async_fd(parent, context), context->device };
	return true;
}

void estate_inherit(struct estate *estate, struct uapi *parent)
{
	const struct node *node = &parent->node;
	int noted = -1;

	for (int fd = 0; fd < parent->files.end; fd++)
		noted = estate_note(estate, parent, fd) ? fd : noted;
	files_disown(parent);
	if (noted < 0)
		return;
	estate->stand_in = fd_identity(noted);
	estate->wrap_provider = parent->wrap_provider;
	for (size_t type = 0; type < ARRAY_SIZE(node->tables); type++)
		estate->highest_handles[type] =
			max(estate->highest_handles[type], node->tables[type].highest);
	for (size_t index = 0; index < ARRAY_SIZE(node->engines); index++)
		estate->highest_handles[OBJECT_QP] =
			max(estate->highest_handles[OBJECT_QP], node->engines[index].qps.highest);
}

// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "uapi/inherited.h"

#include "core/nic.h"
#include "uapi/file.h"

_Static_assert((int)OBJECT_QP < (int)MAX_OBJECT_TYPES, "there is room for each type's handles");

static int inherited_find_async_fd(const struct uapi *parent, const struct context *context)
{
	for (int fd = 0; fd < parent->files.end; fd++) {
		const struct file *file = file_at(parent, fd);

		if (file && file->events == context->async)
			return fd;
	}
	return -1;
}

/* Returns whether the number is of a context, and is noted. */
static bool inherited_note(struct inherited *inherited, const struct uapi *parent, int fd)
{
	const struct file *file = file_at(parent, fd);
	const struct context *context = file ? file->context : NULL;
	struct inherited_context *entry = inherited_find(inherited, fd);

	/* The provider of a card with alloc_ucontext has mapped pages of the parent's context. */
	if (!context || !context->async || parent->node.nic->alloc_ucontext ||
	    (!entry && inherited->count == MAX_INHERITED_CONTEXTS))
		return false;
	if (!entry)
		entry = &inherited->contexts[inherited->count++];
	*entry = (struct inherited_context){ fd, inherited_find_async_fd(parent, context),
					     context->device };
	return true;
}

void inherit_contexts(struct inherited *inherited, struct uapi *parent)
{
	const struct node *node = &parent->node;
	int noted = -1;

	for (int fd = 0; fd < parent->files.end; fd++)
		noted = inherited_note(inherited, parent, fd) ? fd : noted;
	files_disown(parent);
	if (noted < 0)
		return;
	inherited->stand_in = fd_identity(noted);
	inherited->wrap_provider = parent->wrap_provider;
	for (size_t type = 0; type < ARRAY_SIZE(node->tables); type++)
		inherited->highest_handles[type] =
			max(inherited->highest_handles[type], node->tables[type].highest);
	for (size_t index = 0; index < ARRAY_SIZE(node->engines); index++)
		inherited->highest_handles[OBJECT_QP] = max(inherited->highest_handles[OBJECT_QP],
							    node->engines[index].qps.highest);
}

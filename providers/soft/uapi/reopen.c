// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "uapi/reopen.h"

#include <fcntl.h>
#include <rdma/ib_user_verbs.h>
#include <string.h>
#include <unistd.h>

#include "uapi/file.h"
#include "uapi/uverbs.h"

/* A child that only tidies away its parent's objects gets no context, and so no thread. */
static bool child_command_names_no_object(const void *data, size_t size)
{
	struct ib_uverbs_cmd_hdr header;
	uint32_t number;

	if (size < sizeof(header))
		return false;
	memcpy(&header, data, sizeof(header));
	number = header.command & IB_USER_VERBS_CMD_COMMAND_MASK;
	return number == IB_USER_VERBS_CMD_QUERY_DEVICE || number == IB_USER_VERBS_CMD_QUERY_PORT ||
	       number == IB_USER_VERBS_CMD_ALLOC_PD || number == IB_USER_VERBS_CMD_CREATE_CQ ||
	       number == IB_USER_VERBS_CMD_CREATE_COMP_CHANNEL;
}

/* Whether the number still has what files_disown() left there. */
static bool child_has_stand_in(const struct inherited *inherited, int fd)
{
	return fd_identity(fd) == inherited->stand_in &&
	       (fcntl(fd, F_GETFL) & O_ACCMODE) == O_RDONLY;
}

/* dup3() is our own interposer, so the device file goes along. */
static void child_replace_stand_in(const struct inherited *inherited, int fd, int with)
{
	if (child_has_stand_in(inherited, fd))
		dup3(with, fd, fcntl(fd, F_GETFD) & FD_CLOEXEC ? O_CLOEXEC : 0);
}

/* No handle of an ancestor's must come to name an object of the child's. */
static void child_reserve_handles(const struct inherited *inherited, struct node *node)
{
	node_lock(node);
	for (size_t type = 0; type < ARRAY_SIZE(node->tables); type++)
		node->tables[type].reserved = inherited->highest_handles[type];
	for (size_t index = 0; index < ARRAY_SIZE(node->engines); index++)
		node->engines[index].qps.reserved = inherited->highest_handles[OBJECT_QP];
	node_unlock(node);
}

/* As libibverbs starts a context. Returns the descriptor of its asynchronous events, or -1. */
static int child_get_context(struct process *process, int fd)
{
	struct uapi *uapi = process_uapi(process);
	struct ib_uverbs_get_context_resp response;
	struct {
		struct ib_uverbs_cmd_hdr header;
		uint64_t response;
	} command = { { IB_USER_VERBS_CMD_GET_CONTEXT, sizeof(command) / 4, sizeof(response) / 4 },
		      (uintptr_t)&response };
	const struct file *file = file_at(uapi, fd);
	struct interruptions saved;
	int error;

	if (!file || uapi_enter(uapi, &saved))
		return -1;
	child_reserve_handles(&process->inherited, &uapi->node);
	error = uverbs_write(uapi, file, &command, sizeof(command), true);
	uapi_leave(uapi, &saved);
	return error ? -1 : (int)response.async_fd;
}

/* The commands' number is replaced last, as other threads may use it at once. */
static void child_open_context(struct process *process, const struct inherited_context *entry)
{
	const struct inherited *inherited = &process->inherited;
	int fd = vshim_soft_open(process, entry->device, inherited->wrap_provider);
	int async_fd = fd < 0 ? -1 : child_get_context(process, fd);

	if (async_fd >= 0) {
		child_replace_stand_in(inherited, entry->async_fd, async_fd);
		child_replace_stand_in(inherited, entry->fd, fd);
		close(async_fd);
	}
	if (fd >= 0)
		close(fd);
}

SLOW_PATH bool reopen_inherited(struct process *process, int fd, const void *data, size_t size)
{
	const struct inherited_context *entry = inherited_find(&process->inherited, fd);
	struct interruptions saved;
	int cause = errno;

	if (!entry || !data || !child_command_names_no_object(data, size))
		return false;
	interruptions_disable(&saved);
	pthread_mutex_lock(&process->inherited.lock);
	if (child_has_stand_in(&process->inherited, fd))
		child_open_context(process, entry);
	pthread_mutex_unlock(&process->inherited.lock);
	interruptions_restore(&saved);
	errno = cause;
	return true;
}

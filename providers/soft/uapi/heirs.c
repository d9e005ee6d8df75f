// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "uapi/heirs.h"

#include <fcntl.h>
#include <rdma/ib_user_verbs.h>
#include <string.h>
#include <unistd.h>

#include "uapi/file.h"
#include "uapi/uverbs.h"

/* A child that only tidies away its parent's objects gets no context, and so no thread. */
static bool heir_command_names_no_object(const void *data, size_t size)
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
static bool heir_has_stand_in(const struct estate *estate, int fd)
{
	return fd_identity(fd) == estate->stand_in && (fcntl(fd, F_GETFL) & O_ACCMODE) == O_RDONLY;
}

/* dup3() is our own interposer, so the device file goes along. */
static void heir_replace_stand_in(const struct estate *estate, int fd, int with)
{
	if (heir_has_stand_in(estate, fd))
		dup3(with, fd, fcntl(fd, F_GETFD) & FD_CLOEXEC ? O_CLOEXEC : 0);
}

/* No handle of an ancestor's must come to name an object of the child's. */
static void heir_reserve_handles(const struct estate *estate, struct node *node)
{
	node_lock(node);
	for (size_t type = 0; type < ARRAY_SIZE(node->tables); type++)
		node->tables[type].reserved = estate->highest_handles[type];
	for (size_t index = 0; index < ARRAY_SIZE(node->engines); index++)
		node->engines[index].qps.reserved = estate->highest_handles[OBJECT_QP];
	node_unlock(node);
}

/* As libibverbs starts a context. Returns the descriptor of its asynchronous events, or -1. */
static int heir_get_context(struct process *process, int fd)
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
	heir_reserve_handles(&process->estate, &uapi->node);
	error = uverbs_write(uapi, file, &command, sizeof(command), true);
	uapi_leave(uapi, &saved);
	return error ? -1 : (int)response.async_fd;
}

/* The commands' number is replaced last, as other threads may use it at once. */
static void heir_open_context(struct process *process, const struct heirloom *heirloom)
{
	const struct estate *estate = &process->estate;
	int fd = vshim_soft_open(process, heirloom->device, estate->wrap_provider);
	int async_fd = fd < 0 ? -1 : heir_get_context(process, fd);

	if (async_fd >= 0) {
		heir_replace_stand_in(estate, heirloom->async_fd, async_fd);
		heir_replace_stand_in(estate, heirloom->fd, fd);
		close(async_fd);
	}
	if (fd >= 0)
		close(fd);
}

SLOW_PATH bool heir_reopens(struct process *process, int fd, const void *data, size_t size)
{
	const struct heirloom *heirloom = estate_find(&process->estate, fd);
	struct interruptions saved;
	int cause = errno;

	if (!heirloom || !data || !heir_command_names_no_object(data, size))
		return false;
	interruptions_disable(&saved);
	pthread_mutex_lock(&process->estate.lock);
	if (heir_has_stand_in(&process->estate, fd))
		heir_open_context(process, heirloom);
	pthread_mutex_unlock(&process->estate.lock);
	interruptions_restore(&saved);
	errno = cause;
	return true;
}

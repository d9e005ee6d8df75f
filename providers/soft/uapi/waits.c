// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "uapi/waits.h"

#include <sys/select.h>

#include "uapi/file.h"

/* NULL unless waits are wanted, and for the device's own. */
static struct uapi *uapi_for_wait(const struct process *process)
{
	struct uapi *uapi = process_uapi(process);

	return uapi && LOAD(uapi->checker.cqs.waiters.are_wanted, RELAXED) &&
			       !thread_is_inside(process->is_inside) ?
		       uapi :
		       NULL;
}

/* If there is not room for all, completion channels displace the others, which could only be epolls. */
static void awaited_add(struct awaited *awaited, const struct uapi *uapi, int fd, size_t *channels)
{
	const struct file *file = fd_table_get(&uapi->files, fd);
	bool is_channel = file && LOAD(file->kind, RELAXED) == FILE_COMP_CHANNEL;

	if (file && !is_channel)
		return;
	if (awaited->count < MAX_AWAITED_FDS)
		awaited->fds[awaited->count++] = is_channel ? awaited->fds[*channels] : fd;
	if (is_channel && *channels < MAX_AWAITED_FDS)
		awaited->fds[(*channels)++] = fd;
}

static struct waiter *start_waiting(struct uapi *uapi, const struct awaited *awaited,
				    const void *caller)
{
	return awaited->count ? waiter_start(&uapi->checker.cqs.waiters, awaited, caller) : NULL;
}

struct waiter *vshim_soft_poll_starts(struct process *process, const struct pollfd *fds,
				      nfds_t count, const void *caller)
{
	struct uapi *uapi = uapi_for_wait(process);
	struct awaited awaited = { 0 };
	size_t channels = 0;

	if (!uapi || !fds || count > MAX_FDS)
		return NULL;
	for (nfds_t i = 0; i < count; i++)
		if (fds[i].fd >= 0 && fds[i].events & POLLIN)
			awaited_add(&awaited, uapi, fds[i].fd, &channels);
	return start_waiting(uapi, &awaited, caller);
}

/* The kernel reads no further than its table of descriptors, so a program may give too high a count. */
struct waiter *vshim_soft_select_starts(struct process *process, int count,
					const unsigned long *readable, const void *caller)
{
	enum { BITS = sizeof(*readable) * CHAR_BIT };
	struct uapi *uapi = uapi_for_wait(process);
	struct awaited awaited = { 0 };
	size_t channels = 0;
	int end;

	if (!uapi || !readable)
		return NULL;
	end = LOAD(uapi->files.end, RELAXED);
	end = min(count, max(end, FD_SETSIZE));
	for (int fd = 0; fd < end; fd++)
		if (readable[fd / BITS] >> fd % BITS & 1)
			awaited_add(&awaited, uapi, fd, &channels);
	return start_waiting(uapi, &awaited, caller);
}

struct waiter *vshim_soft_wait_starts(struct process *process, int fd, const void *caller)
{
	return vshim_soft_poll_starts(process, &(struct pollfd){ fd, POLLIN, 0 }, 1, caller);
}

void vshim_soft_wait_ends(struct waiter *waiter)
{
	waiter_end(waiter);
}

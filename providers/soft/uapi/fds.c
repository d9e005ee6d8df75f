// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/*
 * A descriptor that the device has just been given is not yet in its table, but the host's lock is then
 * held. So a number that was open, and not in the table, while the lock stayed free, is the program's.
 */
#include "uapi/fds.h"

#include <fcntl.h>
#include <limits.h>

#include "uapi/ucma.h"

static bool fd_is_open(int fd)
{
	int cause = errno;
	bool is_open = fcntl(fd, F_GETFD) >= 0;

	errno = cause;
	return is_open;
}

static bool fd_is_surely_programs(const struct host *host, int fd)
{
	uint32_t count = LOAD(host->lock_count, ACQUIRE);

	return !(count % 2) && fd_is_open(fd) && !fd_table_get(&host->private_fds, fd) &&
	       LOAD(host->lock_count, SEQ_CST) == count;
}

static bool fd_is_private_locked(const struct host *host, int fd)
{
	const struct private_fd *ours = fd_table_get(&host->private_fds, fd);

	return ours && fd_number(ours) == fd;
}

/* The device's own calls come here too, and so do signal handlers that have interrupted it. */
static bool is_inside(const struct uapi *uapi)
{
	return thread_is_inside(uapi->node.host.is_inside);
}

/* A child of vfork() has its own descriptors, but the device's tables are still its parent's. */
static int enter_unless_child(struct uapi *uapi, struct interruptions *saved)
{
	return uapi_is_inherited(uapi) ? EACCES : uapi_enter(uapi, saved);
}

/* if_closed is the answer for a number that is not open. */
static bool fd_is_refused(struct uapi *uapi, int fd, bool if_closed)
{
	struct host *host = &uapi->node.host;
	struct interruptions saved;
	bool is_refused;

	if (enter_unless_child(uapi, &saved))
		return false;
	host_lock(host);
	is_refused = fd_is_open(fd) ? fd_is_private_locked(host, fd) : if_closed;
	host_unlock(host);
	uapi_leave(uapi, &saved);
	return is_refused;
}

bool vshim_soft_hides(struct process *process, int fd)
{
	struct uapi *uapi = process_uapi(process);

	return uapi && fd_table_get(&uapi->node.host.private_fds, fd) && !is_inside(uapi) &&
	       fd_is_refused(uapi, fd, false);
}

/* What a signal handler or a raw system call closes is found out when its number is next used. */
static void update_file(struct process *process, struct uapi *uapi, int fd, int source)
{
	struct interruptions saved;
	int cause = errno;

	if ((!fd_table_get(&uapi->files, fd) && !fd_table_get(&uapi->files, source)) ||
	    is_inside(uapi) || enter_unless_child(uapi, &saved))
		return;
	process_update_file(process, uapi, fd, source);
	uapi_leave(uapi, &saved);
	errno = cause;
}

int vshim_soft_close(struct process *process, int fd, fd_operation *close_one)
{
	struct uapi *uapi = process_uapi(process);
	struct interruptions saved;
	const struct file *file;
	int result;

	if (!uapi)
		return close_one(fd, 0, 0);
	if (is_inside(uapi))
		return fd_table_get(&uapi->node.host.private_fds, fd) ? fail_with(EBADF) :
									close_one(fd, 0, 0);
	file = file_at(uapi, fd);
	if (file && LOAD(file->kind, RELAXED) == FILE_CM_CHANNEL &&
	    !enter_unless_child(uapi, &saved)) {
		ucma_before_close(uapi, file);
		uapi_leave(uapi, &saved);
	}
	result = !file && !fd_is_surely_programs(&uapi->node.host, fd) &&
				 fd_is_refused(uapi, fd, true) ?
			 fail_with(EBADF) :
			 close_one(fd, 0, 0);
	update_file(process, uapi, fd, -1);
	return result;
}

int vshim_soft_dup_onto(struct process *process, int fd, int to, int flags, fd_operation *dup_onto)
{
	struct uapi *uapi = process_uapi(process);
	struct interruptions saved;
	struct host *host;
	int result;

	if (!uapi)
		return dup_onto(fd, to, flags);
	host = &uapi->node.host;
	if (is_inside(uapi))
		return fd_table_get(&host->private_fds, to) ? fail_with(EBUSY) :
							      dup_onto(fd, to, flags);
	if (vshim_soft_hides(process, fd))
		return fail_with(EBADF);
	if (fd_is_surely_programs(host, to) || enter_unless_child(uapi, &saved)) {
		result = dup_onto(fd, to, flags);
	} else {
		host_lock(host);
		result = fd_is_open(fd) ? fd_vacate(host, to) : EBADF;
		result = result ? fail_with(result) : dup_onto(fd, to, flags);
		host_unlock(host);
		uapi_leave(uapi, &saved);
	}
	update_file(process, uapi, to, fd);
	return result;
}

int vshim_soft_copied(struct process *process, int fd, int copy)
{
	struct uapi *uapi = process_uapi(process);

	if (uapi && copy >= 0)
		update_file(process, uapi, copy, fd);
	return copy;
}

static unsigned int end_of_known_fds(const struct uapi *uapi)
{
	int private_end = LOAD(uapi->node.host.private_fds.end, RELAXED);
	int files_end = LOAD(uapi->files.end, RELAXED);

	return (unsigned int)max(private_end, files_end);
}

/* Numbers are closed one at a time until the rest, under the lock, has none of the device's. */
int vshim_soft_close_range(struct process *process, unsigned int first, unsigned int last,
			   fd_operation *close_one, fd_operation *close_all)
{
	struct uapi *uapi = process_uapi(process);
	struct interruptions saved;
	int cause = errno, result = 0;

	for (bool is_done = false; !is_done;) {
		for (; uapi && first <= last && first < end_of_known_fds(uapi); first++)
			vshim_soft_close(process, (int)first, close_one);
		errno = cause;
		if (first > last)
			return 0;
		if (!uapi || is_inside(uapi) || enter_unless_child(uapi, &saved))
			return close_all((int)first, (int)last, 0);
		host_lock(&uapi->node.host);
		is_done = first >= end_of_known_fds(uapi);
		if (is_done)
			result = close_all((int)first, (int)last, 0);
		host_unlock(&uapi->node.host);
		uapi_leave(uapi, &saved);
	}
	return result;
}

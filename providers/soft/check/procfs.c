// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "check/procfs.h"

#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/epoll.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/fd.h"
#include "base/linuxthreads.h"

enum { MAX_EPOLL_DEPTH = 4 }; /* the kernel's EP_MAX_NESTS */

struct lines {
	int fd;
	size_t start, end;
	char buffer[512];
};

/* Returns the next line, or NULL. One that is longer than the buffer comes in parts. */
static const char *lines_next(struct lines *lines)
{
	char *line = lines->buffer + lines->start;
	char *end = memchr(line, '\n', lines->end - lines->start);
	ssize_t size;

	if (!end) {
		lines->end -= lines->start;
		line = memmove(lines->buffer, line, lines->end);
		size = read(lines->fd, line + lines->end, sizeof(lines->buffer) - 1 - lines->end);
		if (size <= 0)
			return NULL;
		lines->end += (size_t)size;
		end = memchr(line, '\n', lines->end);
		end = end ? end : line + lines->end++;
	}
	*end = '\0';
	lines->start = (size_t)(end + 1 - lines->buffer);
	return line;
}

static const char *value_of(const char *line, const char *name)
{
	const char *value = strstr(line, name);

	return value ? value + strlen(name) + strspn(value + strlen(name), " \t") : "";
}

/* Each thread that LinuxThreads starts is a process. */
struct thread_status procfs_thread(struct host *host, pid_t tid)
{
	bool is_process = HAS_LINUXTHREADS && !thread_is_cloned(&host->thread);
	char path[sizeof("/proc/self/task/-2147483648/status")];
	struct thread_status status = { 0 };
	struct lines lines = { 0 };
	int cause = errno;

	snprintf(path, sizeof(path), "/proc/%s%d/status", is_process ? "" : "self/task/", (int)tid);
	host_lock_to_open(host);
	lines.fd = open(path, O_RDONLY | O_CLOEXEC);
	for (const char *line; lines.fd >= 0 && (line = lines_next(&lines));) {
		status.is_asleep |= *value_of(line, "State:") == 'S';
		status.is_alone |= !is_process && !strcmp(value_of(line, "Threads:"), "2");
	}
	if (lines.fd >= 0)
		close(lines.fd);
	host_unlock_after_open(host);
	errno = cause;
	return status;
}

static bool may_be_epoll(int fd)
{
	struct stat status;

	return !fstatat(fd, "", &status, AT_EMPTY_PATH) && !S_ISSOCK(status.st_mode) &&
	       !S_ISFIFO(status.st_mode);
}

/* NOLINTNEXTLINE(misc-no-recursion) */
static bool fd_watches(int fd, uint32_t identity, int depth)
{
	char path[sizeof("/proc/thread-self/fdinfo/-2147483648")];
	bool watches = fd_identity(fd) == identity;
	struct lines lines = { 0 };

	if (watches || depth > MAX_EPOLL_DEPTH || !may_be_epoll(fd))
		return watches;
	snprintf(path, sizeof(path), "/proc/thread-self/fdinfo/%d", fd);
	lines.fd = open(path, O_RDONLY | O_CLOEXEC);
	if (lines.fd < 0)
		return false;
	for (const char *line; !watches && (line = lines_next(&lines));)
		watches = *value_of(line, "tfd:") &&
			  strtoul(value_of(line, "events:"), NULL, 16) & EPOLLIN &&
			  fd_watches((int)strtol(value_of(line, "tfd:"), NULL, 10), identity,
				     depth + 1);
	close(lines.fd);
	return watches;
}

bool procfs_fd_watches(struct host *host, int fd, uint32_t identity)
{
	int cause = errno;
	bool watches;

	host_lock_to_open(host);
	watches = fd_watches(fd, identity, 0);
	host_unlock_after_open(host);
	errno = cause;
	return watches;
}

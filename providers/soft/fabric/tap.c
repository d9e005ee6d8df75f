// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "fabric/tap.h"

#include <stdio.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <time.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/log.h"
#include "fabric/socket_pin.h"

struct tap_name {
	char text[sizeof(CAPTURES_OF_NODE "4294967295")];
};

static struct tap_name tap_name_of(uint32_t node)
{
	struct tap_name name;

	snprintf(name.text, sizeof(name.text), CAPTURES_OF_NODE, node);
	return name;
}

/* With the host locked to open. Returns an errno. */
static int tap_start(struct tap *tap)
{
	struct private_fd *fd = tap->socket;

	if (!fd)
		fd = fd_adopt(tap->dir->host, socket(AF_UNIX, SOCK_DGRAM | SOCK_CLOEXEC, 0));
	STORE(tap->socket, fd, RELEASE);
	return fd ? 0 : errno;
}

static void tap_complain(struct tap *tap, int cause)
{
	if (!__atomic_exchange_n(&tap->has_complained, true, __ATOMIC_RELAXED))
		log_error("a capture lacks packets of this process: %s", strerror(cause));
}

/* A process that was killed has left its link behind. */
int tap_open(struct tap *tap, struct private_fd *dir, uint32_t node, bool is_shared)
{
	struct tap_name name = tap_name_of(node);
	const char *list = getenv(CAPTURE_SETTING);
	int error = 0;

	*tap = (struct tap){
		.dir = dir, .node = node, .is_shared = is_shared, .own = captures_named(list)
	};
	host_lock_to_open(tap->dir->host);
	unlinkat(fd_number(tap->dir), name.text, 0);
	if (list && *tap->own.numbers)
		error = symlinkat(list, fd_number(tap->dir), name.text) ? errno : tap_start(tap);
	host_unlock_after_open(tap->dir->host);
	return error;
}

void tap_close(struct tap *tap)
{
	if (!tap->socket)
		return;
	host_lock(tap->dir->host);
	unlinkat(fd_number(tap->dir), tap_name_of(tap->node).text, 0);
	fd_close(tap->socket);
	STORE(tap->socket, NULL, RELAXED);
	host_unlock(tap->dir->host);
}

void tap_meet(struct tap *tap, uint32_t peer, struct captures *captures)
{
	char list[CAPTURE_LIST_SIZE] = "";
	int cause = errno, error;

	if (tap->dir &&
	    readlinkat(fd_number(tap->dir), tap_name_of(peer).text, list, sizeof(list) - 1) > 0) {
		*captures = captures_named(list);
		error = tap_start(tap);
		if (error)
			tap_complain(tap, error);
	}
	errno = cause;
}

/* Through a descriptor, as a socket's path has too little room. Returns an errno. */
static int tap_send_through(struct tap *tap, struct private_fd *start, const char *rest,
			    struct iovec parts[2])
{
	struct sockaddr_un address = { .sun_family = AF_UNIX };
	struct msghdr message = { .msg_name = &address,
				  .msg_namelen = sizeof(address),
				  .msg_iov = parts,
				  .msg_iovlen = 2 };
	struct private_fd *socket = LOAD(tap->socket, ACQUIRE);
	int fd = fd_borrow(socket), error;

	snprintf(address.sun_path, sizeof(address.sun_path), OWN_FDS "%d%s", fd_borrow(start),
		 rest);
	error = sendmsg(fd, &message, MSG_NOSIGNAL) < 0 ? errno : 0;
	fd_return(start, 0);
	fd_return(socket, 0);
	return error;
}

/* Returns an errno. */
static int tap_try(struct tap *tap, uint32_t capture, struct iovec parts[2])
{
	char rest[sizeof("/" CAPTURE_SOCKET "4294967295")];
	struct private_fd *pin;
	int error;

	snprintf(rest, sizeof(rest), "/" CAPTURE_SOCKET, capture);
	if (!tap->is_shared)
		return tap_send_through(tap, tap->dir, rest, parts);
	host_lock_to_open(tap->dir->host);
	pin = socket_pin(tap->dir, rest + 1);
	host_unlock_after_open(tap->dir->host);
	if (!pin)
		return errno;
	error = tap_send_through(tap, pin, "", parts);
	host_lock_to_open(tap->dir->host);
	fd_close(pin);
	host_unlock_after_open(tap->dir->host);
	return error;
}

/* Returns whether the capture is new to the set. */
static bool captures_tell(struct captures_told *told, uint32_t capture)
{
	for (uint32_t i = 0; i < told->count; i++)
		if (told->numbers[i] == capture)
			return false;
	if (told->count < ARRAY_SIZE(told->numbers))
		told->numbers[told->count++] = capture;
	return true;
}

/* A capture that has ended is no error: its run is over, or has said why. */
static void tap_send_to_each(struct tap *tap, const struct captures *captures,
			     struct captures_told *told, struct iovec parts[2])
{
	for (size_t i = 0; i < MAX_NESTED_CAPTURES; i++) {
		int error = EINTR;

		if (!captures->numbers[i] || !captures_tell(told, captures->numbers[i]))
			continue;
		while (error == EINTR)
			error = tap_try(tap, captures->numbers[i], parts);
		if (error && error != ENOENT && error != ECONNREFUSED && error != EPIPE)
			tap_complain(tap, error);
	}
}

void tap_send(struct tap *tap, const struct captures *peers, struct captures_told *told,
	      struct tap_record record, const void *payload, uint32_t size)
{
	struct iovec parts[] = { { &record, sizeof(record) }, { (void *)payload, size } };
	struct captures_told none = { 0 };
	struct timespec now;
	int cause = errno;

	clock_gettime(CLOCK_REALTIME, &now);
	record.time = (uint64_t)(now.tv_sec * 1000 * NS_PER_MS + now.tv_nsec);
	tap_record_convert(&record);
	tap_send_to_each(tap, &tap->own, told ? told : &none, parts);
	if (peers)
		tap_send_to_each(tap, peers, told ? told : &none, parts);
	errno = cause;
}

// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "interpose/backlog.h"

#include <string.h>
#include <sys/stat.h>

#include "base/alloc.h"
#include "base/race.h"
#include "base/util.h"

enum { MAX_BACKLOGS = 64, FIRST_BACKLOG_SIZE = 1 << 16 };

/* Each datagram follows its size. */
struct backlog {
	size_t mapped, used, sent;
	int fd;
	uint8_t bytes[];
};

/* A thread that works on a backlog has taken it out of its place. A socket's number is its inode's. */
static struct backlog_place {
	uint32_t socket;
	struct backlog *backlog;
} backlog_places[MAX_BACKLOGS];

static uint32_t socket_number(int fd)
{
	struct stat status;

	return fstat(fd, &status) ? 0 : (uint32_t)status.st_ino | 1U << 31;
}

bool vshim_soft_backlog_add(struct backlog **backlog, const void *datagram, size_t size)
{
	struct backlog *old = *backlog;

	if (!old || sizeof(*old) + old->used + sizeof(size) + size > old->mapped) {
		size_t mapped = old ? 2 * old->mapped : FIRST_BACKLOG_SIZE;
		struct backlog *longer = raw_alloc(mapped);

		if (!longer)
			return false;
		if (old) {
			memcpy(longer, old, sizeof(*old) + old->used);
			munmap(old, old->mapped);
		}
		longer->mapped = mapped;
		*backlog = longer;
	}
	memcpy((*backlog)->bytes + (*backlog)->used, &size, sizeof(size));
	memcpy((*backlog)->bytes + (*backlog)->used + sizeof(size), datagram, size);
	(*backlog)->used += sizeof(size) + size;
	return true;
}

static struct backlog *backlog_take(struct backlog_place *place)
{
	return __atomic_exchange_n(&place->backlog, NULL, __ATOMIC_ACQUIRE);
}

static void backlog_put_back(struct backlog_place *place, struct backlog *backlog, bool is_needed)
{
	if (is_needed) {
		STORE(place->backlog, backlog, RELEASE);
		return;
	}
	munmap(backlog, backlog->mapped);
	STORE(place->socket, 0, RELEASE);
}

static bool backlog_place(struct backlog *backlog, uint32_t socket)
{
	for (size_t i = 0; i < MAX_BACKLOGS; i++) {
		if (__atomic_compare_exchange_n(&backlog_places[i].socket, &(uint32_t){ 0 }, socket,
						false, __ATOMIC_ACQUIRE, __ATOMIC_RELAXED)) {
			backlog_put_back(&backlog_places[i], backlog, true);
			return true;
		}
	}
	return false;
}

/* close() is not watched, so the backlog of a socket that was closed goes only when its place is needed. */
bool vshim_soft_backlog_keep(struct backlog *backlog, int fd)
{
	backlog->fd = fd;
	allow_races(backlog_places, sizeof(backlog_places));
	if (backlog_place(backlog, socket_number(fd)))
		return true;
	for (struct backlog_place *place = backlog_places; place < backlog_places + MAX_BACKLOGS;
	     place++) {
		struct backlog *other = backlog_take(place);

		if (other)
			backlog_put_back(place, other,
					 socket_number(other->fd) == LOAD(place->socket, RELAXED));
	}
	if (backlog_place(backlog, socket_number(fd)))
		return true;
	munmap(backlog, backlog->mapped);
	return false;
}

static bool backlog_send_some(struct backlog *backlog, int fd, datagram_sender *send_datagram)
{
	for (size_t size; backlog->sent < backlog->used; backlog->sent += sizeof(size) + size) {
		memcpy(&size, backlog->bytes + backlog->sent, sizeof(size));
		if (!send_datagram(fd, backlog->bytes + backlog->sent + sizeof(size), size))
			return true;
	}
	return false;
}

bool vshim_soft_backlog_send(int fd, datagram_sender *send_datagram)
{
	int cause = errno;
	uint32_t socket = socket_number(fd);
	bool has_more = false;

	for (size_t i = 0; socket && i < MAX_BACKLOGS; i++) {
		struct backlog_place *place = &backlog_places[i];
		struct backlog *backlog =
			LOAD(place->socket, RELAXED) == socket ? backlog_take(place) : NULL;

		if (!backlog)
			continue;
		has_more = backlog_send_some(backlog, fd, send_datagram);
		backlog_put_back(place, backlog, has_more);
	}
	errno = cause;
	return has_more;
}

// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/*
 * Each slot has a row of bytes to lock, with one for each node. As in fabric/claims.c, the locks belong to
 * the open file, and F_GETLK sees this process's own too. The byte of node 0 in the first row locks the table.
 */
#include "core/xrc/table.h"

#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

/* F_OFD_SETLK and F_OFD_SETLKW, which not every libc names. */
enum { XRC_TRY_LOCK = 37, XRC_WAIT_FOR_LOCK = 38 };
enum { XRC_ROW = MAX_NODES + 1 };

static struct flock xrc_range(uint32_t slot, uint32_t node, uint32_t nodes, short type)
{
	return (struct flock){ .l_type = type,
			       .l_whence = SEEK_SET,
			       .l_start = (off_t)slot * XRC_ROW + node,
			       .l_len = nodes };
}

static int xrc_fcntl(const struct xrc *xrc, int command, struct flock *range)
{
	return fd_return(xrc->fd, fcntl(fd_borrow(xrc->fd), command, range)) ? errno : 0;
}

static int xrc_lock_byte(const struct xrc *xrc, int command, uint32_t slot, uint32_t node,
			 short type)
{
	struct flock range = xrc_range(slot, node, 1, type);

	return xrc_fcntl(xrc, command, &range);
}

void xrc_table_lock(const struct xrc *xrc)
{
	xrc_lock_byte(xrc, XRC_WAIT_FOR_LOCK, 0, 0, F_WRLCK);
}

void xrc_table_unlock(const struct xrc *xrc)
{
	xrc_lock_byte(xrc, XRC_TRY_LOCK, 0, 0, F_UNLCK);
}

/* On a full disk, a first store through the mapping would raise SIGBUS. */
int xrc_table_write(const struct xrc *xrc, const void *to, const void *from, size_t size)
{
	off_t offset = (const char *)to - (const char *)xrc->file;
	ssize_t written = fd_return(xrc->fd, pwrite(fd_borrow(xrc->fd), from, size, offset));

	return written < 0 ? errno : (size_t)written < size ? ENOSPC : 0;
}

int xrc_slot_hold(struct xrc *xrc, uint32_t slot)
{
	int error = xrc_lock_byte(xrc, XRC_TRY_LOCK, slot, xrc->node->fabric.claims.node, F_WRLCK);

	xrc->holds[slot] += !error;
	return error;
}

void xrc_slot_release(struct xrc *xrc, uint32_t slot)
{
	if (!--xrc->holds[slot])
		xrc_lock_byte(xrc, XRC_TRY_LOCK, slot, xrc->node->fabric.claims.node, F_UNLCK);
}

/* Returns any holder from first to before end, or 0. */
static uint32_t xrc_slot_any_holder(const struct xrc *xrc, uint32_t slot, uint32_t first,
				    uint32_t end)
{
	struct flock range = xrc_range(slot, first, end - first, F_WRLCK);

	if (first >= end || xrc_fcntl(xrc, F_GETLK, &range) || range.l_type == F_UNLCK)
		return 0;
	return (uint32_t)max(range.l_start - (off_t)slot * XRC_ROW, (off_t)first);
}

uint32_t xrc_slot_next_holder(const struct xrc *xrc, uint32_t slot, uint32_t after)
{
	uint32_t end = XRC_ROW;

	for (uint32_t holder; (holder = xrc_slot_any_holder(xrc, slot, after + 1, end));)
		end = holder;
	return end % XRC_ROW;
}

bool xrc_slot_is_held(const struct xrc *xrc, uint32_t slot)
{
	return xrc->holds[slot] || xrc_slot_any_holder(xrc, slot, 1, XRC_ROW);
}

/*
 * Whoever may use the fabric's locks may use this file. A process of another user could open the new file
 * before its mode is set, so the file gets its name last.
 */
static int xrc_create_file(const struct fabric *fabric)
{
	int dir = fd_number(fabric->dir), fd, error;
	struct stat locks;
	char name[32];

	snprintf(name, sizeof(name), XRC_FILE "-%u-%u", fabric->claims.node,
		 fabric->claims.incarnation);
	if (fstatat(fd_number(fabric->claims.file), "", &locks, AT_EMPTY_PATH))
		return errno;
	fd = openat(dir, name, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
	if (fd < 0)
		return errno;
	error = fchmod(fd, locks.st_mode & 0666) ? errno : shm_grow(fd, sizeof(struct xrc_file));
	if (!error && linkat(dir, name, dir, XRC_FILE, 0) && errno != EEXIST)
		error = errno;
	unlinkat(dir, name, 0);
	close(fd);
	return error;
}

/* With the host's lock. */
static int xrc_map_file(struct xrc *xrc, const struct fabric *fabric)
{
	int dir = fd_number(fabric->dir);
	int error = faccessat(dir, XRC_FILE, F_OK, 0) ? xrc_create_file(fabric) : 0;
	struct stat status;

	if (error)
		return error;
	xrc->fd = fd_adopt(fabric->host, openat(dir, XRC_FILE, O_RDWR | O_NOFOLLOW | O_CLOEXEC));
	if (!xrc->fd || fstatat(xrc->fd->number, "", &status, AT_EMPTY_PATH))
		return errno;
	if (status.st_size != sizeof(*xrc->file))
		return EPROTO;
	error = shm_map(fabric->host, &xrc->mapping, xrc->fd->number, 0, sizeof(*xrc->file));
	xrc->file = xrc->mapping.start;
	return error;
}

static void xrc_table_free(struct xrc *xrc)
{
	for (size_t engine = 0; engine < ARRAY_SIZE(xrc->responders); engine++)
		for (size_t i = 0; i < ARRAY_SIZE(xrc->responders[engine]); i++)
			list_for_each(struct xrc_responder, each, &xrc->responders[engine][i], item)
				xrc_responder_free(each);
	host_lock(&xrc->node->host);
	shm_unmap(&xrc->mapping);
	fd_close(xrc->fd);
	host_unlock(&xrc->node->host);
	free(xrc);
}

static int xrc_table_open(struct node *node)
{
	struct xrc *xrc = file_size_is_allowed(sizeof(*xrc->file)) ? calloc(1, sizeof(*xrc)) : NULL;
	int error;

	if (!xrc)
		return ENOMEM;
	xrc->node = node;
	host_lock_to_open(&node->host);
	error = xrc_map_file(xrc, &node->fabric);
	host_unlock_after_open(&node->host);
	if (!error)
		error = xrc_table_write(xrc, &xrc->file->has_mapped[node->fabric.claims.node],
					&(uint8_t){ true }, 1);
	if (error) {
		xrc_table_free(xrc);
		return refuse(node, error, "XRC: can't use the fabric's table: %s",
			      strerror(error));
	}
	allow_races(xrc->file, sizeof(*xrc->file));
	node->xrc = xrc;
	return 0;
}

int xrc_table_get(struct node *node)
{
	int error;

	if (!(node->nic->card->device_cap_flags & IB_DEVICE_XRC))
		return refuse(node, EOPNOTSUPP, "XRC: the card has none");
	error = node->xrc ? 0 : xrc_table_open(node);
	if (!error)
		node->xrc->users++;
	return error;
}

void xrc_table_put(struct node *node)
{
	struct xrc *xrc = node->xrc;

	if (--xrc->users)
		return;
	STORE(xrc->file->has_mapped[node->fabric.claims.node], false, RELAXED);
	node->xrc = NULL;
	xrc_table_free(xrc);
}

// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "core/xrc/domain.h"

#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>

#include "core/xrc/table.h"

enum { XRCD_NO_SLOT = XRC_SLOTS };

/* A duplicate would keep the program's flock() alive, and its close() would end the program's POSIX locks. */
static int xrcd_hold_inode(struct xrcd *xrcd, int fd, struct xrc_domain *wanted)
{
	struct node *node = object_node(&xrcd->object);
	struct stat status;
	char path[48];

	if (fd < 0 || fstatat(fd, "", &status, AT_EMPTY_PATH))
		return refuse(node, EBADF, "XRCD: descriptor %d is not open", fd);
	wanted->file_system = htole64(status.st_dev);
	wanted->inode = htole64(status.st_ino);
	wanted->has_inode = htole32(true);
	snprintf(path, sizeof(path), "/proc/thread-self/fd/%d", fd);
	host_lock_to_open(&node->host);
	xrcd->inode = fd_adopt(&node->host, open(path, O_PATH | O_CLOEXEC));
	host_unlock_after_open(&node->host);
	return xrcd->inode ? 0 : errno;
}

static uint32_t xrcd_find(const struct xrc *xrc, const struct xrc_domain *wanted)
{
	uint32_t count = min(xrc_load(&xrc->file->domain_count), (uint32_t)MAX_XRC_DOMAINS);

	for (uint32_t i = 0; wanted->has_inode && i < count; i++)
		if (!memcmp(&xrc->file->domains[i], wanted, sizeof(*wanted)) &&
		    xrc_slot_is_held(xrc, MAX_XRC_TARGETS + i))
			return MAX_XRC_TARGETS + i;
	return XRCD_NO_SLOT;
}

static int xrcd_create(const struct xrc *xrc, const struct xrc_domain *wanted, uint32_t *slot)
{
	uint32_t i = 0;
	int error;

	while (xrc_slot_is_held(xrc, MAX_XRC_TARGETS + i))
		if (++i == MAX_XRC_DOMAINS)
			return refuse(xrc->node, ENOMEM, "XRCD: a fabric may have %u", i);
	error = xrc_table_write(xrc, &xrc->file->domains[i], wanted, sizeof(*wanted));
	if (!error && i >= xrc_load(&xrc->file->domain_count))
		xrc_store(&xrc->file->domain_count, i + 1);
	*slot = MAX_XRC_TARGETS + i;
	return error;
}

/* With the table locked. The errnos are those of Linux's uverbs, and not of open(). */
static int xrcd_take_slot(struct xrcd *xrcd, const struct xrc_domain *wanted, int flags)
{
	struct node *node = object_node(&xrcd->object);
	uint32_t slot = xrcd_find(node->xrc, wanted);
	int error = 0;

	if (slot != XRCD_NO_SLOT && flags & O_EXCL)
		return refuse(node, EINVAL, "XRCD: the file has one already, which O_EXCL forbids");
	if (slot == XRCD_NO_SLOT && wanted->has_inode && !(flags & O_CREAT))
		return refuse(node, EAGAIN, "XRCD: the file has none, and O_CREAT is not given");
	if (slot == XRCD_NO_SLOT)
		error = xrcd_create(node->xrc, wanted, &slot);
	if (!error)
		error = xrc_slot_hold(node->xrc, slot);
	if (!error)
		xrcd->slot = slot;
	return error;
}

int xrcd_open(struct context *context, int fd, int flags, struct xrcd **opened)
{
	struct node *node = context->node;
	uint16_t device = address_of(node->fabric.claims.machine, context->device);
	struct xrc_domain wanted = { .device = htole32(device) };
	int error = xrc_table_get(node);
	struct xrcd *xrcd;

	if (error)
		return error;
	*opened = xrcd = object_create(OBJECT_XRCD, sizeof(*xrcd), context, NULL);
	if (!xrcd) {
		xrc_table_put(node);
		return ENOMEM;
	}
	xrcd->slot = XRCD_NO_SLOT;
	error = fd == -1 ? 0 : xrcd_hold_inode(xrcd, fd, &wanted);
	if (!error) {
		xrc_table_lock(node->xrc);
		error = xrcd_take_slot(xrcd, &wanted, flags);
		xrc_table_unlock(node->xrc);
	}
	if (error)
		xrcd_close(xrcd);
	return error;
}

void xrcd_close(struct xrcd *xrcd)
{
	struct node *node = object_node(&xrcd->object);

	if (xrcd->slot != XRCD_NO_SLOT)
		xrc_slot_release(node->xrc, xrcd->slot);
	host_lock(&node->host);
	fd_close(xrcd->inode);
	host_unlock(&node->host);
	object_destroy(&xrcd->object);
	xrc_table_put(node);
}
